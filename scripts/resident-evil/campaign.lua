-- What every campaign has: scenarios one after another, with an End Phase after each.
-- A title gives the phases `after-win` and `after-loss` their steps.
local campaign = {}

extend.kind "game" {
  fields = {
    completed = { "string[]", default = {}, doc = "The scenarios of the campaign that have been won." },
    playing = { "string?", doc = "The scenario of the campaign that is laid out." },
    won = { "boolean", default = false, doc = "How the latest scenario of the campaign ended." },
    retired = { "id:character[]", default = {}, doc = "The characters who are gone for the campaign." },
  },
}

value "next_scenario" {
  doc = "The id of the scenario that a campaign goes on to. With none, the campaign is won.",
  base = function()
    return game.campaign.scenarios[#game.completed + 1]
  end,
}

value "starting_items" { doc = "The ids of the items with which a character joins a campaign.", base = {} }

value "carries_over" {
  doc = "Whether a pile keeps its cards from one scenario to the next.",
  base = function(pile)
    return pile.def == "stored-items"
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
    return not exists(id) and not list.index(game.retired, id)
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

local function begin_scenario()
  if not game.playing then
    for _, character in ipairs(party()) do
      equip(character)
    end
  end
  for _, pile in ipairs(list.map(definitions "pile", find)) do
    for _, card in ipairs(value.carries_over(pile) and {} or pile:contents()) do
      destroy(card)
    end
  end
  game.playing = value.next_scenario(game.campaign)
  lay_out(game.playing)
  say("{}. {}", game.scenario.name, game.scenario.text or "")
end

---Takes the characters off the board, and ends all that the scenario has left in force.
local function leave_the_board()
  game.ribbons = 0
  for _, character in ipairs(party()) do
    place(character, game)
    character.escaped = false
    for _, held in ipairs(character:contents()) do
      if not held:is "item" then
        destroy(held)
      end
    end
  end
  for _, lasting in ipairs(list.join(all "tension", all "effect")) do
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
      if not value.next_scenario(game.campaign) then
        finish("won", "The campaign is complete.")
      end
      leave_the_board()
      abort_phase "scenario"
    end,
  },
}

measure "scenarios-won" { doc = "How far a campaign got." }

return campaign
