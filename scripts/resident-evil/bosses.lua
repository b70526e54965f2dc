-- Bosses.

kind "boss" { is = "enemy", defaults = { size = 4, threat = 0, supply = 1, attack = { range = 0 } } }

value "boss_health" {
  doc = "What a boss's dial starts on.",
  base = function(boss)
    return boss.hit_points
  end,
  min = 1,
}
