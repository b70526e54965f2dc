-- The danger level. A title has one if it gives `danger_limit` a value.

extend.kind "game" { fields = { danger = { "integer", default = 0, doc = "The danger level." } } }

value "danger_limit" { doc = "The last space of the danger track, or 0 if there is no track.", base = 0 }
value "danger_bands" { doc = "The levels at which the second and each later band begin.", base = {} }

value "band_word" { doc = "What the title's book calls a band.", base = "band" }

value "danger_band" {
  doc = "The band that the danger level is in, from 1.",
  base = function()
    return 1 + #list.filter(value.danger_bands(game), function(first)
      return game.danger >= first
    end)
  end,
}

value "bands_stack" { doc = "Whether the text for a lower band counts in the higher ones too.", base = false }

value "band_counts" {
  doc = "Whether a tension card's text for the band given as the context is resolved. Tutorials have none.",
  base = function(_, band)
    local now = value.danger_band(game)
    return (band == now or band < now and value.bands_stack(game)) and not game.scenario.tutorial
  end,
}

extend.kind "tension" {
  fields = {
    escalates = { "table", default = {}, doc = "For a danger band, a further function like `run`: `{ [3] = ... }`." },
  },
}

event "escalate" {
  doc = "A tension card's text for one danger band is resolved, after its ordinary text.",
  fields = { card = "tension", who = "character", band = "integer" },
  can = function(e)
    return value.band_counts(e.card, e.band)
  end,
  resolve = function(e)
    say("Danger {} {} makes it worse.", value.band_word(game), e.band)
    e.card.escalates[e.band](e.card, e.who)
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

-- Texts for a card's `escalates`.
local worse = {}

---The card lasts a round.
---@param card tension
---@param character character
function worse.for_a_round(card, character)
  set_duration(card, "own next turn", character)
end

---One more enemy appears on the drawer's tile.
---@param id string
---@return fun(card: tension, character: character)
function worse.also(id)
  return function(_, character)
    emit.spawn { enemy = id, near = character }
  end
end

return worse
