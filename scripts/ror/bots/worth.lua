-- What things are worth to the greedy bot, in units of about one point of a healthy survivor's health.
local row = require "row"
local worth = {}

local KILL = { 2.5, 4.5, 7 }
local RARITY = { common = 5, uncommon = 7, legendary = 10 }

---What one point of a survivor's health is worth: more, the less there is.
---@param survivor survivor
---@return number
function worth.health(survivor)
  return 0.6 + 3 / math.max(1, survivor.health)
end

---@param survivor survivor
---@param amount integer
---@return number
function worth.healing(survivor, amount)
  return math.min(amount, value.max_health(survivor) - survivor.health) * worth.health(survivor)
end

---@param monster foe
---@return number
function worth.kill(monster)
  local species = monster:species()
  return KILL[species.rank] + species.levels
end

---What a survivor would gain by a Reset.
---@param survivor survivor
---@return number
function worth.refreshment(survivor)
  return 0.25 * (#survivor:discards()) ^ 1.5 + 0.8 * #survivor:face_down_items()
end

---What damage to a foe is worth. It fades from a monster, so only a kill counts.
---@param foe foe
---@param amount integer
---@return number
function worth.hit(foe, amount)
  if foe:is "boss" then
    return 1.3 * amount + (amount >= foe:health_left() and 100 or 0)
  end
  return amount >= foe:health_left() and worth.kill(foe) or 0
end

---@param survivor survivor
---@param price table
---@return number
local function cost(survivor, price)
  return 0.7 * (price.gold or 0) + (price.health or 0) * worth.health(survivor) + 0.3 * (price.cards or 0)
end

---What using an interactable or a discovery is worth, or nil if the survivor cannot.
---@param survivor survivor
---@param feature feature
---@return number?
function worth.feature(survivor, feature)
  if not can.use { who = survivor, feature = feature } then
    return nil
  elseif feature:is "health-barrel" then
    return worth.healing(survivor, 1)
  elseif feature:is "shrine-of-blood" then
    return survivor.gold < 3 and 3 - cost(survivor, feature.price) or nil
  elseif feature:is "gold-barrel" then
    return 1 + #party()
  end
  local room = #survivor:items() < value.slots(survivor) and 1 or 0.35
  return room * (feature:is "discovery" and 8 or 6) - cost(survivor, feature.price)
end

---What completing an objective is worth, or nil if the survivor could not pay for it.
---@param survivor survivor
---@param location location
---@param teleporter? discovery
---@return number?
function worth.objective(survivor, location, teleporter)
  if location.completed or not survivor:can_pay(location.price) then
    return nil
  end
  local progress = not teleporter and 5 or list.has(cells_of(teleporter), location) and 8 or 0.5
  local bonus = location:is "cache" and 4 or location:is "camp" and worth.healing(survivor, 2) or 1
  return progress + bonus + 2 * location.weather - cost(survivor, location.price)
end

value "hit_worth" { doc = "To a bot, dealing a foe the damage given as the context.", base = worth.hit }

value "worth" {
  doc = "To a bot, an item for the survivor given as the context, or a hidden discovery for turning up.",
  base = function(thing)
    if thing:is "item" then
      return RARITY[thing.rarity] + (thing.category == "utility" and 0 or 1)
    end
    return list.count(cells_of(thing), function(location)
      return location.completed
    end)
  end,
}

value "shield_worth" {
  doc = "To a bot, a drone's preventing the damage, given as the context, to a survivor.",
  base = function(survivor, amount)
    return (amount - survivor.armor) * worth.health(survivor) - 1.2
  end,
}

value "urgency" {
  doc = "To a bot, a survivor's going first among equals.",
  base = function(survivor)
    return survivor.card:is "reset" and 1 or 0
  end,
}

value "arrow_worth" {
  doc = "To a bot, sending a monster to a location at a fork.",
  base = function(location, monster)
    return (fits(monster, location) and 0 or -1) - 2 * #location:contents "survivor"
  end,
}

value "token_worth" {
  doc = "To a bot, a drone's token on someone's card. With a survivor's, their damage adds up.",
  base = function(entry)
    return entry:is "survivor" and 2 or entry.rank == 1 and 1 or 0
  end,
}

value "ally_worth" {
  doc = "To a bot, the ally drone whose id is the context.",
  base = function(_, id)
    local card = definition(id)
    return card.range + (list.has(card.actions, "heal") and 2 or 0)
  end,
}

value "upgrade_worth" {
  doc = "To a bot, the upgraded card whose id is the context.",
  base = function(_, id)
    local new = definition(id)
    local old = definition(new.improves)
    return 2 * (#new.icons - #old.icons) + 1.5 * (new.bonus - old.bonus) + new.range - old.range
  end,
}

value "effect_worth" {
  doc = "To a bot, using a card's free effect now.",
  base = function(card)
    local survivor = card.at
    if card.effect == "retool" then
      return survivor:has("tool").side == "orange" and 9 or -1
    end
    -- A reset comes first, for the items. Markers are left where the turn ends.
    return card.effect == "reset" and 200 or 0.01
  end,
}

value "spare_worth" {
  doc = "To a bot, giving up the icon that is the context for an Interact.",
  base = function(survivor, icon)
    local useful = list.find(all "foe", function(foe)
      return distance(survivor, foe) <= value.range(survivor, survivor.using)
    end)
    local kept = { heal = worth.healing(survivor, 1), armor = 1.1, move = 1.5, attack = useful and 2 or 0 }
    return -(kept[icon] or 2.5)
  end,
}

---The card that a foe has yet to carry out this round, if it is revealed.
---@param foe foe
---@return tactic?
function worth.coming(foe)
  local entry = foe:species()
  return (row.is_waiting(entry) or active() == entry) and not foe.stunned and entry.card or nil
end

return worth
