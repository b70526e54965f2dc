-- Enemies: their reference cards, their wounds, and how they come onto the board.

kind "enemy" {
  is = "figure",
  fields = {
    threat = "integer",
    hit_points = "integer",
    movement = "integer",
    attack = { "table", doc = "Its basic attack: `{ range = N, damage = N }`." },
    supply = { "integer", doc = "How many models the box has." },
    wounds = 0,
  },
  defaults = {
    size = 1,
    ink = "red",
    describe = function(self)
      return self.wounds > 0 and text("{}/{} wounds", self.wounds, self.hit_points) or nil
    end,
  },
  methods = {
    ---@param self enemy
    ---@param amount integer
    ---@param source? entity
    suffer = function(self, amount, source)
      self.wounds = self.wounds + math.max(amount, 0)
      if self.wounds >= self.hit_points then
        emit.kill { enemy = self, source = source, at = self.cell }
      else
        say("{} takes {} damage ({}/{}).", self, amount, self.wounds, self.hit_points)
      end
    end,
  },
}

value "movement" { doc = "How many squares an enemy moves in a reaction.", min = 0 }

event "kill" {
  doc = "An enemy dies. Its own hooks must be `before`, since afterwards it is gone.",
  fields = { enemy = "enemy", source = "entity?", at = "cell?" },
  resolve = function(e)
    say("{} is killed.", e.enemy)
    tally("enemies-killed", 1)
    destroy(e.enemy)
  end,
}

value "spawns_at" {
  doc = "Whether a spawn point is used, on a tile that has others.",
  base = function(point)
    return not point.at:has "character"
  end,
}

---@param id string
---@return integer
local function models_left(id)
  return definition(id).supply - #all(id)
end

---The spawn points that are used on a character's tile, nearest first.
---@param character character
---@return token[]
local function spawn_points(character)
  local points = character.tile:all "spawn-point"
  local free = list.filter(points, value.spawns_at)
  return list.sorted(#free > 0 and free or points, function(point)
    return distance(character, point) or math.huge
  end)
end

---The square of the nearest spawn point. The active player settles a tie.
---@param character character
---@return cell
local function nearest_spawn_square(character)
  local points = list.best(spawn_points(character), function(point)
    return -(distance(character, point) or math.huge)
  end)
  local squares = list.map(points, function(point)
    return point.cell
  end)
  return choose(active() or "team", "Which spawn point?", squares, { verb = "at" })
end

---A square with room for a new model: this one, or else one beside it.
---@param id string
---@param cell cell
---@return cell?
local function room_at(id, cell)
  local function has_room(other)
    return fits(id, other)
  end
  return has_room(cell) and cell
    or choose(active() or "team", "The square is full. Spawn where?", list.filter(adjacent(cell), has_room))
end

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
    if models_left(e.enemy) <= 0 then
      return false, "no such model is left"
    end
    return e.at ~= nil or (e.near.tile ~= nil and #spawn_points(e.near) > 0), "the tile has no spawn point"
  end,
  resolve = function(e)
    local square = e.at or e.together and nearest_spawn_square(e.near)
    local points = square and { square } or spawn_points(e.near)
    for number = 1, math.min(e.count, models_left(e.enemy)) do
      local cell = room_at(e.enemy, points[(number - 1) % #points + 1].cell)
      if cell then
        e.spawned = list.join(e.spawned, { create(e.enemy, cell) })
        say("{} appears at {}.", e.spawned[#e.spawned], cell)
      end
    end
  end,
}
