-- Laying tiles whose rooms join wherever two exits face each other.
local kernel = ...
local native, globals = kernel.native, kernel.globals
local list = globals.list

local SIDES = { "north", "east", "south", "west" }
local ACROSS = { north = 0, east = 1, south = 0, west = -1 }
local DOWN = { north = -1, east = 0, south = 1, west = 0 }

---@param side string
---@param turns integer
---@return string
local function turned(side, turns)
  return SIDES[(list.index(SIDES, side) - 1 + turns) % 4 + 1]
end

---@class LaidRoom
---@field is string
---@field half? string
---@field exits table<string, any>
---@field fields table<string, any>

---The rooms of a tile's definition, as they lie after some turns.
---@param id string
---@param turns? integer
---@param printed table its definition
---@return LaidRoom[]
local function read_rooms(id, turns, printed)
  local rooms, used = {}, {}
  if type(printed.rooms) ~= "table" or #printed.rooms < 1 or #printed.rooms > 2 then
    error(("`%s` must be a tile that lists one or two `rooms`; one with more has a `floor_plan` instead"):format(id), 4)
  elseif not math.tointeger(turns or 0) then
    error("a tile is turned by a whole number of quarters", 4)
  end
  for at, room in ipairs(printed.rooms) do
    if (#printed.rooms == 2) ~= (list.index(SIDES, room.half) ~= nil) then
      error(("`%s`: a lone room has no `half`, and each of two has north, east, south or west"):format(id), 4)
    end
    local laid = { is = room.is or "cell", half = room.half and turned(room.half, turns or 0), exits = {}, fields = {} }
    for key, given in globals.pairs(room) do
      if ACROSS[key] then
        local is_outer = not room.half or key ~= turned(room.half, 2)
        if is_outer and used[key] then
          error(("`%s`: both rooms have an exit to the %s"):format(id, key), 4)
        end
        used[key], laid.exits[turned(key, turns or 0)] = used[key] or is_outer, given or nil
      elseif key ~= "is" and key ~= "half" then
        laid.fields[key] = given
      end
    end
    rooms[at] = laid
  end
  return rooms
end

---By a tile's id and then its turns. They follow from the definitions alone, and no script is given them.
local known_rooms = {}

---@param id string
---@param turns? integer
---@return LaidRoom[]
local function rooms_of(id, turns)
  local printed, quarters = globals.definition(id), math.type(turns) == "integer" and turns % 4
  local known = known_rooms[id] or {}
  known_rooms[id] = known
  if quarters and not known[quarters] then
    known[quarters] = read_rooms(id, turns, printed)
  end
  return known[quarters] or read_rooms(id, turns, printed)
end

---Fails if a tile could not be laid.
---@param id string
---@param rooms table
function kernel.check_rooms(id, rooms)
  read_rooms(id, 0, { rooms = rooms })
end

---The outer exits that a tile would have, by side.
---@param id string
---@param turns? integer
---@return table<string, any>
function globals.tile_exits(id, turns)
  local outer = {}
  for _, room in ipairs(rooms_of(id, turns)) do
    for side, exit in next, room.exits do
      if not room.half or side ~= turned(room.half, 2) then
        outer[side] = exit
      end
    end
  end
  return outer
end

---@param part userdata
---@param fields? table
---@return userdata
local function furnish(part, fields)
  for name, given in globals.pairs(fields or {}) do
    part[name] = given
  end
  return part
end

---@param part userdata
local function initialise(part)
  if part.init then
    part:init()
  end
end

---Adds an edge between two cells.
---@param a userdata
---@param b userdata
---@param id? string its definition, `border` if left out
---@param fields? table
---@return userdata
function globals.add_edge(a, b, id, fields)
  local edge = furnish(native.add_edge(id or "border", a, b), fields)
  initialise(edge)
  return edge
end

---The room whose exit on this side leaves its tile.
---@param tile userdata
---@param side string
---@return userdata?
local function room_towards(tile, side)
  local rooms = tile:contents "cell"
  return list.find(rooms, function(room)
    local other = rooms[1] == room and rooms[2] or rooms[1]
    return room.exits[side] and native.heading(room, other) ~= side
  end)
end

---Removes a tile. Returns what it held, by "tile", a room's number or an outer side.
---@param tile userdata
---@return { [1]: string|integer, [2]: userdata }[]
local function lift(tile)
  local held = {}
  local function keep(where, holder)
    for _, piece in ipairs(holder:contents()) do
      if not piece:is "cell" then
        -- With `game` it stays in play, and keeps its durations.
        native.place(piece, native.game)
        held[#held + 1] = { where, piece }
      end
    end
  end
  keep("tile", tile)
  for at, room in ipairs(tile:contents "cell") do
    keep(at, room)
    for _, edge in ipairs(native.edges(room)) do
      if edge:across(room).tile ~= tile and not edge:is "link" then
        keep(native.heading(room, edge:across(room)), edge)
      end
    end
  end
  native.destroy(tile)
  return held
end

---Lays a tile, turned clockwise by so many sides. One with `rooms` takes the place of any that is there.
---@param id string
---@param column integer
---@param row integer
---@param turns? integer
---@param fields? table
---@return userdata
function globals.lay_tile(id, column, row, turns, fields)
  if kernel.thawed(globals.definition(id))[kernel.named "floor_plan"] then
    local made = native.lay_stock(id, column, row, turns)
    furnish(made[1], fields)
    for _, part in ipairs(made) do
      initialise(part)
    end
    return made[1]
  end
  local rooms, old = rooms_of(id, turns), native.cell_at(column, row)
  local held = old and lift(old.tile) or {}
  local tile = furnish(native.add_tile(id), fields)
  local holders, made = { tile = tile }, { tile }
  for at, room in ipairs(rooms) do
    local cell = furnish(native.add_area(room.is, tile, column, row, room.half), room.fields)
    cell.exits, cell.name = room.exits, cell.name or tile.name
    holders[at], made[#made + 1] = cell, cell
  end
  if rooms[2] and rooms[1].exits[rooms[2].half] and rooms[2].exits[rooms[1].half] then
    made[#made + 1] = native.add_edge("border", holders[1], holders[2])
  end
  for _, side in ipairs(SIDES) do
    local beside = native.cell_at(column + ACROSS[side], row + DOWN[side])
    local own, theirs = room_towards(tile, side), beside and room_towards(beside.tile, turned(side, 2))
    holders[side] = own and theirs and native.add_edge("border", own, theirs) or nil
    made[#made + 1] = holders[side]
  end
  for _, entry in ipairs(held) do
    local holder = holders[entry[1]] or type(entry[1]) == "number" and holders[1]
    if holder then
      native.place(entry[2], holder)
    else
      native.destroy(entry[2])
    end
  end
  for _, part in ipairs(made) do
    initialise(part)
  end
  return tile
end
