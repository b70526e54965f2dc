-- What things are worth to the greedy bot, in steps towards the goal. Nothing in this folder is part of the rules.
local worth = {}

worth.HEALTH = { [0] = -40, 0, 9, 15, 19, 22 }
worth.ESCAPE = 8
-- For each character. It outweighs the walk to the next task, so that finishing one is never a loss.
worth.TASK = 50
worth.BLOW = 2.5

-- Less than a task, so that using a key up is a gain, and more than other cards, so that dropping it is a loss.
local KEY = 15
local ARMED = 2
local QUARRY = 150
local NEAR = { limit = 2 }

---The damage that one die deals with a weapon on average, and the chance that it shows no hit at all.
---@param weapon weapon
---@param die string
---@return number damage, number miss
local function odds(weapon, die)
  local sides, results, damage, misses = faces(die), weapon.results, 0, 0
  for _, face in ipairs(sides) do
    local result = results[face]
    damage, misses = damage + (result and result.damage or 0), misses + (result and 0 or 1)
  end
  return damage / #sides, misses / #sides
end

---The mean damage of an attack, and the chance that it misses.
---@param weapon weapon
---@param shots integer
---@return number damage, number miss
worth.attack = cached(function(weapon, shots)
  local damage, miss = 0, 1
  for _, die in ipairs(weapon.dice) do
    local deals, misses = odds(weapon, die)
    damage, miss = damage + deals, miss * misses
  end
  if shots > 1 then
    local deals, misses = odds(weapon, "blue")
    damage, miss = damage + deals * (shots - 1), miss * misses ^ (shots - 1)
  end
  return damage, miss
end)

---What some rounds in a weapon are worth to a character: about the damage that they will deal.
---@param weapon? weapon
---@param rounds integer
---@param character character
---@return number
local function firepower(weapon, rounds, character)
  return weapon and value.proficient(character, weapon) and rounds * worth.attack(weapon, 1) or 0
end

value "worth" {
  doc = "What an item is worth to a bot's character, who is the context.",
  base = function(item, character)
    if item:is "weapon" then
      return 0.2 + firepower(item, (item.ammo or 0) + 1, character)
    elseif item:is "ammunition" then
      return 0.3 + 0.8 * firepower(character:has(item.loads or "handgun"), item.rounds, character)
    elseif item:is "recovery" then
      return 0.2 + 2.6 * item.heals
    end
    return (item:is "scenario_item" or item:is "special_item") and 50.0 or 1.0
  end,
}

value "swapping_worth" {
  doc = "How much a bot wants an item to change hands in a trade by the character given as the context.",
  base = -1.0,
}

---How much an enemy is in the way of someone at a distance.
---@param enemy enemy
---@param gap? integer
---@return number
function worth.menace(enemy, gap)
  return gap and (2 + enemy.threat) / (1 + math.max(0, gap - enemy.attack.range)) or 0
end

---What the enemies near a character or a square are likely to cost. It is low, or no door would be worth opening.
---@param where entity
---@return number
function worth.danger(where)
  local closest, gap = nearest(where, all "enemy", NEAR)
  local total = 0
  for _, enemy in ipairs(closest) do
    total = total + worth.menace(enemy, gap) * (1 - 0.5 * enemy.wounds / enemy.hit_points)
  end
  return total / 2
end

---What a character's cards add to the score. Those of the fallen must first be fetched.
---@param character character
---@return number
function worth.inventory(character)
  local total, best_weapon = 0, 0
  for _, item in ipairs(character:contents "item") do
    local amount = item:is "scenario_item" and KEY or value.worth(item, character)
    total = total + amount
    if amount > best_weapon and item:is "weapon" then
      best_weapon = amount
    end
  end
  -- Or one character might as well hold every gun.
  total = total + math.min(best_weapon, ARMED)
  return character.health > 0 and total or total / 2
end

---What it will cost to kill the enemy that the scenario names. One that is yet to be found counts as unhurt.
---@return number
function worth.quarry()
  local scenario = game.scenario
  local quarry = scenario.kill and all(scenario.kill) or {}
  if #quarry == 0 then
    return scenario.kill and #value.other_work(scenario) > 0 and QUARRY or 0
  end
  return list.sum(quarry, function(enemy)
    return QUARRY - worth.BLOW * enemy.wounds
  end)
end

---What a step nearer to the goal adds to the score. It is more than its hint, because a look ahead sees the wounds
---that it brings on, and not those that waiting only puts off. It is more again against the clock.
---@return number
function worth.step()
  return value.reshuffles(game.scenario) and 1.5 or 3
end

---What the time that is left is worth. The last cards are the dearest, so a ribbon is worth keeping until then.
---@return number
function worth.time()
  return value.reshuffles(game.scenario) and 0 or 20 * math.sqrt(#find "tension-deck") + 20 * game.ribbons
end

return worth
