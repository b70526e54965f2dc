-- Cards that remove themselves from the game, and hooks that fell a figure in the middle of something.

---@param self entity
local function vanish(self)
  destroy(self)
end

tension "once" { colour = "red", copies = 0, run = vanish }

tension "fading" { colour = "red", copies = 0, lasts = "this turn", before "expire" { entity = "self", run = vanish } }

tension "fleeting" {
  colour = "red",
  copies = 0,
  lasts = "next turn",
  run = vanish,
  escalates = { require("resident-evil/escalation").for_a_round },
}

effect "censor" { before "tension_card" {
  run = function(_, e)
    destroy(e.card)
  end,
} }

recovery "rare-tonic" { copies = 0, heals = 1, treat = vanish }
item "keepsake" { copies = 0, before "discard" { item = "self", run = vanish } }

effect "tripwire" {
  before "enemy_attack" {
    run = function(_, e)
      emit.damage { target = e.enemy, amount = 1 }
    end,
  },
}
effect "first-strike" {
  before "attack" {
    run = function(_, e)
      emit.damage { target = e.target, amount = 1 }
    end,
  },
}
effect "bleeding" {
  before "action" {
    actor = "holder",
    run = function(self)
      emit.damage { target = self.at, amount = 1 }
    end,
  },
}
