-- What a simulation reports.

measure "damage-taken" { doc = "Health that characters lost, and on which squares." }
measure "enemies-killed" {}

measure "ammunition-left" {
  doc = "In the weapons that characters hold at the end.",
  value = function()
    return list.sum(all "weapon", function(weapon)
      return weapon.ammo or 0
    end)
  end,
}
