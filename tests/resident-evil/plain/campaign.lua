-- A campaign with only the family's steps, and a rest in the End Phase at which a case can look round.
local between = require "resident-evil/between-scenarios"
local campaign = require "resident-evil/campaign"
local corpses = require "resident-evil/corpses"
local map = require "resident-evil/campaign-map"

local PASTIMES = {
  box = between.use_box,
  trade = between.trade,
  restore = between.restore,
  heal = function()
    between.use_items("recovery", "Heal?")
  end,
  reload = function()
    between.use_items("ammunition", "Reload?")
  end,
}

phase "rest" {
  run = function()
    local options = list.map({ "box", "trade", "restore", "heal", "reload" }, function(id)
      return { id = id, label = id, value = id }
    end)
    repeat
      local pastime = choose("team", "Rest?", options, { verb = "rest", none = "Go on" })
      if pastime then
        PASTIMES[pastime]()
      end
    until not pastime
  end,
}

extend.phase "after-win" { parts = { "drop-scenario-items", "gather-decks", "unlock-paths", "rest" } }
extend.phase "after-loss" { parts = { "give-back-finds", "rest" } }

extend.value "standing_deck" {
  base = function(pile)
    return pile.def == "deck-a" or pile.def == "deck-c"
  end,
}

location "porch" { name = "Porch", scenario = "plain/porch", district = "House", known = true, reveals = { "attic" } }
location "cellar" {
  name = "Cellar",
  scenario = "plain/cellar",
  district = "House",
  known = true,
  needs = { "sun", "moon" },
}
location "attic" { name = "Attic", scenario = "plain/attic", district = "Roof", needs = { "star" }, final = true }
location "shed" { name = "Shed", scenario = "plain/shed", district = "Garden", known = true }

-- What the family's modules give a title, for cases to call.
extend.kind "game" {
  methods = {
    raise_corpses = function()
      corpses.raise(all "remains")
    end,
    recruit = function(_, id)
      return campaign.recruit(id)
    end,
    unused_characters = campaign.unused_characters,
    location = map.here,
  },
}
