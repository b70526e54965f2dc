-- Setting a scenario up. Winning and losing it are in goals.lua.
local goals = require "goals"
local answers = require "bots/answers"
local scenario = {}

extend.kind "scenario" {
  fields = {
    start = { "cell[]", doc = "The starting squares." },
    min_party = { "integer", default = 1, doc = "The fewest characters that can play it." },
    equipment = { "id:item[]", default = {}, doc = "What each character starts with, whatever their profile." },
    extras = { "id:item[]", default = {}, doc = "Each goes to a different character. A campaign ignores them." },
    extras_for = { "integer?", doc = "The size of party that takes all `extras`, if a smaller one is meant not to." },
  },
}

value "equipment" {
  doc = "The ids of the items that a character is given as a scenario is set up.",
  base = function(character)
    return #game.scenario.equipment > 0 and game.scenario.equipment or character.starts_with
  end,
}

event "shuffle_items" {
  doc = "An item deck is shuffled for a new scenario.",
  fields = { deck = "pile" },
  resolve = function(e)
    e.deck:shuffle()
  end,
}

---How many tokens draw from a deck, on the board or waiting in a pile.
---@param deck pile
---@return integer
local function searches_of(deck)
  local tokens = all "item_token"
  for _, pile in ipairs(all "pile") do
    tokens = list.join(tokens, pile:contents "item_token")
  end
  return list.count(tokens, function(token)
    return token.draws == deck.id
  end)
end

---@param card item
---@return boolean
local function is_key(card)
  return card:is "scenario_item"
end

---@param card item
---@return boolean
local function is_needed(card)
  return list.has(goals.needed_items(), card.def)
end

---Has each wanted card that no token would draw change places with one that is not wanted.
---@param deck pile
---@param is_wanted fun(card: item): boolean
local function bring_within_reach(deck, is_wanted)
  local drawn, cards = searches_of(deck), deck:contents()
  local spare = list.filter(list.slice(cards, 1, drawn), function(card)
    return not is_wanted(card)
  end)
  for _, wanted in ipairs(list.filter(list.slice(cards, drawn + 1), is_wanted)) do
    local card = table.remove(spare)
    if card then
      place(wanted, deck, list.index(deck:contents(), card))
      place(card, deck, "bottom")
    end
  end
end

-- An add-on's weapon joins deck B but brings no token, so some cards are never drawn. No key may be among them.
rule "keys-within-reach" {
  after "shuffle_items" {
    name = "Spare cards go under the keys",
    deck = "deck-b",
    priority = "just-behind",
    run = function(_, e)
      if #e.deck > searches_of(e.deck) then
        bring_within_reach(e.deck, is_key)
        -- An add-on may bring keys of its own, which open nothing here.
        bring_within_reach(e.deck, is_needed)
      end
    end,
  },
}

---Shares out the extras. Those that outnumber the characters stay in the box.
---@param extras string[]
local function hand_out(extras)
  local waiting = party()
  for number, id in ipairs(extras) do
    local same = list.count(list.slice(extras, number, number + #waiting - 1), id)
    -- If all who are waiting will get the same thing, there is nothing to ask.
    local who = waiting[1]
    if same < #waiting then
      who = choose("team", text("Who takes the {}?", definition(id).name or id), waiting, {
        verb = "to",
        hint = answers.who_takes(id),
      })
    end
    if who then
      waiting = list.without(waiting, who)
      emit.gain { who = who, item = create(id) }
    end
  end
end

---Lets the players give some items to whom they like, as far as there is room.
---@param ids string[]
function scenario.share_out(ids)
  for _, id in ipairs(ids) do
    local takers = list.filter(party(), function(character)
      return character:free_slots() > 0
    end)
    local who = choose("team", text("Who takes the {}?", definition(id).name or id), takers, {
      verb = "to",
      none = "Nobody",
      hint = answers.who_takes(id),
    })
    if who then
      emit.gain { who = who, item = create(id) }
    end
  end
end

value "start_squares" {
  doc = "Where a character may start, out of the squares given as the context.",
  base = function(_, squares)
    return squares
  end,
}

---The players share the characters out as they like, but leave no starting square empty.
---@param characters character[]
local function take_places(characters)
  local squares = #characters == 1 and { game.scenario.start[1] } or game.scenario.start
  for seat, character in ipairs(characters) do
    local empty = list.filter(squares, function(square)
      return not square:has "character"
    end)
    local options = value.start_squares(character, #empty > #characters - seat and empty or squares)
    place(character, choose(character, "Start where?", options, { verb = "start" }))
    character.escaped = false
    say("{} starts at {}.", character, character.at)
  end
end

event "set_up" {
  doc = "The board has been laid out. The decks are shuffled, and the characters are equipped and placed.",
  resolve = function()
    if #party() < game.scenario.min_party then
      error(text("this scenario needs at least {} characters", game.scenario.min_party), 0)
    end
    emit.shuffle_items { deck = find "deck-a" }
    emit.shuffle_items { deck = find "deck-b" }
    find("tension-deck"):shuffle()
    for _, character in ipairs(party()) do
      for _, id in ipairs(value.equipment(character)) do
        create(id, character)
      end
    end
    hand_out(game.campaign and {} or game.scenario.extras)
    take_places(party())
  end,
}

return scenario
