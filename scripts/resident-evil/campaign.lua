-- What every campaign has: scenarios one after another, with an End Phase after each.
-- A title gives the phases `after-win` and `after-loss` their steps.
local campaign = {}

extend.kind "game" {
  fields = {
    completed = { "string[]", default = {}, doc = "The scenarios of the campaign that have been won." },
    playing = { "string?", doc = "The scenario of the campaign that is laid out." },
    won = { "boolean", default = false, doc = "How the latest scenario of the campaign ended." },
    dealt = { "string[]", default = {}, doc = "The cards that scenarios have added to piles that carry over." },
    retired = { "id:character[]", default = {}, doc = "The characters who are gone for the campaign." },
  },
}

value "next_scenario" {
  doc = "The id of the scenario that a campaign goes on to. With none, the campaign is won.",
  base = function()
    return game.campaign.scenarios[#game.completed + 1]
  end,
}

value "campaign_won" {
  doc = "Whether the campaign is won, now that a scenario is over.",
  base = function(campaign)
    return not value.next_scenario(campaign)
  end,
}

event "pick_scenario" {
  doc = "The next scenario of a campaign is settled. A `before` hook may name it; afterwards `id` is known.",
  fields = { id = "string?" },
  resolve = function(e)
    e.id = e.id or value.next_scenario(game.campaign)
  end,
}

value "starting_items" {
  doc = "The ids of the items with which a character joins a campaign.",
  base = function(character)
    return character.starts_with
  end,
}

value "carries_over" {
  doc = "Whether a pile keeps its cards from one scenario to the next.",
  base = function(pile)
    return pile.def == "stored-items" or value.standing_deck(pile)
  end,
}

---@param character character
local function equip(character)
  for _, id in ipairs(game.campaign and value.starting_items(character) or {}) do
    create(id, character)
  end
end

---The ids of the characters who could still join.
---@return string[]
function campaign.unused_characters()
  return list.filter(definitions "character", function(id)
    return not exists(id) and not list.has(game.retired, id)
  end)
end

---Brings a new character in, with a campaign's starting items if this is one. The caller finds them a seat.
---@param id string
---@return character
function campaign.recruit(id)
  local character = create(id, game)
  equip(character)
  return character
end

---Lays a scenario out. A pile that carries over gains each sort of card once, however often it is listed.
---@param id string
local function lay_out_with_new_cards(id)
  local kept = list.filter(all "pile", value.carries_over)
  local sizes = list.map(kept, function(pile)
    return #pile
  end)
  local dealt = game.dealt
  lay_out(id)
  for number, pile in ipairs(kept) do
    local by_age = pile:contents()
    table.sort(by_age)
    for _, card in ipairs(list.slice(by_age, sizes[number] + 1)) do
      if list.has(dealt, card.def) then
        destroy(card)
      else
        game.dealt = list.join(game.dealt, { card.def })
      end
    end
  end
end

local function begin_scenario()
  if not game.playing then
    for _, character in ipairs(party()) do
      equip(character)
    end
  end
  local id = emit.pick_scenario({}).id --[[@as string]]
  for _, pile in ipairs(list.map(definitions "pile", find)) do
    destroy(value.carries_over(pile) and {} or pile:contents())
  end
  game.playing, game.finds = id, {}
  lay_out_with_new_cards(id)
  say(game.scenario.text and "{}. {}" or "{}.", game.scenario.name, game.scenario.text)
end

---Takes the characters off the board, and ends all that the scenario has left in force.
local function leave_the_board()
  game.ribbons = 0
  -- The card that is being resolved is in no pile, and a standing deck must not lose it.
  local drawn = current "tension_card"
  for _, card in ipairs(list.join(all "tension", { drawn and drawn.card })) do
    if not (card.gone or definition(card.def).automatic) then
      card:discard()
    end
  end
  for _, character in ipairs(party()) do
    place(character, game)
    character.escaped = false
    for _, held in ipairs(character:contents()) do
      if not held:is "item" then
        destroy(held)
      end
    end
  end
  for _, lasting in ipairs(list.join(all "narrative", all "effect")) do
    if not definition(lasting.def).automatic then
      destroy(lasting)
    end
  end
end

extend.phase "game" { parts = { "campaign", "scenario" } }

phase "campaign" {
  when = function()
    return game.campaign ~= nil
  end,
  repeats = true,
  run = begin_scenario,
  parts = { "scenario", "end-phase" },
}

phase "end-phase" { parts = { "after-win", "after-loss" } }

phase "after-win" {
  when = function()
    return game.won
  end,
}

phase "after-loss" {
  when = function()
    return not game.won
  end,
}

rule "campaign" {
  modify "equipment" {
    name = "No starting equipment",
    when = function()
      return game.campaign
    end,
    set = {},
  },

  instead "scenario_over" {
    name = "The campaign goes on",
    when = function()
      return game.campaign
    end,
    run = function(_, e)
      -- The scenario's own rules are still there in the End Phase, but can no longer decide it.
      if during "end-phase" then
        return
      end
      say(e.won and "{} The scenario is won." or "{} The scenario is lost.", e.reason)
      game.won = e.won
      if e.won then
        game.completed = list.join(game.completed, { game.playing })
        tally("scenarios-won", 1)
      end
      if value.campaign_won(game.campaign) then
        finish("won", "The campaign is complete.")
      end
      leave_the_board()
      abort_phase "scenario"
    end,
  },
}

measure "scenarios-won" { doc = "How far a campaign got, or whether a lone scenario was won." }

return campaign
