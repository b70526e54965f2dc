-- For sequencer.test.

step "remark" {
  run = function(word)
    game:note(word)
  end,
}

phase "interlude" {
  run = function(actor)
    game:note("interlude:" .. actor)
  end,
}

phase "melee" { repeats = true, actions = true, team = party, points = "energy" }

---A hook's `run` that ends the turn.
local function end_turn()
  end_phase "turn"
end

charm "curfew-before" { before "ping" { run = end_turn } }
charm "curfew-instead" { instead "ping" { run = end_turn } }
charm "curfew-after" { after "ping" { run = end_turn } }
charm "curfew-start" { after "start of turn" { actor = "holder", run = end_turn } }
charm "curfew-end" { after "end of turn" { actor = "holder", run = end_turn } }

charm "trapdoor" {
  after "ping" {
    run = function()
      abort_phase "turn"
    end,
  },
}
charm "crown" {
  after "ping" {
    run = function()
      finish("won", "The crown is found.")
    end,
  },
}
charm "clock" {
  after "end of turn" {
    run = function(_, e)
      game:note("end:" .. e.actor)
    end,
  },
}
charm "planner" {
  after "ping" {
    run = function()
      later("remark", "first")
      later("remark", "second")
    end,
  },
}
