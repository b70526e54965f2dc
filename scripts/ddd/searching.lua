-- Searching a room, and dealing out what is found.
local ask = require "questions"
local dice = require "dice"

marker "search-cube" {
  name = "Searched",
  text = "Nothing more is to be found here.",
  symbol = "x",
  ink = "grey",
  icon = "search",
}

value "finds" {
  doc = "How many cards a search of a room yields. The context is the number of successes.",
  base = function(_, successes)
    return successes
  end,
}

---@param searcher survivor
---@param cards item[]
---@param room cell
local function deal(searcher, cards, room)
  local about = { question = "keep-find", who = searcher }
  local allowed = list.filter(cards, function(card)
    return can.gain { who = searcher, item = card }
  end)
  local kept = ask.one(searcher, about, text("Which card does {} keep?", searcher), allowed, { verb = "keep" })
  if kept then
    emit.gain { who = searcher, item = kept }
    cards = list.without(cards, kept)
  end
  local others = list.without(room:contents "survivor", searcher)
  while #cards > 0 and #others > 0 do
    local card = #cards <= #others and cards[1]
      or ask.one(searcher, { question = "deal-find" }, "Which card is dealt next?", cards, { verb = "deal" })
    local prompt = text("Who gets the {}?", card:caption())
    local takers = list.filter(others, function(other)
      return can.gain { who = other, item = card }
    end)
    local taker = ask.one(searcher, { question = "receiver", item = card }, prompt, takers, { verb = "to" })
    if taker then
      say("{} gets the {}.", taker, card)
      emit.gain { who = taker, item = card }
      others = list.without(others, taker)
    else
      emit.discard { item = card }
    end
    cards = list.without(cards, card)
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
    for _ = 1, math.min(value.finds(e.room, list.count(faces, "success")), #find "equipment-deck") do
      cards[#cards + 1] = find("equipment-deck"):draw()
      emit.find { who = e.who, item = cards[#cards] }
    end
    say("{} finds {}.", e.who, cards)
    if #cards > 0 then
      create("search-cube", e.room)
      deal(e.who, cards, e.room)
    end
    local double = list.find(faces, function(face)
      return face ~= "success" and list.count(faces, face) >= 2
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
