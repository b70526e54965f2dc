-- What the greedy bot makes of special zombies. It needs little: it asks the rules what its attacks could hit.

rule "special-zombie-advice" {
  -- Once its bodyguards are down, a special zombie goes before it can lead another horde.
  modify "preference" {
    when = function(_, option, about)
      return about.question == "hit-target" and option:is "walker" and option.special
    end,
    add = 0.4,
  },
}
