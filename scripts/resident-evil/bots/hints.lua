-- What each action is worth to the greedy bot.
-- What has no hint here, such as a new item, is tried on copies of the game and judged by `score`.
local answers = require "bots/answers"
local errands = require "bots/errands"
local worth = require "bots/worth"
local hints = {}

local HEALTH, menace, progress = worth.HEALTH, worth.menace, errands.progress
local NEAR = { limit = 3 }
local WOUND = 4

extend.ruleset "resident-evil" { look_ahead = 3 }

---What acting among enemies is likely to cost.
---@param character character
---@return number
local risk = cached(function(character)
  local crowd = list.sum(character.at:contents "enemy", function(enemy)
    return enemy.size
  end)
  return crowd > 0 and WOUND * ((2 + math.min(3, crowd)) / 6) ^ character.evade or 0
end)

---The hint of an action that is always worth the same.
---@param amount number
---@return fun(character: character): number
local function flat(amount)
  return function(character)
    return amount - risk(character)
  end
end

-- Getting about

---What it costs to stop near a boss: its attacks fall when the actions have run out.
---@param character character
---@param boss boss
---@param cell cell
---@return number
local function exposure(character, boss, cell)
  local gap = distance(cell, boss, NEAR) or 4
  return character.actions == 1 and gap <= 1 and 0.4 * (WOUND + 5 - character.health) or 0
end

value "hazard" { doc = "What a bot reckons that a character pays for the square given as the context.", base = 0.0 }

local function step_hint(character, to)
  local gain = progress(character, to)
    - 0.1
    - risk(character)
    + value.hazard(character, character.at)
    - value.hazard(character, to)
  local boss = errands.boss(character)
  if boss then
    gain = gain + exposure(character, boss, character.at) - exposure(character, boss, to)
  end
  local crowd = #to:contents "enemy"
  return gain - (crowd > 0 and (character.actions == 1 and 1.5 or 0.5 + 0.15 * crowd) or to:has "remains" and 0.3 or 0)
end

extend.action "move" { hint = step_hint }
extend.action "stairs" { hint = step_hint }

---What is gained by shutting a door on the enemies behind it. Nobody is shut out who is on their way.
---@param character character
---@param beyond cell
---@return number
local function shelter(character, beyond)
  local pursuers = list.sum(all("enemy", { beyond.tile }), function(enemy)
    return enemy.threat + enemy.movement - 1
  end)
  local follower = pursuers > 0
    and list.find(party(), function(other)
      return other:standing() and other.tile ~= character.tile and within(other, beyond, 5)
    end)
  return follower and 0 or 0.6 * pursuers
end

extend.action "door" {
  hint = function(character, door)
    local beyond = door:across(character)
    if door.open then
      local gain = shelter(character, beyond)
      return gain > 0 and progress(character, beyond) < 0 and gain - risk(character)
    end
    -- A door that is opened with the last action only lets the enemies through.
    local waiting = character.actions == 1 and #all("enemy", { beyond.tile }) > 0
    return progress(character, beyond) >= 2 and (waiting and -0.1 or 1) - risk(character)
  end,
}

extend.action "refresh" {
  hint = function(character)
    return errands.time_is_short() and 8 - risk(character)
  end,
}

extend.action "operate" { hint = flat(10) }

extend.action "leave" {
  hint = function(character)
    return errands.remaining(character) == 0 and not errands.is_needed() and 10
  end,
}

extend.action "end" { hint = flat(0) }

-- Fighting

extend.action "attack" {
  hint = function(character, enemy, weapon, burst)
    local shots = burst and tonumber(burst:sub(2)) or 1
    local damage, miss = worth.attack(weapon, shots)
    local gap = distance(character, enemy, NEAR)
    local bitten = gap == 0 and WOUND * miss or 0
    if enemy:is "boss" then
      return damage - bitten
    end
    local share = math.min(1 - miss, damage / (enemy.hit_points - enemy.wounds))
    local ahead = gap and (gap <= enemy.attack.range or enemy.movement > 1 or progress(character, enemy) >= 0)
    -- Heavy weapons are saved for a boss, if there is one to come.
    local price = not weapon.ammo and 0 or game.scenario.kill and damage > 0.5 * shots and 2.5 or 0.6
    return share * menace(enemy, gap) * (ahead and 3 or 1) - price * damage - bitten - 0.1
  end,
}

