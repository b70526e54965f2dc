-- The treasure deck. A card's hooks and modifiers count while a hero holds it.

treasure "sword" {
  name = "Sword",
  text = "Add 1 to your attack rolls.",
  icon = "sword",
  copies = 2,
  modify "might" { of = "holder", add = 1 },
}

treasure "shield" {
  name = "Shield",
  text = "Once a round, take no damage from a bite.",
  icon = "shield",
  copies = 1,
  instead "damage" {
    target = "holder",
    limit = "once per round",
    when = function(_, e)
      return e.amount > 0
    end,
  },
}
