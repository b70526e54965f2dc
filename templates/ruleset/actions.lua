-- What heroes do, and the events and values that cards can hook into.

value "might" { doc = "What a hero adds to an attack roll.", base = 0 }
value "movement" { doc = "How far a hero walks for one action.", min = 1 }

event "damage" {
  doc = "A hero is hurt.",
  fields = { target = "hero", amount = 1, source = "monster?" },
  resolve = function(e)
    -- A `before` hook may have used it up. Cancelled, it sets off no `after` hook.
    if e.amount <= 0 then
      e.cancelled = true
      return
    end
    e.target.health = e.target.health - e.amount
    say("{} takes {} damage.", e.target, e.amount)
    if e.target.health <= 0 then
      finish("lost", text("{} has fallen.", e.target))
    end
  end,
}

event "kill" {
  doc = "A monster is beaten. The last one wins the game.",
  fields = { target = "monster", by = "hero" },
  can = function(e)
    return e.target.in_play, "{} is gone", e.target
  end,
  resolve = function(e)
    -- A `before` hook may have slain it already.
    if e.target.gone then
      e.cancelled = true
      return
    end
    say("{} slays {}.", e.by, e.target)
    destroy(e.target)
    if #all "monster" == 0 then
      finish("won", "The cellar is clear.")
    end
  end,
}

action "walk" {
  args = {
    pick("cell", function(hero)
      return list.without(reach(hero, value.movement(hero)), hero.cell)
    end),
  },
  -- An action asks `can` of the events that it will raise, so that a card's `forbid` keeps it from being offered.
  can = function(hero, cell)
    local from = hero.cell
    for _, to in ipairs(path(hero, cell) or {}) do
      local allowed, why = can.move { who = hero, from = from, to = to }
      if not allowed then
        return false, why
      end
      from = to
    end
    return true
  end,
  run = function(hero, cell)
    walk(hero, path(hero, cell))
  end,
}

action "attack" {
  args = { pick "monster" },
  can = function(hero, monster)
    if monster.cell ~= hero.cell then
      return false, "{} is not here", monster
    end
    return can.kill { target = monster, by = hero }
  end,
  run = function(hero, monster)
    if roll("d6", hero) + value.might(hero) >= monster.strength then
      emit.kill { target = monster, by = hero }
    end
  end,
}

action "loot" {
  when = function(hero)
    return hero.cell:has "chest" ~= nil, "there is no chest here"
  end,
  can = function(hero)
    return can.draw { pile = find "treasures", to = hero }
  end,
  run = function(hero)
    destroy(hero.cell:has "chest")
    say("{} finds: {}.", hero, find("treasures"):draw(hero))
  end,
}

action "rest" {
  cost = 0,
  fallback = true,
  run = function()
    end_phase "turn"
  end,
}

-- The bots try options out, and go for the best score.
extend.value "score" {
  base = function()
    local function standing(hero)
      local _, steps = nearest(hero, all "monster")
      return hero.health + 3 * #hero:contents "treasure" - (steps or 0) / 2
    end
    return list.sum(party(), standing) - 10 * #all "monster"
  end,
}
