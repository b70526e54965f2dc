-- How enemies come onto the board.

value "spawns_at" {
  doc = "Whether a spawn point is used, on a tile that has others.",
  base = function(point)
    return not point.at:has "character"
  end,
}

value "models_left" {
  doc = "How many more can be spawned of the enemy whose id is the context.",
  base = function(_, id)
    local model = definition(id).model or id
    return definition(model).supply - #all(model)
  end,
}

value "spawn_tile" {
  doc = "The tile whose spawn points are used for what a character brings on.",
  base = function(character)
    return character.tile
  end,
}

---The squares of the spawn points that are used on a character's tile.
---@param character character
---@return cell[]
local function spawn_squares(character)
  local tile = value.spawn_tile(character)
  local points = tile and tile:all "spawn-point" or {}
  local free = list.filter(points, value.spawns_at)
  return list.map(#free > 0 and free or points, function(point)
    return point.cell
  end)
end

---The nearest of some squares. The active player settles a tie, unless there are models enough for all that tie.
---@param character character
---@param squares cell[]
---@param models integer
---@return cell
local function nearest_square(character, squares, models)
  local ties = list.best(squares, function(square)
    return -(distance(character, square) or math.huge)
  end)
  return #ties <= models and ties[1] or choose(active() or "team", "Which spawn point?", ties, { verb = "at" })
end

---Shares some new pieces evenly among squares, the nearest to a character first.
---@param character character
---@param squares cell[]
---@param count integer
---@param put fun(square: cell)
local function spread(character, squares, count, put)
  local unused = {}
  for left = #squares > 0 and count or 0, 1, -1 do
    unused = #unused > 0 and unused or squares
    local square = #unused == 1 and unused[1] or nearest_square(character, unused, left)
    unused = list.without(unused, square)
    put(square)
  end
end

extend.kind "character" {
  methods = {
    ---Calls `put` with a spawn point of the character's tile for each of some new pieces, as if they were enemies.
    ---@param self character
    ---@param count integer
    ---@param put fun(square: cell)
    at_spawn_points = function(self, count, put)
      spread(self, spawn_squares(self), count, put)
    end,
  },
}

value "takes_spawn" {
  doc = "Whether a square can take a new piece, whose id is the context.",
  base = function(cell, id)
    return (fits(id, cell))
  end,
}

extend.kind "cell" {
  methods = {
    ---A square that takes a new piece: this one, or else one beside it, which the active player picks.
    ---@param self cell
    ---@param id string
    ---@return cell?
    room_for = function(self, id)
      local function has_room(other)
        return value.takes_spawn(other, id)
      end
      return has_room(self) and self
        or choose(
          active() or "team",
          text("{} cannot go on {}. Spawn where?", definition(id).name or id, self),
          list.filter(adjacent(self), has_room)
        )
    end,
  },
}

event "spawn" {
  doc = "Enemies appear: on the square `at`, or shared among the spawn points of the tile that `near` is on.",
  fields = {
    enemy = "id:enemy",
    count = 1,
    at = "cell?",
    near = "character?",
    together = { "boolean", default = false, doc = "All use the nearest spawn point." },
    spawned = { "enemy[]", default = {} },
  },
  can = function(e)
    if value.models_left(game, e.enemy) <= 0 then
      return false, "no such model is left"
    end
    return e.at ~= nil or #spawn_squares(e.near) > 0, "the tile has no spawn point"
  end,
  resolve = function(e)
    local squares = e.at and { e.at } or spawn_squares(e.near)
    if e.together and not e.at then
      squares = { nearest_square(e.near, squares, 1) }
    end
    spread(e.near, squares, math.min(e.count, value.models_left(game, e.enemy)), function(square)
      local cell = square:room_for(e.enemy)
      if cell then
        e.spawned = list.join(e.spawned, { create(e.enemy, cell) })
        say("{} appears at {}.", e.spawned[#e.spawned], cell)
      end
    end)
  end,
}
