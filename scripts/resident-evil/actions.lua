-- The Action Phase. Attacking is in attacks.lua.
local answers = require "bots/answers"

value "reaches_round_corners" { doc = "Whether a character needs no sight of what is within reach.", base = false }

---Whether two things are on diagonal squares that only a corner parts.
---@param a entity
---@param b entity
---@return boolean
local function is_round_a_corner(a, b)
  if not (a.cell and b.cell and distance(a, b, { limit = 2 })) then
    return false
  end
  local column, row = coordinates(a)
  local other_column, other_row = coordinates(b)
  return math.abs(column - other_column) == 1 and math.abs(row - other_row) == 1
end

value "within_reach" {
  doc = "Whether a character can hand something to, or use something on, the entity given as the context.",
  base = function(character, other)
    return character.cell == other.cell
      or touches(character, other)
      or value.reaches_round_corners(character) and is_round_a_corner(character, other)
  end,
}

action "move" {
  label = "Move to {}",
  args = { pick("cell", adjacent, touches) },
  can = function(character, cell)
    return can.move { who = character, from = character.at, to = cell }
  end,
  run = move,
}

event "door" {
  doc = "A door is opened or closed.",
  fields = { door = "door", open = "boolean", by = "character?" },
  resolve = function(e)
    e.door.open = e.open
    local verb = e.open and "opens" or "closes"
    say(e.by and "{1} {2} the door {3}." or "The door {3} {2}.", e.by, verb, e.door)
  end,
}

action "door" {
  label = function(_, door)
    return door.open and "Close the door {}" or door.to_open
  end,
  args = {
    pick("door", function(character)
      return edges(character, "door")
    end, function(character)
      return false, "{} is not in a square of that door", character
    end),
  },
  can = function(character, door)
    return can.door { door = door, open = not door.open, by = character }
  end,
  run = function(character, door)
    emit.door { door = door, open = not door.open, by = character }
  end,
}

---Whether the rules let a character take a card of a deck. Any will do, so as to tell nothing of the top one.
---@param character character
---@param deck pile
---@return boolean, string? reason, any ...
local function can_draw_from(character, deck)
  local allowed, why = can.draw { pile = deck }
  if not allowed or #deck == 0 then
    return allowed, why
  end
  local prize = list.find(deck:contents(), function(item)
    return can.gain { who = character, item = item }
  end)
  return prize ~= nil, "{} may gain nothing from the {}", character, deck
end

action "search" {
  label = "Search: {}",
  args = {
    pick("item_token", function(character)
      return character.at:contents "item_token"
    end, function(character)
      return false, "there is no such token in {}", character.at
    end),
  },
  can = function(character, token)
    if character:free_slots() <= 0 then
      return false, "{}'s inventory is full", character
    end
    return can_draw_from(character, find(token.draws))
  end,
  run = function(character, token)
    destroy(token)
    character:draw_item(token.draws)
  end,
}

---@param character character
---@return boolean
local function has_fallen(character)
  return character.health == 0
end

---Whether an item might fit into an inventory. Some fill no slot, and a herb can share one with another.
---@param item item
---@param character character
---@return boolean
local function might_fit(item, character)
  local is_herb = item:is "recovery" and (item --[[@as recovery]]).herb
  return character:free_slots() > 0 or item.takes_slots == 0 or is_herb and #character:herbs() > 0
end

action "search-fallen" {
  label = "Search {}, who has fallen",
  args = {
    pick("character", function(character)
      local here = character.at:contents "character"
      return #here > 1 and list.filter(here, has_fallen) or nil
    end, function(character)
      return false, "it takes an unconscious or dead character in {}", character.at
    end),
  },
  can = function(character, fallen)
    if not fallen:has "item" then
      return false, "{} holds nothing", fallen
    end
    return character:free_slots() > 0, "{}'s inventory is full", character
  end,
  run = function(character, fallen)
    local function belongings()
      return list.filter(fallen:contents "item", function(item)
        return might_fit(item, character)
      end)
    end
    local item = choose(character, "Take what?", belongings, { verb = "take" })
    while item do
      place(item, character)
      say("{} takes the {} from {}.", character, item, fallen)
      item = choose(character, "Take what else?", belongings, { verb = "take", none = "Done" })
    end
    character:make_room()
  end,
}

value "trades_with" {
  doc = "Whether a character, who is within reach, can be traded with.",
  base = function(other)
    return other:standing()
  end,
}

---Has a character pass items to and from another holder, one at a time. It cannot overfill an inventory.
---@param character character
---@param other character
local function exchange(character, other)
  local function offers()
    return list.map(list.join(character:contents "item", other:contents "item"), function(item)
      local label = item.at == character and "Give {} to {}" or "Take {} from {}"
      return { value = item, label = text(label, item:caption(), other) }
    end)
  end
  local hint = answers.trade(character, other)
  -- A card may have left an inventory overfull already, and the trade must still be able to end.
  local least, others_least = math.min(character:free_slots(), 0), math.min(other:free_slots(), 0)
  repeat
    local both_fit = character:free_slots() >= least and other:free_slots() >= others_least
    local item =
      choose(character, "Trade what?", offers, { verb = "swap", none = both_fit and "Done" or nil, hint = hint })
    if item then
      local from, to = item.at, item.at == character and other or character
      place(item, to)
      say("{} hands the {} to {}.", from, item, to)
    end
  until not item
end

action "trade" {
  label = "Trade with {}",
  args = {
    pick("character", function(character)
      return list.without(party(), character)
    end),
  },
  can = function(character, other)
    if other ~= character and not value.within_reach(character, other) then
      return false, "{} is not within reach", other
    end
    return other ~= character and value.trades_with(other), "it takes another character, who is standing"
  end,
  run = exchange,
}

event "use_item" {
  fields = { who = "character", item = "item", target = "entity" },
  can = function(e)
    return e.item:can_use(e.who, e.target)
  end,
  resolve = function(e)
    say("{} uses the {}.", e.who, e.item)
    e.item:use(e.who, e.target)
  end,
}

---@param item item
---@return function?
local function has_a_use(item)
  return item.use
end

action "use" {
  label = "Use {} on {}",
  args = {
    pick("item", function(character)
      return list.filter(character:contents "item", has_a_use)
    end),
    pick("entity", function(character, item)
      return item:targets(character)
    end),
  },
  can = function(character, item, target)
    if not item.use then
      return false, "the {} is not used this way", item
    end
    return can.use_item { who = character, item = item, target = target }
  end,
  run = function(character, item, target)
    -- It may have been dropped while an enemy was being evaded.
    if item.at == character then
      emit.use_item { who = character, item = item, target = target }
    end
  end,
}

value "may_discard" {
  doc = "Whether the active character may drop a card now.",
  base = function()
    return during "actions"
  end,
}

action "discard" {
  label = "Discard {}",
  anytime = true,
  when = function(character)
    return character == active() and value.may_discard(character), "cards cannot be dropped now"
  end,
  args = {
    pick("item", function(character)
      return character:contents "item"
    end),
  },
  can = function(character, item)
    return can.discard { item = item, from = character }
  end,
  run = function(character, item)
    say("{} drops the {}.", character, item)
    item:discard()
  end,
}

-- With nothing else to do, a cornered character may end the phase after all.
action "end" {
  label = "End the Action Phase",
  cost = 0,
  fallback = true,
  when = function(character)
    local square = character.at
    if square:has "enemy" then
      return false, "actions cannot be left unspent in an enemy's square"
    end
    return not square:has "remains", "actions cannot be left unspent in a corpse's square"
  end,
  run = function()
    end_phase "actions"
  end,
}
