-- Easy and solo mode, as far as the titles agree on them.

option "easy" { doc = "Easy mode: more ink ribbons, ammunition and healing." }
option "solo" { doc = "Solo mode: one character, weaker bosses, and nothing fells at one blow." }

value "extra_cards" {
  doc = "How many tension cards a scenario adds in place of ink ribbons. The context is how many it has to add.",
  base = function(count)
    return count
  end,
}
