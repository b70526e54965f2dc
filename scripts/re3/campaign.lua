-- The campaign: its standing decks, and the two End Phases. The map is in city.lua.
local between = require "resident-evil/between-scenarios"

local STANDING = { ["deck-a"] = true, ["deck-c"] = true, ["tension-deck"] = true, ["narrative-deck"] = true }

extend.value "standing_deck" {
  base = function(pile)
    return STANDING[pile.def] or false
  end,
}

extend.phase "after-win" {
  parts = { "reload", "recover", "drop-scenario-items", "gather-decks", "resupply", "city-decays", "unlock-paths" },
}

extend.phase "after-loss" {
  parts = { "start-afresh", "give-back-finds", "gather-decks", "resupply", "city-decays", "unlock-paths" },
}

-- The book names the Eagle 6.0 wherever it is meant, so it is not refilled.
phase "reload" {
  run = function()
    for _, weapon in ipairs(list.join(between.held "weapon", find("stored-items"):contents "weapon")) do
      if weapon.def == "handgun" and weapon.ammo < weapon.max_ammo then
        weapon:reload(weapon.max_ammo)
      end
    end
    between.use_items("ammunition", "Use ammunition?")
  end,
}

-- A boss's victims count their two levels from past Danger.
phase "recover" {
  run = function()
    for _, character in ipairs(party()) do
      if character.health == 0 then
        character.health, character.dead = 2, false
        say("{} comes round: {}.", character, character:condition())
      else
        emit.heal { target = character, amount = 2 }
      end
    end
    between.use_items("recovery", "Use recovery items?")
  end,
}

phase "start-afresh" {
  run = function()
    between.restore()
    for _, weapon in ipairs(find("stored-items"):contents "weapon") do
      weapon.ammo = weapon.max_ammo
    end
    say "Everyone is Fine, and every weapon is full."
  end,
}

phase "resupply" {
  when = function()
    return #between.held "first-aid-spray" == 0 and not find("stored-items"):has "first-aid-spray"
  end,
  run = function()
    for _ = 1, game.won and 1 or 2 do
      say("A {} is put into the item box.", create("first-aid-spray", find "stored-items"))
    end
  end,
}

phase "city-decays" {
  run = function()
    emit.danger { amount = game.won and 1 or 2 }
  end,
}

rule "setting-out" {
  after "pick_scenario" {
    name = "The item box",
    when = function()
      return game.playing
    end,
    run = between.use_box,
  },
}
