-- The objectives that stages are built from. A stage gives each copy a name, and may add a danger or a weather icon.
local items = require "items"

location "escape-pod" { name = "Escape Pod", completed = true, stand_in = { "capacity" }, icon = "rocket" }

location "clearing" {
  text = "Have no monster here: gain 1 gold.",
  icon = "tree",
  stand_in = true,
  met = function(self)
    return self:is_clear()
  end,
  bonus = function(_, survivor)
    emit.gain_gold { who = survivor }
  end,
}

location "hunting-ground" {
  text = "Kill a monster this turn: gain 1 gold.",
  icon = "target",
  stand_in = true,
  met = function(_, survivor)
    return survivor.kills > 0
  end,
  bonus = function(_, survivor)
    emit.gain_gold { who = survivor }
  end,
}

location "meeting-point" {
  text = "Be here with a survivor or drone: gain 1 armor.",
  icon = "crowd",
  stand_in = true,
  met = function(_, survivor)
    return survivor:supported()
  end,
  bonus = function(_, survivor)
    emit.gain_armor { target = survivor }
  end,
}

location "lookout" {
  text = "Interact, with no monster here.",
  icon = "eye",
  interact = true,
  stand_in = true,
  met = function(self)
    return self:is_clear()
  end,
}

location "cache" {
  text = "Interact and pay 1 gold: gain a Common item.",
  icon = "box",
  interact = true,
  price = { gold = 1 },
  stand_in = true,
  bonus = function(_, survivor)
    items.offer(survivor, "common")
  end,
}

location "altar" {
  text = "Interact and pay 1 health: gain 2 gold.",
  icon = "blood",
  interact = true,
  price = { health = 1 },
  stand_in = true,
  bonus = function(_, survivor)
    emit.gain_gold { who = survivor, amount = 2 }
  end,
}

location "camp" {
  text = "Interact and discard a card: heal 2.",
  icon = "house",
  interact = true,
  price = { cards = 1 },
  stand_in = true,
  bonus = function(self, survivor)
    emit.heal { target = survivor, amount = 2, source = self }
  end,
}
