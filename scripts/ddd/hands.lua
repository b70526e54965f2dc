-- What a survivor holds. Changing hands is free at any time, so the rules do it wherever it can only help.
local ask = require "questions"

local HANDS = 2

local hands = {}

---@param survivor survivor
---@param sort string
---@return item[] cards those of that sort that fill a hand
local function held(survivor, sort)
  return list.filter(survivor:contents(sort), function(item)
    return item.in_hand and item.hands > 0
  end)
end

---Whether a card can be held beside the cards of a sort that its survivor holds.
---@param item item
---@param sort string
---@return boolean
local function fits_beside(item, sort)
  return item.hands + list.sum(held(item.at, sort), function(other)
    return other.hands
  end) <= HANDS
end

---Takes a new card in hand if there is a hand to spare.
---@param item item
function hands.pick_up(item)
  item.in_hand = false
  item.in_hand = item.at ~= nil and item.at:is "survivor" and fits_beside(item, "item")
end

---Takes gear in hand, unless other gear would have to go.
---@param gear gear
function hands.ready(gear)
  gear.displaced = false
  if fits_beside(gear, "gear") then
    gear.at:take_in_hand(gear)
  else
    say("{} has no hand free for the {}, which stays stowed.", gear.at, gear)
  end
end

---The card that is put away next, to free a hand for another. Weapons and tools go first, as using one takes it back.
---@param survivor survivor
---@param item item
---@return item
local function next_to_stow(survivor, item)
  local cards = held(survivor, "item")
  local tool = list.find(cards, function(other)
    return not other:is "gear"
  end)
  local idle = not item:is "gear"
    and list.find(held(survivor, "gear"), function(gear)
      ---@cast gear gear
      return gear.makes_way
    end)
  if tool or idle or item.hands == HANDS then
    return tool or idle or cards[1]
  end
  local options = list.map(cards, function(card)
    return { value = card, label = card:caption() }
  end)
  return ask.finely(survivor, { question = "stow", who = survivor }, "What is put away?", options, { verb = "stow" })
end

extend.kind "survivor" {
  methods = {
    ---Takes a card in hand, and puts away what is in the way.
    ---@param self survivor
    ---@param item item
    take_in_hand = function(self, item)
      if item.in_hand then
        return
      end
      while not fits_beside(item, "item") do
        local stowed = next_to_stow(self, item)
        stowed.in_hand = false
        if stowed:is "gear" then
          ---@cast stowed gear
          stowed.displaced = not item:is "gear"
        end
        say("{} puts the {} away.", self, stowed)
      end
      item.in_hand = true
      say("{} takes the {} in hand.", self, item)
    end,
  },
}

---@param gear gear
---@return boolean
local function is_displaced(gear)
  return gear.displaced and not gear.in_hand
end

kind "gear" {
  doc = "A card whose bonus applies while it is in hand.",
  is = "item",
  fields = {
    makes_way = { "boolean", default = false, doc = "It helps no weapon or tool, so it is put away for one unasked." },
    displaced = { "boolean", default = false, doc = "It was put away for a weapon or tool, and will be taken back." },
  },
  defaults = { hands = 1 },
  before "move" { who = "survivor", quiet = true, when = is_displaced, run = hands.ready },
  before "monster_attack" { quiet = true, when = is_displaced, run = hands.ready },
  before "end of actions" { quiet = true, when = is_displaced, run = hands.ready },
}

action "hold" {
  anytime = true,
  label = "Take the {} in hand",
  args = {
    pick("gear", function(survivor)
      return survivor:contents "gear"
    end),
  },
  can = function(_, item)
    return not item.in_hand, "the {} is in hand", item
  end,
  run = function(survivor, item)
    survivor:take_in_hand(item)
  end,
}

return hands
