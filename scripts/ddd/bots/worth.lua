-- What things are worth to the greedy bot, in steps towards the goal. Nothing in this folder is part of the rules.
local rooms = require "rooms"

local worth = {}

---What it costs a survivor to lose some energy. The last points are dearest, and the keeper's doubly so.
---@param survivor survivor
---@param wounds integer
---@return number
function worth.harm(survivor, wounds)
  local left = survivor.energy - wounds
  local cost = left <= 0 and 30 or 8 * (math.sqrt(survivor.energy) - math.sqrt(left))
  return survivor == game.keeper and 2 * cost or cost
end

---Roughly the hits that an attack scores on something so many rooms away.
---@param survivor survivor
---@param weapon? weapon
---@param range integer
---@return number
function worth.hits(survivor, weapon, range)
  local dice, short = value.attack_dice(survivor, weapon), range - value.range(survivor, weapon)
  local hits = (0.06 + 0.26 * dice) * (1 + 0.4 * value.aim_hits(survivor, weapon)) * value.hit_factor(survivor, weapon)
  return short <= 0 and hits or short <= value.aim_range(survivor, weapon) and hits / 6 or 0
end

---@param weapon weapon
---@return number
local function firepower(weapon)
  local punch = weapon.dice * (weapon.hands == 2 and 1.5 or 1)
  return weapon.ammo and 0.25 * punch * weapon.ammo or punch
end

value "worth" {
  doc = "What a card is worth to a bot's survivor, who is the context, apart from its icons.",
  base = function(item, survivor)
    if item:is "weapon" then
      local better = list.find(survivor:contents "weapon", function(other)
        return other ~= item and firepower(other) >= firepower(item)
      end)
      local skill = value.attack_dice(survivor, item) - item.dice + (survivor:has "fire-walk" and item.douses or 0)
      return (firepower(item) + 1.5 * skill) * (better and 0.6 or 1.3)
    elseif item:is "ammunition" then
      return survivor:has(item.loads) and 1.2 or 0.3
    end
    return item:is "first_aid" and 1.3 * item.heals or item:is "explosive" and 0.7 * item.hits or 0.5
  end,
}

---Those of some colours that none of these cards or chips shows.
---@param colours string[]
---@param cards (item|chip)[]
---@return string[]
function worth.lacking(colours, cards)
  for _, card in ipairs(cards) do
    colours = list.minus(colours, card.icons)
  end
  return colours
end

---What a card is worth to a survivor who has it, or might. Until the showdown, new colours count too.
---@param item item
---@param survivor survivor
---@return number
function worth.card(item, survivor)
  local colours = game.keeper and 0 or #worth.lacking(item.icons, list.without(survivor:contents "item", item))
  return value.worth(item, survivor) + 0.4 * colours
end

---How much a monster would trouble the survivors from a room.
---@param room cell
---@return number
worth.menace = cached(function(room)
  local _, gap = nearest(room, all "survivor", { limit = 4 })
  local wakes = game.keeper or list.find(all "survivor", function(survivor)
    return rooms.near(survivor, room)
  end)
  return not gap and 0.2 or gap == 0 and 3 or (wakes and 3 or 1.5) / (1 + 0.5 * gap)
end)

value "hazard" {
  doc = "What a bot's survivor expects to lose by entering a room, which is the context, apart from monsters.",
  base = function(survivor, room)
    return worth.harm(survivor, value.entry_damage(survivor, room))
  end,
}

return worth
