-- This title's 57 tension cards: 32 green, 13 amber, 6 red, and 6 that scenarios add.
-- The book shows All Clear, Fevered Assault and No Escape. The copies, the symbols and the tiers of texts are guesses.
local corpses = require "resident-evil/corpses"
local doors = require "resident-evil/doors"
local verbs = require "cards/verbs"
local worse = require "resident-evil/escalation"

extend.tension "all-clear" { supply = 16 }

for mark, supply in pairs { hand = 6, fang = 4, claw = 4, skull = 2 } do
  tension("all-clear-" .. mark) { like = "all-clear", marks = { mark }, supply = supply, stand_in = { "marks" } }
end

-- Amber.

tension "fevered-assault" {
  name = "Fevered Assault",
  colour = "amber",
  supply = 2,
  text = "Enemies move 1 square further in the next player's turn. Tier 2: it lasts a round.",
  marks = { "hand" },
  stand_in = { "marks", "escalates" },
  lasts = "next turn",
  escalates = { [2] = worse.for_a_round },
  modify "movement" { add = 1 },
}

tension "cornered" {
  name = "Cornered",
  colour = "amber",
  supply = 2,
  text = "The next active character has 1 action fewer in that turn.",
  stand_in = { "text" },
  run = function(self, character)
    place(self, character:next())
    set_duration(self, "own next turn")
  end,
  modify "actions" { of = "holder", add = -1 },
}

tension "radio-crackle" {
  name = "Radio Crackle",
  colour = "amber",
  supply = 3,
  text = "Draw a mission card.",
  stand_in = true,
  can = verbs.has_mission,
  run = verbs.mission,
}

tension "strange-discovery" {
  name = "Strange Discovery",
  colour = "amber",
  supply = 2,
  text = "Draw a narrative card.",
  stand_in = true,
  can = verbs.has_narrative,
  run = verbs.narrative,
}

tension "shuffling-steps" {
  name = "Shuffling Steps",
  colour = "amber",
  supply = 2,
  text = "Draw an encounter card. Tier 3: draw another.",
  marks = { "fang" },
  stand_in = true,
  run = verbs.encounter,
  escalates = { [3] = verbs.encounter },
}

tension "lightning" {
  name = "Lightning",
  colour = "amber",
  supply = 2,
  text = "For a round, every evade roll on this tile needs at least middle.",
  marks = { "claw" },
  stand_in = true,
  lasts = "own next turn",
  lies_on = "tile",
  before "evade" {
    need = "low",
    when = function(self, e)
      return e.who.tile == self.tile
    end,
    run = function(_, e)
      e.need = "middle"
    end,
  },
}

-- Red.

tension "no-escape" {
  name = "No Escape",
  colour = "red",
  supply = 2,
  text = "The closest closed door that is not locked opens. The enemies on its two tiles react.",
  marks = { "hand" },
  stand_in = { "marks" },
  can = doors.can_fly_open,
  run = doors.fly_open,
}

tension "vigour-mortis" {
  name = "Vigour Mortis",
  colour = "red",
  supply = 2,
  text = "Every corpse on this tile gets up. If there is none, a Zombie appears. Tier 3: so does a Crimson Head.",
  stand_in = { "text", "escalates" },
  can = function(_, character)
    local corpse = character.tile:all("corpse")[1]
    return corpse and can.rise { corpse = corpse } or can.spawn { enemy = "zombie", near = character }
  end,
  run = function(_, character)
    local fallen = character.tile:all "corpse"
    corpses.raise(fallen)
    if #fallen == 0 then
      emit.spawn { enemy = "zombie", near = character }
    end
  end,
  escalates = { [3] = worse.also "crimson-head" },
}

ambush "through-the-window" {
  name = "Through the Window",
  colour = "red",
  supply = 2,
  text = "A Cerberus appears on this tile. Tier 2: so does a Zombie. Tier 3: so does another Cerberus.",
  marks = { "fang" },
  stand_in = true,
  brings = "cerberus",
  escalates = { [2] = worse.also "zombie", [3] = worse.also "cerberus" },
}

-- Those that scenarios add.

ambush "clicking-claws" {
  name = "Clicking Claws",
  colour = "red",
  supply = 2,
  rare = true,
  text = "A Hunter appears on this tile.",
  stand_in = true,
  brings = "hunter",
}

tension "second-death" {
  name = "Second Death",
  colour = "red",
  supply = 2,
  rare = true,
  text = "The closest corpse on this or a linked tile gets up as a Crimson Head.",
  marks = { "skull" },
  stand_in = true,
  can = function(_, character)
    return #nearest(character, all("corpse", linked(character))) > 0 and value.models_left(game, "crimson-head") > 0
  end,
  run = function(_, character)
    local squares = nearest(
      character,
      list.filter(reach(character, 99), function(cell)
        return cell:has "corpse"
      end)
    )
    local square = choose(character, "Which corpse gets up?", squares, { verb = "at" })
    destroy(square:has "corpse")
    emit.spawn { enemy = "crimson-head", at = square }
  end,
}

ambush "rattling-chains" {
  name = "Rattling Chains",
  colour = "red",
  supply = 2,
  rare = true,
  text = "Lisa Trevor appears on this tile.",
  stand_in = true,
  brings = "lisa",
}
