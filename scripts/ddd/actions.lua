-- Moving, searching and passing equipment. Doors, fire, corner rooms and combat have files of their own.
local ask = require "questions"
local dice = require "dice"

event "enter" {
  doc = "A figure has come into a room, by any means.",
  fields = { who = "figure", room = "cell", how = "string" },
}

-- The rules tell of each move themselves, so that a horde takes one line of the log.
extend.event "move" {
  resolve = function(e)
    place(e.who, e.to)
  end,
}

rule "entering" {
  after "move" {
    run = function(_, e)
      emit.enter { who = e.who, room = e.to, how = e.how }
    end,
  },
}

value "stride" { doc = "How many rooms one move action covers: 1 or 2.", base = 1 }

---@param room cell
---@return boolean, string, cell
local function is_clear(room)
  return not room:has "monster", "there are monsters in the {}, and only a retreat leads away from them", room
end

---@param survivor survivor
---@param first cell
---@return cell[]
local function second_steps(survivor, first)
  return value.stride(survivor) > 1 and is_clear(first) and list.without(adjacent(first), survivor.cell) or {}
end

action "move" {
  label = function(_, first, second)
    return second and text("Move through the {} to the {}", first, second) or text("Move to the {}", first)
  end,
  args = { pick("cell", adjacent, touches), pick("cell?", second_steps) },
  when = function(survivor)
    return is_clear(survivor.cell)
  end,
  run = function(survivor, first, second)
    survivor:step(first)
    if second and survivor.cell == first and second.in_play and is_clear(first) then
      survivor:step(second)
    end
  end,
}

marker "search-cube" { name = "Searched", text = "Nothing more is to be found here.", symbol = "x", ink = "grey" }

value "finds" {
  doc = "How many cards a search of a room yields. The context is the number of successes.",
  base = function(_, successes)
    return successes
  end,
}

---@param searcher survivor
---@param cards item[]
local function deal(searcher, cards)
  local about = { question = "keep-find", who = searcher }
  local kept = ask.one(searcher, about, text("Which card does {} keep?", searcher), cards, { verb = "keep" })
  emit.gain { who = searcher, item = kept }
  cards = list.without(cards, kept)
  local others = list.without(searcher.cell:contents "survivor", searcher)
  while #cards > 0 and #others > 0 do
    local card = #cards <= #others and cards[1]
      or ask.one(searcher, { question = "deal-find" }, "Which card is dealt next?", cards, { verb = "deal" })
    local prompt = text("Who gets the {}?", card:caption())
    local taker = ask.one(searcher, { question = "receiver", item = card }, prompt, others, { verb = "to" })
    say("{} gets the {}.", taker, card)
    emit.gain { who = taker, item = card }
    cards, others = list.without(cards, card), list.without(others, taker)
  end
  for _, surplus in ipairs(cards) do
    emit.discard { item = surplus }
  end
end

event "find" { doc = "A search turns a card up, before it is dealt.", fields = { who = "survivor", item = "item" } }

event "search" {
  fields = { who = "survivor", room = "cell" },
  can = function(e)
    if e.room.tile.destroyed then
      return false, "nothing is left of this room"
    elseif e.room:has "search-cube" then
      return false, "the {} has been searched", e.room
    end
    return #find "equipment-deck" > 0, "the equipment deck is used up"
  end,
  resolve = function(e)
    say("{} searches the {}.", e.who, e.room)
    local faces = dice.survivors(#e.room:contents "survivor", "search")
    local cards = {}
    for _ = 1, math.min(value.finds(e.room, dice.count(faces, "success")), #find "equipment-deck") do
      cards[#cards + 1] = find("equipment-deck"):draw()
      emit.find { who = e.who, item = cards[#cards] }
    end
    say("{} finds {}.", e.who, cards)
    if #cards > 0 then
      create("search-cube", e.room)
      deal(e.who, cards)
    end
    local double = list.find(faces, function(face)
      return face ~= "success" and dice.count(faces, face) >= 2
    end)
    if double then
      emit.terror { room = e.room, prey = active():members() }
    end
  end,
}

action "search" {
  label = "Search the room",
  when = function(survivor)
    return can.search { who = survivor, room = survivor.cell }
  end,
  run = function(survivor)
    emit.search { who = survivor, room = survivor.cell }
  end,
}

local trading = {}

---The cards and chips that a survivor could part with.
---@param survivor survivor
---@return (item|chip)[]
function trading.goods(survivor)
  return list.join(survivor:contents "item", survivor:contents "chip")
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

action "trade" {
  label = "Pass a card or chip to or from {}",
  args = { trading.companion },
  can = function(survivor, other)
    return #trading.goods(survivor) + #trading.goods(other) > 0, "neither has anything to pass"
  end,
  run = function(survivor, other)
    trading.pass_one(survivor, other, list.join(trading.goods(survivor), trading.goods(other)))
  end,
}

return trading
