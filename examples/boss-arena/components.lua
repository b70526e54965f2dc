-- What is in the box.

kind "figure" { unique = true, fields = { health = "integer", speed = 3 }, defaults = { size = 1 } }
kind "boss" { is = "figure" }
kind "hero" {
  is = "figure",
  fields = {
    actions = 0,
    dice = { "integer", doc = "How many dice a strike rolls." },
    range = { "integer", doc = "How many steps away a strike lands." },
  },
}
kind "obstacle" { anonymous = true, defaults = { size = 1 } }

extend.kind "scenario" {
  fields = {
    starts = { "cell[]", doc = "A square for each seat." },
    rounds = { "integer", doc = "How long the furnace holds." },
  },
}
extend.kind "game" { fields = { round = 0 } }
extend.kind "cell" { defaults = { capacity = 1 } }

boss "bull" {
  name = "Bull",
  symbol = "B",
  ink = "red",
  health = 30,
  speed = 2,
  footprint = "XX/XX",
  facing = "north",
  icon = "brute",
}

hero "lancer" {
  name = "Lancer",
  text = "Iron boots: slag costs you no more than bare floor.",
  icon = "spear",
  ink = "blue",
  health = 7,
  dice = 3,
  range = 1,
  modify "step_cost" { of = "self", max = 1 },
}

hero "slinger" {
  name = "Slinger",
  text = "Tumble: you may run through the Bull's squares, but not stop there.",
  icon = "bow",
  ink = "green",
  health = 6,
  dice = 2,
  range = 3,
  modify "can_pass" {
    of = "self",
    when = function(_, _, other)
      return other:is "boss"
    end,
    set = true,
  },
}

obstacle "pillar" { name = "Pillar", text = "Blocks steps and sight.", symbol = "O", ink = "grey", icon = "pillar" }

cell "slag" { name = "Slag", move_cost = 2, symbol = "~", ink = "yellow", icon = "fire" }

die "strike-die" { faces = { {}, { "spark" }, { "hit" }, { "hit" }, { "hit", "spark" }, { "hit", "hit" } } }

pile "behaviours" { name = "behaviour deck", face_down = true, discards = "spent" }
pile "spent" { name = "spent behaviours" }
