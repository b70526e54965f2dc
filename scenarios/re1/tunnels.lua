-- Special rule: the boulder.
local standing = require("resident-evil/characters").standing

trigger "boulder-plate" {
  name = "Pressure plate",
  text = "The boulder kills every enemy on this tile. Each character on it needs a middle evade, or takes 2.",
  symbol = "*",
  icon = "warning",
  ink = "magenta",
  stand_in = true,
  run = function(self, character)
    say "The plate sinks, and a boulder comes down the tunnel."
    at_once(function()
      for _, enemy in ipairs(character.tile:all "enemy") do
        emit.kill { target = enemy, source = self }
      end
      for _, other in ipairs(standing(character.tile:all "character")) do
        if not emit.evade({ who = other, need = "middle" }).passed then
          emit.damage { target = other, amount = 2, source = self }
        end
      end
    end)
  end,
}
