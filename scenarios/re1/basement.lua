-- Special rule: the gas.

token "gas-leak" {
  name = "Gas",
  text = "No weapon that takes ammunition can be used on this tile.",
  symbol = "~",
  icon = "warning",
  ink = "magenta",
  stand_in = true,
  forbid "attack" {
    name = "One spark",
    reason = "a shot would set the gas off",
    when = function(self, e)
      return e.who.tile == self.tile and e.weapon.max_ammo
    end,
  },
}

objective "gas-valve" {
  name = "Gas valve",
  text = "The hissing stops, and the air clears.",
  task = "shut the gas valve",
  stand_in = true,
  run = function()
    destroy(all "gas-leak")
  end,
}
