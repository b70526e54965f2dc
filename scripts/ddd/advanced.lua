-- The room icons of the advanced rules. They are put in the house only with the option `advanced-rooms`.
local ask = require "questions"
local dice = require "dice"

feature "defense-room" {
  name = "Defense room",
  text = "Defense rolls here have 4 dice.",
  symbol = "Df",
  icon = "shield",
  ink = "grey",
  advanced = true,
  modify "defense_dice" { of = "holder", set = 4 },
}

feature "gas-leak" {
  name = "Gas leak",
  text = "When the fire token arrives, two tiles beside this one gain a burn marker.",
  symbol = "Gs",
  icon = "fuel",
  ink = "grey",
  advanced = true,
  before "fire_arrives" {
    when = function(self, e)
      return e.tile == self.tile
    end,
    run = function(_, e)
      say "The gas ignites."
      local left = list.filter(e.tile:neighbours(), function(tile)
        return can.burn { tile = tile }
      end)
      for wanted = 2, 1, -1 do
        local tile = #left <= wanted and left[1] or ask.tile({ question = "gas" }, "What catches fire?", left, "burn")
        if tile then
          left = list.without(left, tile)
          emit.burn { tile = tile }
        end
      end
    end,
  },
}

feature "lurking-creature" {
  name = "Lurking creature",
  text = "While no creature is about, entering rolls a die for each survivor here. A failure brings one.",
  symbol = "Lk",
  icon = "eye",
  ink = "grey",
  advanced = true,
  after "enter" {
    who = "survivor",
    room = "holder",
    when = function()
      return can.creature_appears {}
    end,
    run = function(_, e)
      if list.has(dice.survivors(#e.room:contents "survivor", "lurking-creature"), "failure") then
        emit.creature_appears {}
      end
    end,
  },
}
