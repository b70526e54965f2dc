-- Special rule: the fire spreads, and is the scenario's clock.

rule "inferno" {
  after "end of round" {
    run = function()
      local fuel = {}
      for _, fire in ipairs(all "fire") do
        fuel = list.join(fuel, adjacent(fire))
      end
      fuel = list.filter(fuel, function(cell)
        return value.takes_spawn(cell, "fire")
      end)
      if #all "fire" >= definition("fire").supply then
        emit.scenario_over { won = false, reason = "The roof has fallen in." }
      elseif #fuel > 0 then
        emit.ignite { at = random(fuel) }
      end
    end,
  },
}
