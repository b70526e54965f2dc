-- The city danger level, and the effect box. The track's length and its bands are guesses.

extend.value "danger_limit" { base = 20 }
extend.value "danger_bands" { base = { 7, 14 } }

option "bands-stack" { doc = "A tension card's text for a lower danger band counts in the higher ones too." }

rule "stacking-bands" { option = "bands-stack", modify "bands_stack" { set = true } }

extend.kind "game" {
  fields = {
    latest_tension = { "tension?", doc = "The tension card that was drawn last in this scenario." },
    glimpsed = { "string[]", default = {}, doc = "The effect box that a cut of the deck showed, for this phase." },
  },
}

---The tension card that was drawn last, of those that are still face up.
---@return tension?
local function face_up()
  local latest = game.latest_tension
  if latest and not latest.gone and latest.at ~= find "tension-deck" then
    return latest
  end
  return find("tension-discards"):contents()[1] or all("tension")[1]
end

extend.value "effect_box" {
  base = function()
    local card = face_up()
    return game.scenario.tutorial and {} or card and card.marks or game.glimpsed
  end,
}

---@param enemy enemy
---@return boolean
local function has_specials(enemy)
  return #enemy.specials > 0
end

rule "effect-box" {
  before "set_up" {
    name = "Nothing is face up",
    run = function()
      game.latest_tension, game.glimpsed = nil, {}
    end,
  },

  after "draw" {
    name = "The latest card",
    pile = "tension-deck",
    run = function(_, e)
      game.latest_tension = e.card --[[@as tension?]]
    end,
  },

  -- Nobody looks unless it can matter.
  after "start of reactions" {
    name = "Cut the deck",
    when = function(_, e)
      return not game.scenario.tutorial and not face_up() and list.find(e.actor:stirs(), has_specials)
    end,
    run = function()
      local cards = find("tension-deck"):contents()
      local card = cards[(#cards + 1) // 2]
      game.glimpsed = card and card.marks or {}
      say("The tension deck is cut, and that card's effect box shows {}.", game.glimpsed)
    end,
  },

  after "end of reactions" {
    name = "Put it back",
    when = function()
      return #game.glimpsed > 0
    end,
    run = function()
      game.glimpsed = {}
    end,
  },
}
