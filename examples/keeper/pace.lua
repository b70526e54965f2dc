-- The heroes choose their paces in secret, and that settles their order of play.

local PACES = {
  { value = "rush", id = "rush", label = "Rush: go first, and find 1 more gold" },
  { value = "guard", id = "guard", label = "Guard: go second, and add 2 in a fight" },
  { value = "sneak", id = "sneak", label = "Sneak: go last, and look at a face-down card" },
}

phase "pace" {
  run = function()
    local paces = choose_secretly(party(), "At what pace?", PACES)
    for _, hero in ipairs(party()) do
      hero.pace = paces[hero]
      hero.jostled = list.count(party(), function(other)
        return paces[other] == paces[hero]
      end) > 1
      say(hero.jostled and "The {} chose {}, and is jostled." or "The {} chose {}.", hero, hero.pace)
    end
  end,
}
