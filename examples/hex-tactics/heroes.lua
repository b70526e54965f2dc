-- The heroes and their actions. A hero takes two a turn, and none of them twice.

local attacks = require "attacks"
local terrain = require "terrain"

local SWEEP = { { 0, -1 }, { 1, -1 }, { 1, 0 } }
local FLARE = "XX/X."

---Attacks the guards that a hero sees in one of the ways to lay a template, of the players' choosing.
---@param hero hero
---@param layings cell[][]
---@param amount integer
---@return monster[] hit
local function attack_area(hero, layings, amount)
  local options, listed = {}, {}
  for _, hexes in ipairs(layings) do
    local hit = list.filter(visible(hero, "monster"), function(guard)
      return list.has(hexes, guard.cell)
    end)
    local ids = list.map(hit, function(guard)
      return guard.id
    end)
    local id = table.concat(ids, " ")
    if #hit > 0 and not listed[id] then
      listed[id] = true
      table.insert(options, { value = hit, id = id, label = text("{}", hit) })
    end
  end
  local hit = choose(hero, "Who is caught in it?", options, { verb = "hit" }) or {}
  for _, guard in ipairs(hit) do
    emit.attack { who = hero, target = guard, amount = amount }
  end
  return hit
end

action "move" {
  label = "Move to {}",
  limit = "once per turn",
  args = {
    pick("cell", function(hero)
      return list.map(terrain.stops(hero), function(stop)
        return stop.cost > 0 and stop.cost <= hero.move and stop.hex or nil
      end)
    end),
  },
  run = terrain.go,
}

action "attack" {
  label = "Attack {}",
  limit = "once per turn",
  args = { pick "monster" },
  can = attacks.reaches,
  run = function(hero, guard)
    emit.attack { who = hero, target = guard, amount = hero.strength }
  end,
}

action "open" {
  label = "Open {}",
  cost = 0,
  args = {
    pick("door", function(hero)
      return edges(hero, "door")
    end),
  },
  can = function(_, door)
    return not door.open, "it is open already"
  end,
  run = function(hero, door)
    say("{} opens the door.", hero)
    door.open = true
  end,
}

action "wait" {
  label = "End the turn",
  cost = 0,
  fallback = true,
  run = function()
    end_phase "turn"
  end,
}

hero "warden" {
  name = "Warden",
  text = "Shove: push an adjacent guard 2 hexes. Sweep: attack three adjacent hexes in an arc, at strength 2.",
  symbol = "W",
  icon = "shield",
  health = 10,
  initiative = 40,
  move = 3,
  strength = 3,
  action "shove" {
    label = "Shove {}",
    limit = "once per turn",
    args = { pick "monster" },
    can = touches,
    run = function(self, guard)
      displace(guard, { away_from = self, steps = 2, chooser = self })
    end,
  },
  action "sweep" {
    label = "Sweep",
    limit = "once per turn",
    when = function(self)
      local _, steps = nearest(self, all "monster")
      return steps == 1, "no guard is adjacent"
    end,
    run = function(self)
      attack_area(self, templates_at(SWEEP, self), 2)
    end,
  },
}

hero "harpooner" {
  name = "Harpooner",
  text = "Haul: pull a guard in range 2 hexes.",
  symbol = "H",
  icon = "target",
  health = 7,
  initiative = 20,
  move = 3,
  range = 3,
  action "haul" {
    label = "Haul {}",
    limit = "once per turn",
    args = { pick "monster" },
    can = attacks.reaches,
    run = function(self, guard)
      displace(guard, { towards = self, steps = 2, chooser = self })
    end,
  },
}

hero "lamplighter" {
  name = "Lamplighter",
  text = "Flare: attack a triangle of hexes over a guard in range, at strength 1, and muddle those in it.",
  symbol = "L",
  icon = "torch",
  health = 6,
  initiative = 55,
  move = 3,
  range = 2,
  action "flare" {
    label = "Throw a flare at {}",
    limit = "once per turn",
    args = { pick "monster" },
    can = attacks.reaches,
    run = function(self, guard)
      for _, hit in ipairs(attack_area(self, templates_over(FLARE, guard), 1)) do
        if hit.in_play then
          hit.muddled = true
        end
      end
    end,
  },
}
