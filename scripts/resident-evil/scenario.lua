-- Setting a scenario up, and winning or losing it.
local scenario = {}

extend.kind "scenario" {
  fields = {
    start = { "cell[]", doc = "The starting squares." },
    equipment = { "id:item[]", default = {}, doc = "What each character starts with." },
    leave_by = { "tile?", doc = "A goal: everyone steps onto this tile, and so leaves the board." },
    tutorial = { "boolean", default = false, doc = "Lost as soon as anyone drops past Danger." },
  },
}

---The players share the characters out as they like, but leave no starting square empty.
---@param characters character[]
local function take_places(characters)
  local squares = #characters == 1 and { game.scenario.start[1] } or game.scenario.start
  for seat, character in ipairs(characters) do
    local empty = list.filter(squares, function(square)
      return not square:has "character"
    end)
    local options = #empty > #characters - seat and empty or squares
    place(character, choose(character, "Start where?", options, { verb = "start" }))
    say("{} starts at {}.", character, character.at)
  end
end

function scenario.set_up()
  for _, deck in ipairs { "deck-a", "deck-b", "tension-deck" } do
    find(deck):shuffle()
  end
  for _, character in ipairs(party()) do
    for _, id in ipairs(game.scenario.equipment) do
      create(id, character)
    end
  end
  take_places(party())
end

event "scenario_over" {
  fields = { won = "boolean", reason = "string" },
  resolve = function(e)
    say(e.won and "{} The scenario is won." or "{} The scenario is lost.", e.reason)
    finish(e.won and "won" or "lost", e.reason)
  end,
}

---@param character character
---@return boolean
local function is_standing(character)
  return character:standing()
end

rule "outcome" {
  -- The exit tile stands for what lies beyond the playing area.
  forbid "move" {
    name = "Enemies stay on the board",
    reason = "enemies cannot leave the board",
    who = "enemy",
    when = function(_, e)
      return e.to.tile == game.scenario.leave_by
    end,
  },

  after "move" {
    name = "Leaving the board",
    who = "character",
    when = function(_, e)
      return e.to.tile == game.scenario.leave_by
    end,
    run = function(_, e)
      e.who.escaped = true
      place(e.who, game)
      say("{} gets away.", e.who)
      if not list.find(party(), is_standing) then
        emit.scenario_over { won = true, reason = "Everyone has got away." }
      elseif active() == e.who then
        end_phase "turn"
      end
    end,
  },

  after "knock_out" {
    name = "Overwhelmed",
    when = function()
      return game.scenario.tutorial or not list.find(party(), is_standing)
    end,
    run = function(_, e)
      local cause = e.source and definition(e.source.def).name or "harm"
      emit.scenario_over { won = false, reason = text("{} was brought down: {}.", e.target, cause) }
    end,
  },
}

return scenario
