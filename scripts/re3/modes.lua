-- This title's side of solo mode, and standalone games. Easy mode is all in the shared pack.
local answers = require "bots/answers"

---Lets a lone player go on as another character, who takes over the items and the health track.
local function change_character()
  local old = party()[1]
  local id = choose("team", "Who plays this scenario?", list.without(definitions "character", old.def), {
    verb = "as",
    none = text("{} goes on", old),
    hint = answers.change_character,
  })
  if id then
    local new = create(id, game, { health = old.health })
    for _, item in ipairs(old:contents "item") do
      place(item, new)
    end
    say("{} takes over from {}.", new, old)
    seat { new }
    destroy(old)
    -- What does not fit goes into the item box.
    while new:free_slots() < 0 do
      local item = choose(new, "The inventory is overfull. Store what?", new:contents "item", { verb = "put" })
      say("{} puts the {} into the item box.", new, item)
      place(item, find "stored-items")
    end
  end
end

rule "solo-play" {
  option = "solo",
  modify "boss_health" { add = -10, min = 10 },
  after "pick_scenario" {
    name = "Another character",
    priority = "just-ahead",
    when = function()
      return game.playing
    end,
    run = change_character,
  },
}

extend.kind "scenario" {
  fields = {
    offers_eagle = { "boolean", default = false, doc = "In a standalone game, one Handgun may become the Eagle 6.0." },
  },
}

local function offer_the_eagle()
  local armed = list.filter(party(), function(character)
    return character:has "handgun"
  end)
  local who = choose("team", "Who swaps their Handgun for the Eagle 6.0?", armed, {
    verb = "to",
    none = "Nobody",
    hint = answers.take_the_eagle,
  })
  if who then
    destroy(who:has "handgun")
    emit.gain { who = who, item = create "eagle" }
  end
end

rule "standalone-eagle" {
  -- After the gear has been shared out.
  after "set_up" {
    name = "The Eagle",
    priority = "adding-gear",
    when = function()
      return game.scenario.offers_eagle and not game.campaign
    end,
    run = offer_the_eagle,
  },
}
