-- When a bot flips an item that is better kept for the right moment.

extend.hook "lens-makers-glasses/before-attack" {
  hint = function(_, e)
    return value.hit_worth(e.target, 2 * e.amount) - value.hit_worth(e.target, e.amount) - 1
  end,
}

extend.hook "kjaros-band/before-attack" {
  hint = function(_, e)
    return value.hit_worth(e.target, e.amount + 4) - value.hit_worth(e.target, e.amount) - 1
  end,
}

extend.hook "sticky-bomb/after-attack" {
  hint = function(self, e)
    return value.hit_worth(e.target, value.damage(self.at))
  end,
}

extend.hook "tougher-times/before-damage" {
  hint = function(_, e)
    return e.amount - e.target.armor
  end,
}

extend.hook "guardian-sprite/after-damage" {
  hint = function(_, e)
    return value.max_health(e.target) - e.target.health - 1
  end,
}

extend.hook "storm-anchor/before-weather" {
  hint = function(_, e)
    return e.amount - 1
  end,
}
