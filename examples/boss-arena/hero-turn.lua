-- A hero's turn: two actions, which may be the same.

action "run" {
  label = "Run to {}",
  args = {
    pick("cell", function(hero)
      return list.without(reach(hero, hero.speed, { mover = hero }), hero.cell)
    end),
  },
  run = function(hero, cell)
    walk(hero, path(hero, cell, { mover = hero }) or {})
  end,
}

action "strike" {
  label = "Strike the Bull",
  when = function(hero)
    local bull = find "bull"
    if not within(hero, bull, hero.range) then
      return false, "the Bull is out of range"
    end
    return sees(hero, bull, all "pillar")
  end,
  run = function(hero)
    local bull = find "bull"
    local rolled = roll(list.times("strike-die", hero.dice), hero)
    local hits = count_symbols(rolled, "hit")
    if in_arc(bull, hero, "back") then
      -- The furnace door is at the back, so only there does a spark catch.
      hits = hits + count_symbols(rolled, "spark")
    end
    local amount = hits - value.armour(bull, hero)
    if amount > 0 then
      emit.damage { target = bull, amount = amount, by = hero }
    else
      say("The blow rings off the bronze.")
    end
  end,
}

action "wait" {
  label = "End the turn",
  cost = 0,
  fallback = true,
  run = function()
    end_phase "turn"
  end,
}
