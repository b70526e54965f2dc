-- The rows of the cards that titles add to. facts.lua gives them to their kinds.
local phrases = require "phrases"
local rows = {}

local FACES = { { "hit", "Hit" }, { "strong", "Strong hit" }, { "special", "Special hit" } }
local OUTRIGHT = { unconscious = "knocks out", killed = "kills" }
local SIZES = { "Small", "Medium", [4] = "Large" }

---The words of each clause that applies.
---@param clauses table[] each is a condition, and then its words
---@return string[]
local function that_hold(clauses)
  return list.map(clauses, function(clause)
    return clause[1] and clause[2] or nil
  end)
end

---@param character character
---@return any[]
function rows.character(character)
  return {
    { phrases.health("Health", character.health, character:condition()) },
    { "Evade", text("{} blue {}", value.evade(character), value.evade(character) == 1 and "die" or "dice") },
    { phrases.slots(character) },
  }
end

---@param item item
---@return any[]
function rows.item(item)
  local is_held = item.at ~= nil and item.at:is "character"
  local slots = is_held and value.takes_slots(item) or item.takes_slots
  return { slots ~= 1 and { "Inventory slots", slots } }
end

---@param result table
---@param spreads? string
---@return string
local function result_in_words(result, spreads)
  local effects = that_hold {
    { result.damage, text("{} damage", result.damage) },
    { result.push, "push" },
    { spreads ~= nil and result[spreads], "to every enemy in the square" },
  }
  return #effects > 0 and table.concat(effects, ", ") or "no effect"
end

---@param dice string[]
---@return string[]
local function dice_in_words(dice)
  return list.map(list.unique(dice), function(id)
    return text("{} {}", list.count(dice, id), id)
  end)
end

---@param weapon weapon
---@param spreads? string the title's key for a result that strikes the whole square
---@return any[]
function rows.weapon(weapon, spreads)
  local results = list.map(FACES, function(face)
    local result = weapon.results[face[1]]
    return result and { face[2], result_in_words(result, spreads) }
  end)
  local profile = {
    weapon.ammo and { { "Ammunition", value = weapon.ammo, max = weapon.max_ammo, icon = "bullets" } } or false,
    { "Range", weapon.range or "Anything in sight" },
    phrases.listed("Dice", dice_in_words(weapon.dice)),
  }
  local rapid_fire = weapon.rapid_fire and { "Rapid fire", "Up to 2 more rounds, each for 1 more blue die" }
  return list.join(profile, results, { rapid_fire }, rows.item(weapon))
end

---@param attack table an enemy's attack profile
---@return string
function rows.attack_in_words(attack)
  local effects = that_hold {
    { attack.move, attack.move == true and "moves first" or text("moves {} first", attack.move) },
    { true, attack.range == 0 and "own square" or text("range {}", attack.range) },
    { attack.damage, text("{} damage", attack.damage) },
    { attack.effect, OUTRIGHT[attack.effect] },
    { attack.push, "push" },
    { attack.poison, "poison" },
    { attack.assault, "enters its target's square" },
    { attack.unavoidable, "cannot be evaded" },
    { attack.evade, text("needs a {} evade", attack.evade) },
  }
  return phrases.capitalised(table.concat(effects, ", "))
end

---@param enemy enemy
---@return any[]
function rows.enemy(enemy)
  local specials = list.map(enemy.specials, function(special)
    return { text("{}, on a {}", special.name, special.mark), rows.attack_in_words(special) }
  end)
  return list.join({
    { phrases.enemy_health(enemy) },
    { "Movement", enemy.in_play and value.movement(enemy) or enemy.movement },
    { "Threat", enemy.threat },
    { "Size", SIZES[enemy.size] or enemy.size },
    { "Attack", rows.attack_in_words(enemy.attack) },
  }, specials)
end

---@param boss boss
---@return any[]
function rows.boss(boss)
  return {
    { phrases.enemy_health(boss) },
    { "Movement", value.boss_movement(boss) },
    { "Size", SIZES[boss.size] or boss.size },
    { "Attacks", "By a behaviour card, in the Tension Phase of each character on its tile" },
  }
end

---@param tile tile
---@return any[]
function rows.tile(tile)
  if not tile:unexplored() then
    return { { "Encounter", tile.explored and "None: it has been explored" or "None" } }
  end
  local colour = { phrases.capitalised(tile.colour), ink = phrases.INKS[tile.colour], icon = "warning" }
  return { { "Danger", colour }, { "Encounter", "For the first character to enter" } }
end

---@param token token
---@return any[]
function rows.token(token)
  return { token.task and { "Task", phrases.capitalised(token.task) } or false }
end

return rows
