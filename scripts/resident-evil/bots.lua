-- Hints for the greedy bot. They are no part of the rules. The unit is one step towards the goal.
-- What has no hint here, such as a new item, is tried on copies of the game and judged by `score`.

local ROUTE = { doors = true }
local DETOUR = { limit = 3 }
local HEALTH = { [0] = -40, 0, 9, 15, 19, 22 }

extend.ruleset "resident-evil" { look_ahead = 4 }

value "objectives" {
  doc = "The things that a bot's character makes for, nearest first. A scenario may `set` others.",
  base = function(character)
    local loot, gap = nearest(character, character.tile:all "item_token", DETOUR)
    if gap and character:free_slots() > 0 then
      return loot
    end
    local exit = game.scenario.leave_by
    return exit and exit:contents "cell" or {}
  end,
}

---How many actions it takes to get from somewhere to a character's nearest objective.
---@param character character
---@param from entity
---@return integer
local function remaining(character, from)
  return effort(from, value.objectives(character), ROUTE) or 0
end

---How much an enemy is in the way of someone at a distance.
---@param enemy enemy
---@param gap? integer
---@return number
local function menace(enemy, gap)
  return gap and (2 + enemy.threat) / (1 + math.max(0, gap - enemy.attack.range)) or 0
end

local NEAR = { limit = 3 }

---@param character character
---@return number
local function prospects(character)
  local ammo = list.sum(character:contents "weapon", function(weapon)
    return 0.15 * (weapon.ammo or 0)
  end)
  local worth = HEALTH[character.health] + ammo + 0.5 * #character:contents "item"
  if not character:standing() then
    return worth
  end
  return worth
    - remaining(character, character)
    - list.sum(character:stirs(), function(enemy)
      return menace(enemy, distance(enemy, character, NEAR))
    end)
end

extend.value "score" {
  base = function()
    return list.sum(party(), prospects) + 0.0
  end,
}

---What acting among enemies is likely to cost.
---@param character character
---@return number
local function risk(character)
  return #character.at:contents "enemy" * 1.5 / math.max(1, character.evade)
end

extend.action "move" {
  hint = function(character, to)
    local gain = remaining(character, character) - remaining(character, to)
    return gain - 0.1 - risk(character) - 0.8 * #to:contents "enemy"
  end,
}

extend.action "door" {
  hint = function(character, door)
    local beyond = door:across(character)
    return not door.open and remaining(character, beyond) + 2 <= remaining(character, character) and 1 - risk(character)
  end,
}

extend.action "search" {
  hint = function(character)
    return 1.5 - risk(character)
  end,
}

---The damage that some dice deal with a weapon, on average.
---@param weapon weapon
---@param dice string[]
---@return number
local function mean_damage(weapon, dice)
  return list.sum(dice, function(die)
    local sides = faces(die)
    return list.sum(sides, function(face)
      return (weapon.results[face] and weapon.results[face].damage or 0) / #sides
    end)
  end)
end

extend.action "attack" {
  hint = function(character, enemy, weapon, burst)
    local shots = burst and tonumber(burst:sub(2)) or 1
    local damage = mean_damage(weapon, list.join(weapon.dice, list.times("blue", shots - 1)))
    local share = math.min(1, damage / (enemy.hit_points - enemy.wounds))
    local gap = distance(character, enemy, NEAR)
    local ahead = gap and (gap == 0 or remaining(character, enemy) <= remaining(character, character))
    local cost = weapon.ammo and shots * 0.6 / math.sqrt(weapon.ammo) or 0
    local bitten = gap == 0 and 3 * math.max(0, 1 - 2 * damage) or 0
    return share * menace(enemy, gap) * (ahead and 2.5 or 1) - cost - bitten - 0.1
  end,
}

---@return false
local function never()
  return false
end

extend.action "trade" { hint = never }
extend.action "discard" { hint = never }

extend.action "end" {
  hint = function()
    return 0
  end,
}

value "destination" {
  doc = "The squares where a bot's character expects to finish the scenario. A special rule may `set` others.",
  base = function()
    return {}
  end,
}
