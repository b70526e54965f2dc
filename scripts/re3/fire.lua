-- Fire: it blocks sight, burns what enters it, and turns enemies aside.

kind "flames" { is = "token", fields = { supply = { "integer", doc = "How many the box has." } } }

flames "fire" {
  name = "Fire",
  text = "No sight passes through it. Whoever enters or acts in it takes 1 on the encounter die's symbol, 2 or 3.",
  symbol = "*",
  icon = "fire",
  ink = "red",
  supply = 18,
}

value "burns_on" { doc = "The faces of the encounter die on which fire harms a figure.", base = { "symbol", 2, 3 } }

value "minds_fire" {
  doc = "Whether fire stops a figure's sight and move reactions. The context is the attack that it looks to make.",
  base = true,
}

extend.value "sight_blockers" {
  base = function(figure, attack)
    local fires = all "fire"
    return #fires > 0 and value.minds_fire(figure, attack) and fires
  end,
}

extend.value "way" {
  base = function(enemy)
    local burning = list.map(value.minds_fire(enemy) and all "fire" or {}, function(fire)
      return fire.cell
    end)
    return { mover = enemy, avoid = burning }
  end,
}

event "burn" {
  doc = "The encounter die is rolled for a figure in a burning square.",
  fields = { who = "figure" },
  can = function(e)
    return e.who.cell ~= nil and e.who.cell:has "fire" ~= nil, "{} is not in a fire", e.who
  end,
  resolve = function(e)
    local fire = e.who.cell and e.who.cell:has "fire"
    if not fire then
      e.cancelled = true
      return
    end
    if list.has(value.burns_on(e.who), roll("encounter", e.who, "fire")) then
      emit.damage { target = e.who, amount = 1, source = fire, fire = true }
    else
      say("The fire does {} no harm.", e.who)
    end
  end,
}

event "ignite" {
  doc = "A fire breaks out on a square, or beside it if that holds an item or burns already.",
  fields = { at = "cell" },
  can = function()
    return #all "fire" < definition("fire").supply, "no fire token is left"
  end,
  resolve = function(e)
    local cell = e.at:room_for "fire"
    if cell then
      create("fire", cell)
      say("A fire breaks out at {}.", cell)
    end
  end,
}

rule "flames" {
  -- An assault is neither a move nor a push.
  after "move" {
    name = "Entering fire",
    who = "figure",
    priority = "just-ahead",
    when = function(_, e)
      return e.to:has "fire" and e.how ~= "assault"
    end,
    run = function(_, e)
      emit.burn { who = e.who }
    end,
  },

  -- A boss that a card sets down in a square, as From Below does, has not moved there.
  after "shove" {
    name = "Forcing a way into fire",
    when = function(_, e)
      return e.to:has "fire" and current "boss_move"
    end,
    run = function(_, e)
      emit.burn { who = e.boss }
    end,
  },

  -- A step has had its roll already, and walking out of a fire needs none.
  after "action" {
    name = "Acting in fire",
    when = function(_, e)
      return e.actor.at:has "fire" and e.cost > 0 and e.action ~= "move" and e.action ~= "stairs"
    end,
    run = function(_, e)
      emit.burn { who = e.actor }
    end,
  },

  modify "takes_spawn" {
    name = "Not in the fire",
    when = function(_, cell, id)
      return cell:has "fire" and (id == "fire" or list.has(definitions "enemy", id))
        or id == "fire" and cell:has "item_token"
    end,
    set = false,
  },
}
