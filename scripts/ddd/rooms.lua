-- Rooms, and where they lie. A room is a cell, a tile holds one or two, and a doorway is a border.
local ask = require "questions"

local rooms = { COLUMNS = 5, ROWS = 4, RUIN_HEAT = 3 }

---The sides of a tile in clockwise order, and the step in columns and rows that each leads to.
rooms.SIDES = { "north", "east", "south", "west" }
rooms.STEP = { north = { 0, -1 }, east = { 1, 0 }, south = { 0, 1 }, west = { -1, 0 } }

---@param column integer
---@param row integer
---@return string
function rooms.square(column, row)
  return string.char(("a"):byte() + column - 1) .. row
end

extend.kind "tile" {
  fields = {
    section = { one_of("corner", "entrance", "outer", "inner") .. "?", doc = "Where in the house it may be laid." },
    supply = { "integer", default = 1, doc = "How many the box holds. With 0, only a rule can bring it in." },
    destroyed = false,
  },
  methods = {
    ---The damage that its fire does.
    ---@param self tile
    ---@return integer
    heat = function(self)
      return self.destroyed and rooms.RUIN_HEAT or #self:contents "burn-marker"
    end,

    ---@param self tile
    ---@return string
    square = function(self)
      return rooms.square(coordinates(self))
    end,

    ---@param self tile
    ---@return string
    title = function(self)
      return text("{} ({})", cells_of(self)[1].name, self:square())
    end,

    ---The next tile on that side, whatever walls lie between.
    ---@param self tile
    ---@param side string
    ---@return tile?
    beyond = function(self, side)
      local column, row = coordinates(self)
      return rooms.tile_at(column + rooms.STEP[side][1], row + rooms.STEP[side][2])
    end,

    ---@param self tile
    ---@return tile[]
    neighbours = function(self)
      return list.map(rooms.SIDES, function(side)
        return self:beyond(side)
      end)
    end,
  },
}

extend.kind "cell" {
  fields = { features = { "id:feature[]", default = {}, doc = "The icons that are printed in the room." } },
  methods = {
    ---Whether it is on fire or destroyed.
    ---@param self cell
    ---@return boolean
    burning = function(self)
      return self.tile:heat() > 0
    end,

    ---Whether every one of its doorways is shut.
    ---@param self cell
    ---@return boolean
    locked = function(self)
      return #adjacent(self) == 0
    end,
  },
}

kind "feature" {
  doc = "An icon in a room. It goes when the room is destroyed.",
  anonymous = true,
  fields = { advanced = { "boolean", default = false, doc = "It counts only with the option `advanced-rooms`." } },
}

---@param column integer
---@param row integer
---@return tile?
function rooms.tile_at(column, row)
  local inside = column >= 1 and column <= rooms.COLUMNS and row >= 1 and row <= rooms.ROWS
  local room = inside and cell_at(column, row)
  return room and room.tile or nil
end

---How many columns and how many rows lie between two things.
---@param a entity
---@param b entity
---@return integer, integer
function rooms.offset(a, b)
  local column, row = coordinates(a)
  local other_column, other_row = coordinates(b)
  return math.abs(column - other_column), math.abs(row - other_row)
end

---Whether two things are on the same tile, or on tiles that meet at a side or a corner. Walls do not matter.
---@param a entity
---@param b entity
---@return boolean
function rooms.near(a, b)
  return math.max(rooms.offset(a, b)) <= 1
end

---How many rooms away something is along a line of sight, or `nil` if it is not in sight.
---@param from entity
---@param target entity
---@return integer?
function rooms.range(from, target)
  if from.cell == target.cell then
    return 0
  end
  return sees(from, target) and list.index(ray(from, heading(from, target)), target.cell) or nil
end

---The different rooms that these pieces are in.
---@param pieces entity[]
---@return cell[]
function rooms.of(pieces)
  return list.unique(list.map(pieces, function(piece)
    return piece.cell
  end))
end

---The adjoining rooms that the rules let a figure move to.
---@param figure figure
---@param how? string
---@return cell[]
function rooms.open_to(figure, how)
  return list.filter(adjacent(figure), function(room)
    return can.move { who = figure, from = figure.cell, to = room, how = how }
  end)
end

---Has the players pick a room.
---@param about { question: string }
---@param prompt string
---@param candidates cell[]
---@param settings? table as for `choose`
---@return cell?
function rooms.choose(about, prompt, candidates, settings)
  return ask.one("team", about, prompt, candidates, settings or { verb = "in" })
end

---Rolls for a tile, again and again until one will do.
---@param purpose string
---@param will_do fun(tile: tile): boolean
---@return tile?
function rooms.roll_tile(purpose, will_do)
  if not list.find(all "tile", will_do) then
    return nil
  end
  while true do
    local row, column = table.unpack(roll({ "d4", "d6" }, nil, purpose))
    while column > rooms.COLUMNS do
      column = roll("d6", nil, purpose)
    end
    local tile = rooms.tile_at(column, row)
    if will_do(tile) then
      return tile
    end
  end
end

---@param tile tile
---@return cell[]
function rooms.unlocked(tile)
  return list.filter(cells_of(tile), function(room)
    return not room:locked()
  end)
end

return rooms
