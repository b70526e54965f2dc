-- This title's 38 encounter cards, of which 8 are added as the campaign goes on.
-- The book shows the entries of the first two. All mission symbols are guesses.
local verbs = require "cards/verbs"

---@param id string
---@param name string
---@param words string
---@param fields table
local function card(id, name, words, fields)
  fields.name, fields.text, fields.stand_in = name, words, fields.stand_in or true
  encounter_card(id)(fields)
end

card("lone-zombie", "Lone Zombie", "A Zombie appears.", {
  entries = { { spawn = "zombie" } },
  symbols = { "clue" },
  supply = 6,
  stand_in = { "name", "symbols" },
})

-- The character is on the tile already, so the token waits for whoever enters it next.
card("not-alone", "Not Alone", "This tile gets a yellow unexplored token.", {
  entries = {
    {
      run = function(_, character)
        character.tile.colour, character.tile.explored = "yellow", false
      end,
    },
  },
  symbols = { "clue", "stars" },
  supply = 2,
  stand_in = { "name", "symbols" },
})

card("empty-room", "Empty Room", "Nothing stirs.", { symbols = { "wound" }, supply = 5 })

card("two-zombies", "Dinner Guests", "Two Zombies appear.", {
  entries = { { spawn = "zombie", count = 2 } },
  symbols = { "clue", "wound" },
  supply = 3,
})

card("the-fallen", "The Fallen", "Two corpses appear.", {
  entries = { { spawn = "corpse", count = 2 } },
  symbols = { "heal" },
  supply = 3,
})

card("feeding", "Feeding", "A corpse appears, and then a Zombie.", {
  entries = { { spawn = "corpse" }, { spawn = "zombie" } },
  symbols = { "item", "wound" },
  supply = 3,
})

card("guard-dog", "Guard Dog", "A Cerberus appears.", {
  entries = { { spawn = "cerberus" } },
  symbols = { "wound", "wound" },
  supply = 2,
})

card("crows", "Crows", "This character must evade, or takes 1.", {
  entries = { { run = verbs.dodge } },
  symbols = { "orders" },
  supply = 1,
})

card("fuel-can", "Fuel Can", "This character gains 1 kerosene, if they have room for it.", {
  entries = {
    {
      run = function(_, character)
        character:gain_kerosene(1)
      end,
    },
  },
  symbols = { "item", "stars" },
  supply = 2,
})

card("torn-diary", "Torn Diary", "Draw a narrative card.", {
  entries = { { can = verbs.has_narrative, run = verbs.narrative } },
  symbols = { "clue", "clue" },
  supply = 1,
})

card("scrawled-note", "Scrawled Note", "Draw a mission card.", {
  entries = { { can = verbs.has_mission, run = verbs.mission } },
  symbols = { "stars", "heal" },
  supply = 2,
})

-- Those that are added later. Crimson Dawn is the price of leaving corpses behind.

card("crimson-dawn", "Crimson Dawn", "A Crimson Head appears.", {
  entries = { { spawn = "crimson-head" } },
  symbols = { "wound" },
  supply = 4,
  rare = true,
})

card("on-the-prowl", "On the Prowl", "A Hunter appears.", {
  entries = { { spawn = "hunter" } },
  symbols = { "clue", "wound", "wound" },
  supply = 2,
  rare = true,
})

card("the-pack", "The Pack", "Two Cerberus appear.", {
  entries = { { spawn = "cerberus", count = 2 } },
  symbols = { "clue", "wound" },
  supply = 2,
  rare = true,
})
