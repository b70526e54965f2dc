-- What this title adds to the lines under the map.
local health = require "resident-evil/health"
local kerosene = require "kerosene"
local shared = require "resident-evil/status"

rule "kerosene-note" {
  modify "note" {
    of = "character",
    priority = "just-behind",
    when = function()
      return game.mustered
    end,
    set = function(_, character)
      return kerosene.in_words(character)
    end,
  },
}

---@param agent agent
---@return string
local function caption(agent)
  return text(agent.exhausted and "{} {}/{} (exhausted)" or "{} {}/{}", agent, agent.health, health.FINE)
end

extend.ruleset "resident-evil" {
  status = function()
    local lines = shared()
    if game.mustered then
      local waiting = list.map(find("reserve"):contents(), caption)
      lines[#lines + 1] = text("  Reserve: {}", #waiting > 0 and waiting or "nobody")
    end
    for _, mission in ipairs(all "mission") do
      lines[#lines + 1] = mission.agent and text("  Mission: {}, {}", mission, caption(mission.agent))
    end
    for _, puzzle in ipairs(during "scenario" and all "puzzle" or {}) do
      lines[#lines + 1] = text("  {}, on the track: {}", puzzle, find("puzzle-track"):contents())
    end
    return lines
  end,
}
