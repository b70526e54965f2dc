-- Wounds, the Keeper's quarry, and the fall of a hero.

event "wound" {
  fields = { target = "hero", amount = "integer", source = "card" },
  can = function(e)
    return e.amount > 0, "it is harmless"
  end,
  resolve = function(e)
    local keeper = find "keeper"
    if keeper.quarry == e.target then
      say("The {} was the Keeper's quarry!", e.target)
      e.amount = e.amount + 1
      keeper.quarry = nil
      disclose(keeper, nil, "quarry")
    end
    e.target.health = math.max(0, e.target.health - e.amount)
    say("The {} loses {} health.", e.target, e.amount)
    if e.target.health == 0 then
      finish("lost", text("The {} has fallen.", e.target), { "dark" })
    end
  end,
}
