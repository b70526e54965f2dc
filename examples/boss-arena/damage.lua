-- Armour, damage, and winning or losing by it.

value "armour" {
  doc = "How many hits a boss ignores from this hero.",
  -- A square on the line between two arcs is in both, and the hero has the benefit.
  base = function(boss, hero)
    if in_arc(boss, hero, "back") then
      return 0
    elseif in_arc(boss, hero, "left") or in_arc(boss, hero, "right") then
      return 1
    end
    return 2
  end,
  min = 0,
}

event "damage" {
  doc = "A figure loses health. The first to run out ends the game.",
  fields = { target = "figure", amount = 1, by = "figure?" },
  resolve = function(e)
    e.target.health = math.max(0, e.target.health - e.amount)
    say("{} takes {} damage.", e.target, e.amount)
    if e.target.health > 0 then
      return
    end
    if e.target:is "boss" then
      finish("won", "The Bull cracks open and goes cold.")
    else
      finish("lost", text("{} has fallen.", e.target))
    end
  end,
}
