-- A rule set with nothing to do but wait, on boards of every style.

kind "walker" { unique = true, fields = { notes = 0 }, defaults = { size = 1 } }
kind "marker" { anonymous = true }

walker "ann" { name = "Ann" }
walker "bob" { name = "Bob" }
marker "crate" { name = "Crate", symbol = "c" }
marker "giant" { name = "Giant", symbol = "G" }

cell "spring" {
  name = "Spring",
  after "move" {
    to = "self",
    run = function(_, e)
      e.who.notes = e.who.notes + 1
    end,
  },
}

tile "crossing" { rooms = { { north = "arch", east = "arch", south = "arch", west = "arch" } } }
tile "bend" { rooms = { { is = "spring", north = "arch", east = "door" } } }
tile "pantry" {
  rooms = {
    { name = "Passage", half = "north", west = "arch", east = "arch", south = "door" },
    { name = "Pantry", half = "south", north = "door" },
  },
}
tile "overlap" { rooms = { { half = "north", west = "arch" }, { half = "south", west = "arch" } } }

option "badges" { type = "string[]", default = {}, kept = true }
option "best" { default = 0, kept = true }

ruleset "boards" { seats = "walker", party = { "ann", "bob" } }
phase "game" { actions = true, team = party }

action "wait" {
  run = function(actor)
    actor.notes = actor.notes + 10
  end,
}

action "give-up" {
  shared = true,
  run = function()
    finish "lost"
  end,
}
