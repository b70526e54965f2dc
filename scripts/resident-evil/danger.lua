-- The danger level. A title has one if it gives `danger_limit` a value.

extend.kind "game" { fields = { danger = { "integer", default = 0, doc = "The danger level." } } }

value "danger_limit" { doc = "The last space of the danger track, or 0 if there is no track.", base = 0 }
value "danger_bands" { doc = "The levels at which the second and each later band begin.", base = {} }

value "band_word" { doc = "What the title's book calls a band.", base = "band" }

value "danger_band" {
  doc = "The band that the danger level is in, from 1.",
  base = function()
    return 1 + list.count(value.danger_bands(game), function(first)
      return game.danger >= first
    end)
  end,
}

local function lose_if_overrun()
  local limit = value.danger_limit(game)
  if game.campaign and limit > 0 and game.danger >= limit then
    finish("lost", "The danger level has reached its end.")
  end
end

event "danger" {
  doc = "The danger level rises, or falls if `amount` is negative. It stays on its track.",
  fields = { amount = "integer" },
  can = function()
    return value.danger_limit(game) > 0, "this game has no danger level"
  end,
  resolve = function(e)
    local limit = value.danger_limit(game)
    local old = game.danger
    game.danger = math.max(0, math.min(limit, old + e.amount))
    say(
      "The danger level {}: {}/{}.",
      game.danger == old and "stays" or e.amount > 0 and "rises" or "falls",
      game.danger,
      limit
    )
    if not during "scenario" then
      lose_if_overrun()
    elseif game.campaign and game.danger == limit then
      say "Unless it falls before this scenario ends, the campaign is lost."
    end
  end,
}

rule "danger" { before "scenario_over" { name = "Overrun", run = lose_if_overrun } }
