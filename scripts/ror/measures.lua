-- What a simulation reports.

measure "rounds" {}
measure "damage-taken" { doc = "Health that survivors lost, and where." }
measure "deaths" { doc = "Survivors who died, and where." }
measure "monsters-killed" {}
measure "objectives" { doc = "Objectives completed, and where." }
measure "level-ups" {}
measure "gold-gained" {}
measure "items-gained" {}
measure "weather-events" {}
measure "bosses-met" { doc = "How often a teleporter was charged." }
measure "stages-won" { doc = "How far a run got." }

measure "boss-health-left" {
  doc = "How near a lost boss fight came.",
  value = function()
    return list.sum(all "boss", function(boss)
      return boss:health_left()
    end)
  end,
}
