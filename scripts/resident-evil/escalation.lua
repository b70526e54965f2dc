-- A tension card's further text for the higher bands of the danger level.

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

-- Texts for a card's `escalates`.
local worse = {}

---The card lasts a round.
---@param card tension
---@param character character
function worse.for_a_round(card, character)
  if not card.gone then
    set_duration(card, "own next turn", character)
  end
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
