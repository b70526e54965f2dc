-- This title's 56 tension cards: 30 green, 12 amber, 6 red, and 8 special ones that scenarios add.
-- The copies of each, the symbols in the effect boxes and the bands of the danger texts are guesses.
local answers = require "bots/answers"
local reactions = require "resident-evil/reactions"
local routes = require "resident-evil/routes"
local standing = require("resident-evil/characters").standing
local worse = require "resident-evil/escalation"

extend.tension "all-clear" { supply = 14 }

for _, mark in ipairs { "hand", "fang", "claw", "skull" } do
  tension("all-clear-" .. mark) { like = "all-clear", marks = { mark }, supply = 4, stand_in = { "marks" } }
end

-- Amber.

tension "lurching-gait" {
  name = "Lurching Gait",
  colour = "amber",
  supply = 2,
  text = "Enemies move 1 square further in the next player's turn. Bands 2 and 3: it lasts a round.",
  marks = { "hand" },
  stand_in = { "marks", "escalates" },
  lasts = "next turn",
  escalates = { [2] = worse.for_a_round, [3] = worse.for_a_round },
  modify "movement" { add = 1 },
}

tension "cornered" {
  name = "Cornered",
  colour = "amber",
  supply = 2,
  text = "For a round, this character rolls one die fewer to evade, but at least one.",
  stand_in = { "text" },
  lasts = "own next turn",
  lies_on = "drawer",
  modify "evade" { of = "holder", add = -1, min = 1 },
}

tension "fallen-citizen" {
  name = "Fallen Citizen",
  colour = "amber",
  supply = 2,
  text = "A corpse lies in this character's square. Band 3: it gets up at once.",
  marks = { "fang" },
  stand_in = true,
  can = function(_, character)
    return can.leave_corpse { at = character.cell }
  end,
  run = function(_, character)
    emit.leave_corpse { at = character.cell }
  end,
  escalates = {
    [3] = function(_, character)
      local corpse = character.at:has "corpse"
      if corpse then
        emit.rise { corpse = corpse }
      end
    end,
  },
}

tension "choking-smoke" {
  name = "Choking Smoke",
  colour = "amber",
  supply = 2,
  text = "For a round, a character who begins their turn on this tile has 1 action fewer.",
  marks = { "claw" },
  stand_in = true,
  lasts = "own next turn",
  lies_on = "tile",
  modify "actions" {
    when = function(self, character)
      return character.tile == self.tile
    end,
    add = -1,
  },
}

tension "cry-for-help" {
  name = "Cry for Help",
  colour = "amber",
  supply = 2,
  text = "Choose: answer it, and a Zombie appears on this tile, or the danger level rises by 1.",
  stand_in = true,
  run = function(_, character)
    local prompt = "Answer the cry, and face a Zombie? If not, the danger level rises."
    local goes = can.spawn { enemy = "zombie", near = character }
      and confirm(character, prompt, { hint = answers.ANSWER_THE_CRY })
    if goes then
      emit.spawn { enemy = "zombie", near = character }
    else
      emit.danger { amount = 1 }
    end
  end,
}

tension "car-alarm" {
  name = "Car Alarm",
  colour = "amber",
  supply = 2,
  text = "Every enemy on this and linked tiles makes a move reaction.",
  marks = { "skull" },
  stand_in = true,
  can = function(_, character)
    return #character:stirs() > 0
  end,
  run = function(_, character)
    reactions.approach_all(character:stirs())
  end,
}

-- Red.

extend.kind "tension" { fields = { spawned = { "enemy?", doc = "What it has just brought onto the board." } } }

tension "death-rattle" {
  name = "Death Rattle",
  colour = "red",
  supply = 2,
  text = "A Zombie appears in this character's square. Band 3: it makes a basic attack at once.",
  stand_in = { "marks", "escalates" },
  can = function(_, character)
    return can.spawn { enemy = "zombie", at = character.cell }
  end,
  run = function(self, character)
    self.spawned = emit.spawn({ enemy = "zombie", at = character.cell }).spawned[1]
  end,
  escalates = {
    [3] = function(self, character)
      if self.spawned and list.has(self.spawned:victims(), character) then
        emit.enemy_attack { enemy = self.spawned, target = character }
      end
    end,
  },
}

ambush "broken-windows" {
  name = "Broken Windows",
  colour = "red",
  supply = 2,
  text = "Two Zombies appear on this tile. Band 2: so does a third. Band 3: so does a Diseased Zombie.",
  marks = { "hand" },
  stand_in = true,
  brings = "zombie",
  count = 2,
  escalates = { [2] = worse.also "zombie", [3] = worse.also "diseased-zombie" },
}

ambush "stray-dog" {
  name = "Stray Dog",
  colour = "red",
  supply = 2,
  text = "A Zombie Dog appears on this tile. Band 3: so does another.",
  stand_in = true,
  brings = "zombie-dog",
  escalates = { [3] = worse.also "zombie-dog" },
}

-- Special cards.

tension "gas-leak" {
  name = "Gas Leak",
  colour = "amber",
  supply = 2,
  rare = true,
  text = "A fire breaks out in this character's square.",
  stand_in = true,
  can = function(_, character)
    return can.ignite { at = character.cell }
  end,
  run = function(_, character)
    emit.ignite { at = character.cell }
  end,
}

ambush "stench-of-rot" {
  name = "Stench of Rot",
  colour = "amber",
  supply = 2,
  rare = true,
  text = "A Diseased Zombie appears on this tile.",
  stand_in = true,
  brings = "diseased-zombie",
}

ambush "skittering" {
  name = "Skittering",
  colour = "red",
  supply = 2,
  rare = true,
  text = "A Drain Deimos appears on this tile.",
  stand_in = true,
  brings = "drain-deimos",
}

tension "heavy-footsteps" {
  name = "Heavy Footsteps",
  colour = "red",
  supply = 2,
  rare = true,
  text = "Nemesis moves 2 towards the closest character. If he is not on the board, he appears on this tile.",
  marks = { "skull" },
  stand_in = true,
  can = function(_, character)
    local nemesis = all("nemesis")[1]
    if nemesis then
      return #routes.closest(nemesis, standing(), value.way(nemesis)) > 0
    end
    return can.spawn { enemy = "nemesis", near = character }
  end,
  run = function(_, character)
    local nemesis = all("nemesis")[1]
    if nemesis then
      emit.approach { enemy = nemesis, squares = 2 }
    else
      emit.spawn { enemy = "nemesis", near = character }
    end
  end,
}
