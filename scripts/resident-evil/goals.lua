-- Winning and losing a scenario.
local health = require "health"
local standing = require("characters").standing
local goals = {}

extend.kind "scenario" {
  fields = {
    leave_by = { "tile?", doc = "A goal: everyone steps onto this tile, and so leaves the board." },
    exit = { "cell?", doc = "A goal: everyone spends an action on this square, and so leaves the board." },
    escape_at = { "cell[]", default = {}, doc = "A goal: everyone steps onto one of these squares, and so leaves." },
    clear = { "id:token[]", default = {}, doc = "A goal: no such token is left." },
    reach = { "tile?", doc = "A goal: all standing characters are on this tile." },
    secure = { "tile?", doc = "A goal: all standing characters are on this tile, and no enemy is." },
    fetch = { "id:item[]", default = {}, doc = "A goal: the characters hold these items." },
    kill = { "id:enemy?", doc = "A goal: no such enemy is left." },
    goal = { "string?", doc = "Words for a goal that the scenario's script adds, by modifying `goal_met`." },
    tutorial = { "boolean", default = false, doc = "Lost as soon as anyone drops past Danger." },
  },
}

event "scenario_over" {
  doc = "The one way that a scenario ends.",
  fields = { won = "boolean", reason = "string" },
  resolve = function(e)
    say(e.won and "{} The scenario is won." or "{} The scenario is lost.", e.reason)
    tally("scenarios-won", e.won and 1 or 0)
    finish(e.won and "won" or "lost", e.reason)
  end,
}

---@param character character
---@return boolean
local function has_escaped(character)
  return character.escaped
end

---Whether one of a scenario's goals is to leave the board.
---@param scenario scenario
---@return boolean
function goals.has_way_out(scenario)
  return (scenario.leave_by or scenario.exit or scenario.escape_at[1]) ~= nil
end

---The tile that a scenario has all gather on, if it has one.
---@param scenario scenario
---@return tile?
function goals.meeting_tile(scenario)
  return scenario.reach or scenario.secure
end

