-- The campaign: its standing decks, and the two End Phases. The map is in mansion.lua.
local between = require "resident-evil/between-scenarios"
local health = require "resident-evil/health"
local reserve = require "reserve"

local STANDING = { "deck-a", "deck-c", "tension-deck", "encounter-deck", "narrative-deck", "mission-deck" }

extend.value "standing_deck" {
  base = function(pile)
    return list.has(STANDING, pile.def)
  end,
}

extend.kind "game" {
  fields = {
    attempts = { "integer", default = 0, doc = "How many scenarios of the campaign have been begun." },
    dealt_earlier = { "string[]", default = {}, doc = "What `dealt` was before this scenario added its cards." },
    penalties = { "integer", default = 0, doc = "How many cards the corpses left behind have added." },
  },
}

extend.kind "scenario" {
  fields = { calms = { "integer", default = 0, doc = "How far winning it lowers a campaign's danger level." } },
}

-- Early, so that it can still save a campaign whose dial has gone round.
rule "breathing-space" {
  before "scenario_over" {
    won = true,
    priority = "just-ahead",
    when = function()
      return game.campaign and during "scenario" and game.scenario.calms > 0
    end,
    run = function()
      emit.danger { amount = -game.scenario.calms }
    end,
  },
}

rule "setting-out" {
  after "pick_scenario" {
    run = function()
      game.attempts, game.dealt_earlier = game.attempts + 1, game.dealt
      if game.attempts > 1 then
        reserve.offer_switches()
        between.use_box()
      end
    end,
  },

  -- A scenario adds its cards at the bottom.
  before "set_up" {
    name = "Shuffle the encounter deck",
    priority = "just-behind",
    run = function()
      find("encounter-deck"):shuffle()
    end,
  },
}

-- A key that a puzzle or a special rule hands out is an item B card too.
rule "handed-out-keys" {
  after "gain" {
    item = "scenario_item",
    run = function(_, e)
      game.finds = list.join(game.finds, { e.item })
    end,
  },
}

extend.phase "after-win" {
  parts = {
    "night-wears-on",
    "count-corpses",
    "count-zombies",
    "drop-scenario-items",
    "visit-the-box",
    "reload",
    "recover",
    "rest-the-reserve",
    "gather-decks",
    "unlock-paths",
  },
}

-- The book opens the item box here too. Nothing depends on that, as it is opened again before the next scenario.
extend.phase "after-loss" {
  parts = {
    "night-wears-on",
    "give-back-finds",
    "start-afresh",
    "restore-the-reserve",
    "gather-decks",
    "take-out-added-cards",
    "unlock-paths",
  },
}

phase "night-wears-on" {
  run = function()
    emit.danger { amount = 1 }
  end,
}

local PENALTY = "crimson-dawn"

phase "count-corpses" {
  when = function()
    return #all "corpse" >= 5
  end,
  run = function()
    say("{} corpses are left unburnt.", #all "corpse")
    if game.penalties < definition(PENALTY).supply then
      game.penalties = game.penalties + 1
      say("{} joins the encounter deck.", create(PENALTY, find "encounter-deck"))
    else
      emit.danger { amount = 1 }
    end
  end,
}

phase "count-zombies" {
  when = function()
    return #all "zombie" >= 5
  end,
  run = function()
    say("{} Zombies are left walking.", #all "zombie")
    emit.danger { amount = #all "zombie" >= 10 and 2 or 1 }
  end,
}

phase "visit-the-box" { run = between.use_box }

---@return weapon[]
local function dials()
  return list.filter(list.join(between.held "weapon", find("stored-items"):contents "weapon"), function(weapon)
    return weapon.ammo and weapon.ammo < weapon.max_ammo
  end)
end

phase "reload" {
  run = function()
    for _, weapon in ipairs(dials()) do
      weapon:reload(weapon:is "handgun" and weapon.max_ammo or 2)
    end
    between.use_items("ammunition", "Use ammunition?")
  end,
}

value "rest" { doc = "How many levels a player's character heals after a win.", base = 1, min = 0 }

-- A boss's victims count their levels from past Danger.
phase "recover" {
  run = function()
    for _, character in ipairs(party()) do
      character.dead = false
      reserve.heal(character, value.rest(character))
    end
    between.use_items("recovery", "Use recovery items?")
  end,
}

phase "rest-the-reserve" {
  run = function()
    for _, agent in ipairs(find("reserve"):contents()) do
      if not agent.exhausted then
        reserve.heal(agent, 2)
      end
      agent.exhausted = false
    end
  end,
}

phase "start-afresh" {
  run = function()
    between.restore()
    for _, weapon in ipairs(dials()) do
      weapon.ammo = weapon.max_ammo
    end
    say "Everyone is Fine, and every weapon is full."
  end,
}

phase "restore-the-reserve" {
  run = function()
    for _, agent in ipairs(find("killed"):contents()) do
      say("{} returns to the reserve.", agent)
      place(agent, find "reserve")
    end
    for _, agent in ipairs(find("reserve"):contents()) do
      reserve.heal(agent, health.FINE)
      agent.exhausted = false
    end
  end,
}

rule "encounter-discards" {
  after "end of gather-decks" {
    run = function()
      find("encounter-deck"):shuffle_in(find "encounter-discards")
    end,
  },
}

-- Those that were found go too, since a second attempt adds them all again.
phase "take-out-added-cards" {
  run = function()
    local added = list.filter(game.dealt, function(id)
      return definition(id).rare and not list.has(game.dealt_earlier, id)
    end)
    local piles = list.map({ "deck-a", "tension-deck", "encounter-deck", "stored-items" }, find)
    for _, id in ipairs(added) do
      say("Each copy of {} that the scenario added goes back into the game's box.", definition(id).name or id)
      game.dealt = list.without(game.dealt, id)
      for _, holder in ipairs(list.join(piles, party())) do
        destroy(holder:contents(id))
      end
    end
  end,
}
