-- What things are worth to the greedy bot, in steps towards the goal. Nothing in this folder is part of the rules.
local worth = {}

worth.HEALTH = { [0] = -40, 0, 9, 15, 19, 22 }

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
function worth.attack(weapon, shots)
  local damage, miss = 0, 1
  for _, die in ipairs(list.join(weapon.dice, list.times("blue", shots - 1))) do
    local deals, misses = odds(weapon, die)
    damage, miss = damage + deals, miss * misses
  end
  return damage, miss
end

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

return worth
