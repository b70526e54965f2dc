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

phase "end-phase" { run = leave_the_board, parts = { "after-win", "after-loss" } }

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

-- A scenario ends at once: nothing that waits for the end of a turn may still happen.
effect "curtain" {
  name = "The scenario is over",
  forbid "end of actions" {},
  forbid "end of reactions" {},
  forbid "end of tension" {},
  forbid "end of turn" {},
  forbid "end of round" {},
  forbid "expire" {},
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
      if during "end-phase" or game:has "curtain" then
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
      apply "curtain"
      abort_phase "scenario"
    end,
  },
}

measure "scenarios-won" { doc = "How far a campaign got." }

-- Using and trading items between scenarios

---Everything of a sort that the characters hold.
---@param sort string
---@return item[]
function campaign.held(sort)
  return all(sort, party())
end

---Adds an option, unless a copy of the same card has given it already.
---@param options table[]
---@param option table
local function offer(options, option)
  if not list.find(options, function(other)
    return other.id == option.id
  end) then
    options[#options + 1] = option
  end
end

---@param option table
---@return number
local function worth(option)
  return option.worth or -1
end

value "worth_handing_over" {
  doc = "How much a bot wants an item to pass, between scenarios, to the character given as the context.",
  base = function(item, receiver)
    local helps = item:is "weapon" and value.proficient(receiver, item) and not value.proficient(item.at, item)
    return helps and receiver:free_slots() >= value.takes_slots(item) and 1 or -1
  end,
}

---@param character character
---@return boolean
local function is_overfull(character)
  return character:free_slots() < 0
end

---Lets the characters pass items around freely. It cannot end with an inventory overfull.
function campaign.trade()
  local function gifts()
    local options = {}
    for _, item in ipairs(campaign.held "item") do
      for _, to in ipairs(list.without(party(), item.at)) do
        offer(options, {
          id = ("%s %s %s"):format(item.at.id, item:is "weapon" and item.ammo and item.id or item.def, to.id),
          label = text("{} gives {} to {}", item.at, item:caption(), to),
          value = { item = item, to = to, worth = value.worth_handing_over(item, to) },
        })
      end
    end
    return options
  end
  repeat
    local done = not list.find(party(), is_overfull) and "Done" or nil
    local gift = choose("team", "Trade before going on?", gifts, { verb = "hand", none = done, hint = worth })
    if gift then
      say("{} hands the {} to {}.", gift.item.at, gift.item, gift.to)
      place(gift.item, gift.to)
    end
  until not gift
end

---Every use for the items of a sort. As trading is free, it does not matter who holds the item.
---@param sort string
---@return table[]
local function uses(sort)
  local options = {}
  for _, item in ipairs(campaign.held(sort)) do
    for _, user in ipairs(party()) do
      for _, target in ipairs(item:targets(user)) do
        if (target == user or target.at == user) and can.use_item { who = user, item = item, target = target } then
          local keep = item:is "first-aid-spray" and (target.health == 0 or target.health > 2)
          offer(options, {
            id = ("use %s %s"):format(item.def, target.id),
            label = text(target == user and "Use {} on {}" or "Use {} on {}'s {}", item, user, target),
            value = { who = user, item = item, target = target, worth = keep and -1 or 1 },
          })
        end
      end
    end
  end
  return options
end

local TRADE = { id = "trade", label = "Trade first", value = {} }

---Lets the characters use as many items of a sort as they like.
---@param sort string
---@param prompt string
function campaign.use_items(sort, prompt)
  local function options()
    local useful = uses(sort)
    return #useful > 0 and #party() > 1 and list.join(useful, { TRADE }) or useful
  end
  repeat
    local use = choose("team", prompt, options, { none = "Done", hint = worth })
    if use and use.item then
      emit.use_item { who = use.who, item = use.item, target = use.target }
    elseif use then
      campaign.trade()
    end
  until not use
end

return campaign
