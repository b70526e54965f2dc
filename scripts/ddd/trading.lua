-- Passing cards and chips between survivors.
local ask = require "questions"

local trading = {}

---The cards and chips that a survivor could part with. With a taker, only those that the rules let them gain.
---@param survivor survivor
---@param taker? survivor
---@return (item|chip)[]
function trading.goods(survivor, taker)
  local items = list.filter(survivor:contents "item", function(item)
    return not taker or can.gain { who = taker, item = item }
  end)
  return list.join(items, survivor:contents "chip")
end

---Asks which of some cards and chips goes from one of two survivors to the other.
---@param survivor survivor
---@param other survivor
---@param goods (item|chip)[]
function trading.pass_one(survivor, other, goods)
  local options = list.map(goods, function(thing)
    local caption = thing:is "item" and thing:caption() or thing.name
    local template = thing.at == survivor and "Hand {} the {}" or "Take {}'s {}"
    return { value = thing, label = text(template, other, caption) }
  end)
  local about = { question = "trade", who = survivor, other = other }
  local thing = ask.one(survivor, about, "What changes hands?", options)
  if not thing then
    return
  end
  local taker = thing.at == survivor and other or survivor
  say("{} hands {} the {}.", thing.at, taker, thing)
  if thing:is "item" then
    emit.gain { who = taker, item = thing }
  else
    place(thing, taker)
  end
end

---@param survivor survivor
---@param other entity
---@return boolean, string, entity
local function shares_room(survivor, other)
  return other ~= survivor and other.cell == survivor.cell, "{} is not another survivor in this room", other
end

---An action's argument: another survivor in the same room.
trading.companion = pick("survivor", function(source)
  local survivor = source:is "survivor" and source or source.at
  return list.without(survivor.cell:contents "survivor", survivor)
end, function(source, other)
  return shares_room(source:is "survivor" and source or source.at, other)
end)

---@param survivor survivor
---@param taker survivor
---@return boolean
local function has_goods(survivor, taker)
  local function may_pass(item)
    return can.gain { who = taker, item = item }
  end
  return (survivor:has "chip" or list.find(survivor:contents "item", may_pass)) ~= nil
end

action "trade" {
  label = "Pass a card or chip to or from {}",
  args = { trading.companion },
  can = function(survivor, other)
    return has_goods(survivor, other) or has_goods(other, survivor), "neither has anything to pass"
  end,
  run = function(survivor, other)
    trading.pass_one(survivor, other, list.join(trading.goods(survivor, other), trading.goods(other, survivor)))
  end,
}

return trading
