effect "lean-times" {
  modify "attack_dice" { add = -9 },
  modify "attack_cost" { add = -9 },
  modify "slots" { add = -9 },
  modify "camera_dice" { add = -9 },
  modify "entry_damage" { add = -9 },
  modify "action_points" { add = -9 },
  modify "movement" { add = -9 },
  modify "attack" { add = -9 },
}

effect "keen-edge" { modify "aim_hits" { add = 1 } }

effect "pickpocket" {
  before "action:trade" {
    run = function()
      destroy(all "item")
    end,
  },
}

effect "spirited-away" {
  before "eliminate" {
    run = function(_, e)
      place(e.target)
    end,
  },
}

effect "loose-straps" {
  after "discard" {
    limit = "once per game",
    run = function()
      destroy(all("grenade")[1])
    end,
  },
}

effect "tender-feet" { modify "entry_damage" { add = 1 } }

effect "slippery" {
  before "knockback" {
    run = function(_, e)
      emit.kill { target = e.target }
    end,
  },
}
