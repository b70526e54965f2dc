-- What this title adds to the panels beside the board.
local kerosene = require "kerosene"
local phrases = require "resident-evil/phrases"
local rows = require "resident-evil/panel-rows"

-- Kerosene is a gauge here, in place of the note that the status gives it.
extend.panel "character-panel" {
  rows = function(character)
    local note = value.note(character)
    if note == kerosene.in_words(character) then
      note = { "Kerosene", value = character.kerosene, max = value.kerosene_limit(character), icon = "fuel" }
    end
    return rows.character(character, note)
  end,
}

---@param agent agent
---@return table
local function with_health(agent)
  return phrases.health(agent, agent.health, agent.exhausted and "exhausted")
end

local DECKS = { { "Survivors", "survivor-deck" }, { "Missions", "mission-deck" }, { "Encounters", "encounter-deck" } }

panel "reserve-panel" {
  name = "Reserve",
  replaces_status = true,
  rows = function()
    local waiting = list.map(find("reserve"):contents(), with_health)
    local missions = list.map(all "mission", function(mission)
      return mission.agent and { "Mission", { mission, with_health(mission.agent) } }
    end)
    local reserve = game.mustered and { "Waiting", #waiting > 0 and waiting or "Nobody" }
    return list.join({ reserve }, missions, { game.mustered and rows.decks("Decks", DECKS) })
  end,
}

panel "puzzle-panel" {
  name = "Puzzle",
  each = function()
    return during "scenario" and all "puzzle" or {}
  end,
  rows = function()
    return { phrases.listed("On the track", find("puzzle-track"):contents()) or "Nothing is on the track yet." }
  end,
}