---What it costs the party to have an enemy on a square: most within its range, and more on the way of whoever acts.
---@param enemy enemy
---@param square cell
---@return number
local trouble = cached(function(enemy, square)
  local total, leader = 0, active()
  for _, character in ipairs(party()) do
    local gap = character:standing() and distance(square, character, NEAR)
    if gap then
      total = total + menace(enemy, gap) * (gap <= enemy.attack.range and 1.5 or 1)
    end
  end
  local is_led = leader and leader:is "character" and leader:standing() and not errands.boss(leader)
  return total + (is_led and progress(leader, square) > 0 and 1 or 0)
end)

---What it costs a character to be on a square, apart from the way that is left.
---@param character character
---@param square cell
---@return number
local function peril(character, square)
  return value.hazard(character, square) + worth.danger(square) + (square:has "enemy" and 1 or 0)
end

value "square_worth" {
  doc = "What a bot gains if a figure goes to the square given as the context, or `nil` to look ahead.",
  base = function(figure, square)
    if figure:is "enemy" and not figure:is "boss" then
      return trouble(figure, figure.cell) - trouble(figure, square)
    elseif figure:is "character" and not errands.boss(figure) then
      return progress(figure, square) + peril(figure, figure.cell) - peril(figure, square)
    end
  end,
}

-- Items

extend.action "search" { hint = flat(1.5) }

extend.action "search-fallen" {
  hint = function(_, fallen)
    return (fallen:has "scenario_item" or fallen:has "first-aid-spray") ~= nil and 5
  end,
}

-- Mixing gives up healing in small amounts, so it waits until a slot is wanted.
extend.action "mix" {
  hint = function(character)
    return character:free_slots() <= 0 and 3
  end,
}

---@param character character
---@param item item
---@param target any
---@return number|false|nil
local function use_hint(character, item, target)
  if item:is "ammunition" then
    ---@cast item ammunition
    local fits_in = target.max_ammo - target.ammo >= item.rounds or target.ammo == 0
    return fits_in and value.proficient(character, target) and 1.2 - risk(character)
  end
  local heals = item:is "recovery" and (item --[[@as recovery]]).heals or 0
  local healed = heals > 0 and math.min(#HEALTH, target.health + heals)
  return healed and HEALTH[healed] - HEALTH[target.health] - value.worth(item, character) - risk(character) or nil
end

extend.action "use" { hint = use_hint }

-- Only to make room for a key: then the least useful card goes.
extend.action "discard" {
  hint = function(character, item)
    local token = character.cell and character.at:has "item_token"
    if not (token and during "actions" and character.actions > 0 and errands.may_hide_key(token)) then
      return false
    end
    return character:free_slots() <= 0 and value.takes_slots(item) > 0 and 1 + 1 / (1 + value.worth(item, character))
  end,
}

---The most that any of some items gains.
---@param items item[]
---@param gain fun(item: item): number
---@return number
local function most(items, gain)
  local best = -1
  for _, item in ipairs(items) do
    best = math.max(best, gain(item))
  end
  return best
end

-- Only to make room, and only what is of no use to its holder.
extend.action "store" {
  hint = function(character)
    return most(character:contents "item", answers.item_box(character)) > 0 and 1.1 - risk(character)
  end,
}

extend.action "retrieve" {
  hint = function(character)
    local store = find "stored-items"
    if errands.wants_spray(character) and store:has "first-aid-spray" then
      return 5
    end
    return most(store:contents(), answers.item_box(character)) > 0 and 1.4 - risk(character)
  end,
}

---A trade is for getting a weapon to one who can fire it, and rounds to one who has the weapon. It waits for a lull.
---@param character character
---@param other character
---@return number|false
function hints.trade(character, other)
  if #all("enemy", { character.tile }) > 0 then
    return false
  end
  local gain = most(list.join(character:contents "item", other:contents "item"), function(item)
    return answers.gain_of_passing(item, item.at == character and other or character)
  end)
  return gain > 1 and 1.3
end

extend.action "trade" { hint = hints.trade }

return hints
