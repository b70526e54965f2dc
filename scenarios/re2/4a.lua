-- Special rule: the gate that takes two to lift.
local standing = require("resident-evil/characters").standing
local KENNELS = { "rabid-chase", "feeding-frenzy", "shattered-glass" }

token "winch" { name = "Winch", symbol = "w", icon = "gear", ink = "yellow", stand_in = true }

---@param winch token
---@return boolean
local function is_unmanned(winch)
  return #standing(winch.at:contents "character") == 0
end

effect "lowered-gate" {
  name = "Lowered gate",
  icon = "barrier",
  text = "Nobody can open it. It lifts for good once a character stands at each winch, and that wakes the kennels.",
  stand_in = true,
  forbid "door" { door = "holder", reason = "the gate is lifted by the two winches" },
  after "move" {
    who = "character",
    when = function()
      return not list.find(all "winch", is_unmanned)
    end,
    run = function(self)
      local gate = self.at
      say "The winches shriek, and the dogs answer."
      destroy(self)
      emit.door { door = gate, open = true }
      emit.add_tension { cards = KENNELS }
    end,
  },
  modify "destination" {
    set = function(_, character)
      return { all("winch")[list.index(party(), character) % 2 + 1].cell }
    end,
  },
}

rule "manhole-gate" {
  after "set_up" {
    run = function()
      apply("lowered-gate", edges(game.scenario.leave_by, "door")[1])
    end,
  },
}
