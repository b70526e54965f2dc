-- The mansion map. Of the locks, the book prints only those of the two West B scenarios.
local map = require "resident-evil/campaign-map"

extend.kind "location" {
  fields = {
    item_c_tokens = { "integer", default = 0, doc = "What goes into the item box if a campaign leaves it out." },
  },
}

---@param id string
---@param name string
---@param district string
---@param fields table
local function room(id, name, district, fields)
  fields.name, fields.scenario, fields.district = name, fields.scenario or ("re1/" .. id), district
  location(id)(fields)
end

---Declares an invented place. Each spells its `scenario` out, since its own id changes if an older pack has taken that.
---@param id string
---@param name string
---@param district string
---@param fields table
local function annex(id, name, district, fields)
  fields.stand_in = true
  room(id, name, district, fields)
end

room("west-2b", "2nd Floor West B", "upstairs", { needs = { "dog-whistle" } })
room("west-2a", "2nd Floor West A", "upstairs", { known = true, reveals = { "west-2b" } })
room("east-2a", "2nd Floor East A", "upstairs", { known = true, reveals = { "east-2b" }, stand_in = { "reveals" } })
annex("east-2b", "2nd Floor East B", "upstairs", { scenario = "re1/east-2b", reveals = { "attic" } })
annex("attic", "Attic", "upstairs", { scenario = "re1/attic" })

room("west-1b", "1st Floor West B", "downstairs", { needs = { "music-notes" } })
room("west-1a", "1st Floor West A", "downstairs", { known = true, reveals = { "west-1b" }, stand_in = { "reveals" } })
room("east-1a", "1st Floor East A", "downstairs", { known = true, reveals = { "east-1b" }, stand_in = { "reveals" } })
annex("east-1b", "1st Floor East B", "downstairs", { scenario = "re1/east-1b", reveals = { "basement" } })
annex("basement", "Basement", "downstairs", { scenario = "re1/basement", item_c_tokens = 1 })

annex("tunnels", "Tunnels", "grounds", { scenario = "re1/tunnels", item_c_tokens = 1 })
annex("courtyard", "Courtyard", "grounds", { scenario = "re1/courtyard", reveals = { "guardhouse", "tunnels" } })
annex("guardhouse", "Guardhouse", "grounds", { scenario = "re1/guardhouse", reveals = { "cabin" }, item_c_tokens = 1 })
annex("cabin", "Cabin", "grounds", { scenario = "re1/cabin" })

room("crypts-a", "Crypts A", "below", {
  known = true,
  needs = { "eyeless-mask", "noseless-mask", "mouthless-mask", "blank-mask" },
  reveals = { "courtyard" },
  stand_in = { "needs", "reveals" },
})
room("crypts-b", "Crypts B", "below", {
  known = true,
  needs = { "wolf-seal", "eagle-seal", "stone-seal", "metal-seal" },
  reveals = { "laboratory-a" },
  stand_in = { "needs", "reveals" },
})

annex("laboratory-a", "Laboratory A", "the way out", {
  scenario = "re1/laboratory-a",
  reveals = { "laboratory-b" },
  item_c_tokens = 1,
})
annex("laboratory-b", "Laboratory B", "the way out", {
  scenario = "re1/laboratory-b",
  reveals = { "helipad" },
  item_c_tokens = 1,
})
room("helipad", "Helipad", "the way out", {
  needs = { "master-key", "fuse-unit", "signal-rockets" },
  final = true,
  stand_in = { "needs" },
})

---Counts a location as won, and hands over the Item C that it would have given.
---@param location location
local function pass_through(location)
  say("{} is no part of this campaign, and is passed through.", location)
  game.completed = list.join(game.completed, { location.scenario })
  for _ = 1, math.min(location.item_c_tokens, #find "deck-c") do
    say("The {} goes into the item box.", find("deck-c"):draw(find "stored-items"))
  end
end

---Brings the map up to date with what has been won and found.
local function catch_up()
  for _, location in ipairs(all "location") do
    for _, id in ipairs(location:is_won() and location.reveals or {}) do
      emit.discover { location = find(id) }
    end
  end
  for _, location in ipairs(all "location") do
    local keys = map.keys(location, list.join(party(), { find "stored-items" }))
    if keys then
      emit.unlock { location = location, keys = keys }
    end
  end
  local absent = list.find(all "location", function(location)
    return location:is_open() and not location:is_won() and not list.has(definitions "scenario", location.scenario)
  end)
  if absent then
    pass_through(absent)
    catch_up()
  end
end

-- A game may lack some of the map's scenarios: a save keeps those that it began with, and a campaign lists its own.
rule "mansion-paths" {
  before "pick_scenario" {
    priority = "just-ahead",
    when = function()
      return game.campaign.map and #game.completed > 0
    end,
    run = catch_up,
  },
}