---The items of `fetch` that nobody holds. One that is listed twice is needed twice.
---@return string[]
function goals.unfetched()
  local missing = game.scenario.fetch
  for _, character in ipairs(#missing > 0 and party() or {}) do
    for _, item in ipairs(character:contents "item") do
      missing = list.without(missing, item.def)
    end
  end
  return missing
end

---The ids of the items that open the scenario's doors, work its objectives or are to be fetched.
---@return string[]
function goals.needed_items()
  local keys = list.map(all "door", function(door)
    return door.lock
  end)
  local tools = list.map(all "objective", function(objective)
    return objective.needs
  end)
  return list.unique(list.join(keys, tools, game.scenario.fetch))
end

---The tokens that are still to be cleared.
---@return token[]
function goals.uncleared()
  return list.join(table.unpack(list.map(game.scenario.clear, all)))
end

value "other_work" {
  doc = "In words, what else must be done before anyone leaves or the scenario, which is the subject, is won.",
  base = {},
}

---Whether all is fetched, killed and cleared that should be.
---@return boolean
local function work_done()
  local quarry = game.scenario.kill
  return not (quarry and #all(quarry) > 0)
    and #goals.unfetched() == 0
    and #goals.uncleared() == 0
    and #value.other_work(game.scenario) == 0
end

value "leaves_nobody_behind" { doc = "Whether a scenario cannot be won while someone is unconscious.", base = false }

---@return character?
local function left_behind()
  return list.find(party(), function(character)
    return character.health == 0 and value.leaves_nobody_behind(game.scenario, character)
  end)
end

---Whether all who are standing are on a tile, and someone is.
---@param tile tile
---@return boolean
local function gathered_on(tile)
  local characters = standing()
  return #characters > 0 and not list.find(characters, function(character)
    return character.tile ~= tile
  end)
end

value "goal_met" {
  doc = "Whether the scenario, which is the subject, is won. Every goal that it gives must hold, and it needs one.",
  base = function(scenario)
    local exit = goals.has_way_out(scenario)
    if exit and not (list.find(party(), has_escaped) and #standing() == 0) then
      return false
    end
    local meeting = goals.meeting_tile(scenario)
    if meeting and not gathered_on(meeting) then
      return false
    elseif scenario.secure and (not gathered_on(scenario.secure) or #scenario.secure:all "enemy" > 0) then
      return false
    end
    local has_goal = (exit or meeting or scenario.kill or scenario.fetch[1] or scenario.clear[1]) ~= nil
    return has_goal and work_done() and not left_behind()
  end,
}

---What is left to do, in words.
---@return string[]
function goals.remaining()
  local scenario = game.scenario
  local tasks = list.map(goals.unfetched(), function(id)
    return text("find the {}", definition(id).name or id)
  end)
  if scenario.kill and #all(scenario.kill) > 0 then
    tasks[#tasks + 1] = text("kill {}", all(scenario.kill))
  end
  for _, token in ipairs(goals.uncleared()) do
    tasks[#tasks + 1] = text("{} at {}", token.task or text("reach the {}", token), token.cell)
  end
  tasks = list.join(tasks, value.other_work(scenario))
  local fallen = left_behind()
  tasks[#tasks + 1] = fallen and text("resuscitate {}", fallen)
  tasks[#tasks + 1] = scenario.goal
  local exit = scenario.exit
  tasks[#tasks + 1] = exit and text(exit.tile.hidden and "find the exit, and leave" or "leave by the exit at {}", exit)
  tasks[#tasks + 1] = scenario.escape_at[1] and text("step onto {} to escape", scenario.escape_at)
  local tile = scenario.leave_by or goals.meeting_tile(scenario)
  if tile then
    local label = tile.name and text("{} ({})", tile.name, tile.id) or text("tile {}", tile.id)
    local gather = tile == scenario.secure and "gather in {}, with no enemy there" or "gather in {}"
    tasks[#tasks + 1] = text(scenario.leave_by and "leave by {}" or gather, label)
  end
  return tasks
end

---@return boolean
local function is_won()
  local scenario = game.scenario
  return scenario ~= nil and value.goal_met(scenario)
end

local function win()
  local everyone = list.count(party(), has_escaped) == #party()
  emit.scenario_over { won = true, reason = everyone and "Everyone has got away." or "The goal is met." }
end

---@return boolean
local function is_tutorial()
  return game.scenario.tutorial
end

rule "tutorial" {
  after "knock_out" { priority = "ahead-of-cards", when = is_tutorial, run = health.lose },
  after "death" { priority = "ahead-of-cards", when = is_tutorial, run = health.lose },
}

rule "victory" {
  -- These two run late, so that whatever else follows from the event has happened, a defeat included.
  after "action" { priority = "judging-goals", when = is_won, run = win },
  after "kill" { priority = "judging-goals", when = is_won, run = win },
  after "end of turn" { priority = "ahead-of-cards", when = is_won, run = win },

  -- A fall can leave all who still stand at the goal. That wins, unless the fall is a fatal one.
  after "knock_out" {
    when = is_won,
    run = function()
      health.give_up_on_the_unconscious()
      win()
    end,
  },
  after "death" {
    when = function(_, e)
      return not value.death_loses(e.target) and is_won()
    end,
    run = win,
  },
}

-- Nobody can come back, so leaving early could only throw the scenario away.
effect "unfinished-work" {
  name = "Unfinished work",
  icon = "lock",
  lasts = "this scenario",
  forbid "move" {
    reason = "there is still something to find or kill",
    who = "character",
    when = function(_, e)
      return e.to.tile == game.scenario.leave_by and not work_done()
    end,
  },
}

event "escape" {
  doc = "A character leaves the board for good.",
  fields = { who = "character" },
  resolve = function(e)
    e.who.escaped = true
    place(e.who, game)
    say("{} gets away.", e.who)
    if is_won() then
      win()
    elseif #standing() == 0 then
      local fallen = left_behind()
      local reason = fallen and text("{} has been left behind.", fallen) or "Nobody is left to finish the work."
      emit.scenario_over { won = false, reason = reason }
    elseif active() == e.who then
      end_phase "turn"
    end
  end,
}

token "exit" { name = "Exit", symbol = "E", icon = "exit", ink = "green" }

action "leave" {
  label = "Leave by the exit",
  when = function(character)
    if character.at ~= game.scenario.exit then
      return false, "{} is not in the exit's square", character
    end
    return work_done(), "there is still something to find, kill or do"
  end,
  can = function(character)
    return can.escape { who = character }
  end,
  run = function(character)
    emit.escape { who = character }
  end,
}

-- A character who comes too early stays, and escapes after their first action there once the work is done.
effect "escape-squares" {
  name = "Escape squares",
  icon = "exit",
  lasts = "this scenario",
  after "action" {
    priority = "just-behind",
    when = function(_, e)
      return list.has(game.scenario.escape_at, e.actor.at) and e.actor:standing() and work_done()
    end,
    run = function(_, e)
      emit.escape { who = e.actor }
    end,
  },
}

-- The exit tile stands for what lies beyond the playing area.
rule "exit" {
  forbid "move" {
    name = "Enemies stay on the board",
    reason = "enemies cannot leave the board",
    who = "enemy",
    when = function(_, e)
      return e.to.tile == game.scenario.leave_by
    end,
  },

  -- A rule may add work at any time, so this cannot be left to `unfinished-work`, which is applied at set-up.
  forbid "move" {
    name = "Other work first",
    reason = "there is still something to do",
    who = "character",
    when = function(self, e)
      local way_out = self.scenario.leave_by
      return way_out and e.to.tile == way_out and #value.other_work(self.scenario) > 0
    end,
  },

  before "set_up" {
    name = "Mark the exit",
    when = function()
      return game.scenario.exit
    end,
    run = function()
      create("exit", game.scenario.exit)
    end,
  },

  before "set_up" {
    name = "Mark the escape squares",
    when = function()
      return game.scenario.escape_at[1]
    end,
    run = function()
      apply "escape-squares"
      for _, square in ipairs(game.scenario.escape_at) do
        create("exit", square)
      end
    end,
  },

  after "set_up" {
    name = "Bar the exit",
    when = function()
      local scenario = game.scenario
      return scenario.leave_by and (scenario.kill or #scenario.fetch > 0 or #scenario.clear > 0)
    end,
    run = function()
      apply "unfinished-work"
    end,
  },

  instead "enter" {
    name = "Leaving the board",
    when = function(_, e)
      return e.tile == game.scenario.leave_by
    end,
    run = function(_, e)
      emit.escape { who = e.who }
    end,
  },
}

return goals
