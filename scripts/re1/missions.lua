-- Missions. The cards are in cards/missions.lua.
-- While a mission is under way it holds its character, and the encounter cards drawn so far.
local answers = require "bots/answers"
local health = require "resident-evil/health"
local reserve = require "reserve"

local MOST_WOUNDS = 2 -- on one encounter card

pile "mission-deck" { name = "mission deck", icon = "radio", face_down = true }

---Returns a mission's character to the reserve, and discards the cards that were drawn for it.
---@param mission mission
local function release(mission)
  for _, card in ipairs(mission:contents "encounter_card") do
    place(card, find "encounter-discards")
  end
  if mission.agent and mission.agent.at == mission then
    place(mission.agent, find "reserve")
  end
end

kind "mission" {
  anonymous = true,
  fields = {
    draws = { "integer", default = 0, doc = "How many encounter cards are drawn for it." },
    up_to = { "boolean", default = false, doc = "The player may stop drawing early, and still finish it." },
    run = { "function?", doc = "(self, agent): its remaining text, resolved after the draws." },
    abandoned = { "function?", doc = "(self, agent): its text for being abandoned." },
    long = { "boolean", default = false, doc = "It and its hooks stay until `close` or the scenario ends." },
    recycles = { "boolean", default = false, doc = "When it is over, it is shuffled back into the deck." },
    supply = { "integer?", doc = "How many copies the box has." },
    agent = "character|support?",
    wounds = { "integer", default = 0, doc = "How many Wound symbols have come up." },
    outcome = "'finished'|'abandoned'|'killed'|'replaced'?",
  },
  defaults = { deck = "mission-deck", icon = "radio", on_destroy = release },
  methods = {
    ---How often a symbol shows on the encounter cards drawn so far.
    ---@param self mission
    ---@param symbol string
    ---@return integer
    count = function(self, symbol)
      return list.sum(self:contents "encounter_card", function(card)
        return list.count(card.symbols, symbol)
      end)
    end,

    ---Clears it away: the character returns, the drawn cards are discarded, and it leaves the game or is recycled.
    ---@param self mission
    close = function(self)
      if self.gone then
        return
      end
      release(self)
      if self.recycles or self.outcome == "replaced" then
        create(self.def, find "mission-deck")
        find("mission-deck"):shuffle()
      end
      destroy(self)
    end,
  },
  before "scenario_over" {
    name = "Called back",
    run = function(self)
      say("{} is over, and {} returns to the reserve.", self, self.agent)
      self:close()
    end,
  },
}

event "mission_death" {
  doc = "A character on a mission has suffered their fifth wound.",
  fields = { mission = "mission", agent = "character|support" },
  resolve = function(e)
    if e.agent.gone then
      e.cancelled = true
      return
    end
    say("{} is killed.", e.agent)
    e.mission.outcome = "killed"
    place(e.agent, find "killed")
  end,
}

event "mission_wound" {
  doc = "A character on a mission suffers a wound.",
  fields = { mission = "mission", agent = "character|support", first = false },
  resolve = function(e)
    if e.agent.health == 0 then
      e.cancelled = true
      return
    end
    e.agent.health = e.agent.health - 1
    say("{} is wounded: {}/{}.", e.agent, e.agent.health, health.FINE)
    if e.agent.health == 0 then
      emit.mission_death { mission = e.mission, agent = e.agent }
    end
  end,
}

---What each symbol does at once. Clues and S.T.A.R.S. are only counted.
---@type table<string, fun(mission: mission, agent: agent)>
local SYMBOLS = {
  wound = function(mission, agent)
    mission.wounds = mission.wounds + 1
    emit.mission_wound { mission = mission, agent = agent, first = mission.wounds == 1 }
  end,
  heal = function(_, agent)
    reserve.heal(agent, 1)
  end,
  item = function(_, agent)
    local item = find("deck-a"):draw(find "stored-items")
    say(item and "{} puts the {} into the item box." or "{} finds nothing.", agent, item)
  end,
  orders = function(mission)
    say "New orders come in."
    mission.outcome = "replaced"
  end,
}

