mission "one-off" {
  copies = 0,
  draws = 1,
  run = function(self)
    destroy(self)
  end,
}

mission "short-trip" {
  copies = 0,
  recycles = true,
  run = function(self)
    self:close()
  end,
}

effect "old-wound" {
  before "mission_wound" {
    first = true,
    run = function(_, e)
      emit.mission_wound { mission = e.mission, agent = e.agent }
    end,
  },
}

effect "quick-hands" { modify "use_cost" { add = -2 } }

mission "vigil" { copies = 0, long = true }
