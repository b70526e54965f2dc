-- Campaign mode: the steps between scenarios, and continues.
local answers = require "bots/answers"
local between = require "resident-evil/between-scenarios"
local campaign = require "resident-evil/campaign"
local health = require "resident-evil/health"
local status = require "resident-evil/status"

extend.kind "game" {
  fields = {
    continues = { "integer", default = 2, doc = "Left in the campaign." },
    brought = {
      "table",
      default = {},
      doc = "For each character and the item box, what it held as the scenario began.",
    },
  },
}

extend.ruleset "resident-evil" {
  status = function()
    if not game.playing then
      return status()
    end
    local progress = text("  Campaign: {} of {} won", #game.completed, #game.campaign.scenarios)
    return list.join(status(), { text("{}. Continues: {}", progress, game.continues) })
  end,
}

extend.value "starting_items" { base = { "knife", "handgun", "first-aid-spray" } }

---The characters and the item box, whose items carry over.
---@return entity[]
local function keepers()
  return list.join(party(), { find "stored-items" })
end

---@param card entity
---@return string
local function id_of(card)
  return card.def
end

---The ids of the items that have carried over.
---@return string[]
local function owned()
  local ids = {}
  for _, keeper in ipairs(keepers()) do
    ids = list.join(ids, list.map(keeper:contents "item", id_of))
  end
  return ids
end

---Whether parts turn one weapon into another.
---@param custom string
---@param plain string
---@return boolean
local function is_made_from(custom, plain)
  return list.find(definitions "parts", function(id)
    return definition(id).into == custom and definition(id).upgrades == plain
  end) ~= nil
end

---The book does not say what becomes of a deck that lists a card which the characters already have.
---With no other copy in the box, the deck goes without it.
local function leave_out_what_is_owned()
  local taken = owned()
  for _, card in ipairs(list.join(find("deck-a"):contents(), find("deck-b"):contents())) do
    local copies = list.filter(taken, function(id)
      return id == card.def or is_made_from(id, card.def) or card:is "parts" and id == card.into
    end)
    if card.supply and #copies >= card.supply then
      game.scenario.priority_items = list.without(game.scenario.priority_items, card.def)
      say("The {} stays out of the {}: the party has it already.", card, card.at)
      destroy(card)
    else
      taken = list.join(taken, { card.def })
    end
  end
end

rule "carrying-over" {
  after "start of scenario" {
    name = "Take stock",
    when = function()
      return game.campaign
    end,
    run = function()
      local brought = {}
      for _, keeper in ipairs(keepers()) do
        brought[keeper] = list.map(keeper:contents "item", id_of)
      end
      game.brought = brought
      leave_out_what_is_owned()
    end,
  },
}

-- After a win

extend.phase "after-win" { parts = { "reload", "recover", "pack-up", "regroup", "rest" } }

phase "reload" {
  run = function()
    for _, weapon in ipairs(between.held "weapon") do
      if weapon.ammo and weapon.ammo < weapon.max_ammo and weapon.restocks then
        weapon:reload(weapon:is "handgun" and weapon.max_ammo or 3)
      end
    end
    between.use_items("ammunition", "Use ammunition? What is left will be discarded.")
  end,
}

-- Poison ends first, so that nobody is asked about a Blue Herb.
phase "recover" {
  run = function()
    for _, character in ipairs(party()) do
      emit.cure { target = character }
    end
    between.use_items("recovery", "Use recovery items? All but Sprays will be discarded.")
  end,
}

---@param item item
---@return boolean
local function is_left_behind(item)
  return item:is "scenario_item" or item:is "ammunition" or item:is "recovery" and not item:is "first-aid-spray"
end

phase "pack-up" {
  run = function()
    -- They go all at once, so losing a Green Herb overfills nobody. The item box is no way round this step.
    between.leave_behind(is_left_behind)
    if #between.held "first-aid-spray" < #party() then
      local who = choose("team", "Who takes a First-Aid Spray?", party(), {
        verb = "to",
        hint = answers.who_takes_spray,
      })
      emit.gain { who = who, item = create "first-aid-spray" }
    end
    between.trade()
  end,
}

---Offers the players a new character for a dead one. What the dead one still holds goes with them.
---@param dead character
local function offer_replacement(dead)
  local prompt = text("Replace {}, who died?", dead)
  local id = choose("team", prompt, campaign.unused_characters(), {
    verb = "with",
    none = "No: back on Caution",
    hint = answers.replace(dead),
  })
  if id then
    local newcomer = campaign.recruit(id)
    say("{} takes the place of {}.", newcomer, dead)
    seat(list.map(party(), function(character)
      return character == dead and newcomer or character
    end))
    game.retired = list.join(game.retired, { dead.def })
    destroy(dead)
  end
end

phase "regroup" {
  run = function()
    for _, character in ipairs(party()) do
      if character.guest then
        say("{} goes their own way.", character)
        destroy(character)
      elseif character.dead then
        offer_replacement(character)
      end
      if not character.gone and character.health == 0 then
        character.dead = false
        emit.resuscitate { target = character }
      end
    end
  end,
}

-- Continues

local function spend_continue()
  game.continues = game.continues - 1
  say("A continue is spent, which leaves {}. Everyone is Fine, and every weapon is full.", game.continues)
  between.restore()
end

---@param character character
---@return integer
local function health_lost(character)
  return health.FINE - character.health
end

---@param weapon weapon
---@return boolean
local function has_been_fired(weapon)
  return weapon.ammo ~= weapon.max_ammo
end

phase "rest" {
  when = function()
    local worn = list.sum(party(), health_lost) > 0 or list.find(between.held "weapon", has_been_fired) ~= nil
    return worn and game.continues > 0
  end,
  run = function()
    local prompt = text("Spend a continue ({} left) to restore all health and ammunition?", game.continues)
    if confirm("team", prompt, { hint = answers.CONTINUE_TO_RESTORE }) then
      spend_continue()
    end
  end,
}

---Resetting the decks takes back what was found, so the inventories go back to how the scenario began.
local function restore_inventories()
  say "The inventories and the item box are as they were when the scenario began."
  for keeper, ids in pairs(game.brought) do
    local missing = ids
    for _, item in ipairs(keeper:contents "item") do
      if list.has(missing, item.def) then
        missing = list.without(missing, item.def)
      else
        destroy(item)
      end
    end
    for _, id in ipairs(missing) do
      create(id, keeper)
    end
  end
end

extend.phase "after-loss" {
  run = function()
    local prompt = text("Spend a continue ({} left) and try again?", game.continues)
    if game.continues == 0 then
      finish("lost", text("No continue is left after failing {}.", game.scenario.name))
    elseif not confirm("team", prompt, { hint = answers.CONTINUE_TO_RETRY }) then
      finish("lost", text("The players give up after failing {}.", game.scenario.name))
    end
    restore_inventories()
    spend_continue()
  end,
}