event "mission_card" {
  doc = "The symbols of an encounter card that was drawn for a mission are resolved.",
  fields = { mission = "mission", agent = "character|support", card = "encounter_card", first = false },
  resolve = function(e)
    for _, symbol in ipairs(e.card.symbols) do
      if SYMBOLS[symbol] and not e.mission.outcome then
        SYMBOLS[symbol](e.mission, e.agent)
      end
    end
  end,
}

---Asks how to go on after a card. With all cards drawn, only a text for abandoning can make that matter.
---@param mission mission
---@param character character
local function go_on(mission, character)
  local drawn = #mission:contents "encounter_card"
  local left = mission.draws - drawn
  local may_abandon = drawn > 0 and (left > 0 or mission.abandoned)
  local options = {}
  options[#options + 1] = left > 0 and { id = "draw", label = text("Draw a card ({} left)", left) } or nil
  options[#options + 1] = (left == 0 or mission.up_to) and { id = "finish", label = "Finish the mission" } or nil
  options[#options + 1] = may_abandon and { id = "abandon", label = "Abandon the mission" } or nil
  local prompt = text(
    "{}: {} is on {}/{}. Clues: {}. S.T.A.R.S.: {}. What now?",
    mission,
    mission.agent,
    mission.agent.health,
    health.FINE,
    mission:count "clue",
    mission:count "stars"
  )
  local answer = choose(character, prompt, options, {
    hint = answers.mission_step(mission),
  })
  mission.outcome = answer == "finish" and "finished" or answer == "abandon" and "abandoned" or nil
end

---@param mission mission
---@param agent agent
---@param character character
local function carry_out(mission, agent, character)
  local first = true
  -- "Up to" allows none, which matters if the first card could kill.
  if mission.up_to and agent.health <= MOST_WOUNDS and not game.quick then
    go_on(mission, character)
  end
  while mission.draws > 0 and not (mission.outcome or mission.gone) do
    local card = find("encounter-deck"):draw(mission)
    if not card then
      break
    end
    say("{} draws: {}.", agent, card.symbols)
    emit.encounter_drawn { card = card }
    emit.mission_card { mission = mission, agent = agent, card = card, first = first }
    first = false
    -- A card that has been shuffled back is none of the mission's draws.
    if card.at == mission and not mission.outcome then
      go_on(mission, character)
    end
  end
  mission.outcome = mission.outcome or "finished"
  local rest = mission.outcome == "finished" and mission.run or mission.outcome == "abandoned" and mission.abandoned
  if mission.outcome == "finished" or mission.outcome == "abandoned" then
    say("The mission is {}.", mission.outcome)
  end
  if rest and not mission.gone then
    rest(mission, agent)
  end
  mission:close()
end

event "mission" {
  doc = "A mission card is drawn, and resolved at once. After New Orders, `agent` is who goes on.",
  fields = { who = "character", agent = "character|support?" },
  resolve = function(e)
    local free = list.filter(find("reserve"):contents(), value.available)
    local mission = #free > 0 and find("mission-deck"):draw(game)
    if mission and mission.gone then
      return
    elseif not mission then
      say(#free > 0 and "No mission is left." or "Nobody in the reserve can take a mission.")
      return
    end
    say("Mission: {}. {}", mission, mission.text)
    local chooser = active() or e.who
    local agent = e.agent
      or choose(chooser, "Who is assigned to it?", free, {
        verb = "send",
        hint = answers.who_is_sent,
      })
    mission.agent = agent
    place(agent, mission)
    say("{} sets out.", agent)
    if not mission.long then
      carry_out(mission, agent, chooser)
    end
    if mission.outcome == "replaced" and not agent.gone then
      emit.mission { who = e.who, agent = agent }
    end
  end,
}
