-- Three heroes take turns. The other files add what their .test files need.

extend.kind "game" { fields = { gold = 0 } }
kind "figure" { fields = { health = 2, power = 2, wounds = 0, down = false } }
kind "hero" { is = "figure", unique = true, fields = { mana = 0 } }
kind "beast" { is = "figure" }
kind "charm" {}
kind "card" { anonymous = true }

hero "ann" { name = "Ann" }
hero "bob" { name = "Bob" }
hero "cat" { name = "Cat" }
beast "wolf" { name = "Wolf" }
pile "spent" {}

value "health" {}
value "power" {}

option "ordered" { doc = "The active hero orders the hooks on `ping`." }
option "muster" { type = one_of("all", "standing", "singly"), default = "all", doc = "How a round lists its actors." }

ruleset "duel" {
  seats = "hero",
  party = { "ann", "bob", "cat" },
  orders_hooks = function(_, event)
    return game.ordered and event == "ping" and active()
  end,
}

local function standing()
  return list.filter(party(), function(member)
    return not member.down
  end)
end

extend.kind "game" { fields = { rounds = 0 } }

phase "game" {
  run = function()
    for _, member in ipairs(party()) do
      place(member, find "a1")
    end
  end,
  parts = { "round" },
}
phase "round" {
  repeats = true,
  run = function()
    game.rounds = game.rounds + 1
  end,
  parts = { "turn" },
}
phase "turn" {
  each = function()
    local singly = { party()[(game.rounds - 1) % #party() + 1] }
    return game.muster == "singly" and singly or game.muster == "standing" and standing() or party()
  end,
  actions = true,
}
phase "finale" { repeats = true, parts = { "stand" } }
phase "stand" { each = party, actions = true }

action "rest" {
  run = function()
    end_phase(during "turn" and "turn" or "stand")
  end,
}

event "ping" { doc = "Does nothing." }

event "harm" {
  fields = { target = "figure", amount = 1 },
  can = function(e)
    return e.target.in_play and not dying(e.target)
  end,
  resolve = function(e)
    e.target.wounds = e.target.wounds + e.amount
    if e.target.wounds >= value.health(e.target) then
      emit.die { target = e.target }
    end
  end,
}

event "die" {
  fields = { target = "figure" },
  death_of = "target",
  resolve = function(e)
    say("{} dies.", e.target)
    destroy(e.target)
  end,
}
