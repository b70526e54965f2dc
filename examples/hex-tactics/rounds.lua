-- Setting up, the order of play, and how the game ends.

local terrain = require "terrain"

extend.kind "scenario" {
  fields = {
    starts = { "cell[]", default = {}, doc = "Where the heroes begin, by seat." },
    rounds = { "integer", default = 10, doc = "How long they have." },
  },
}
extend.kind "game" { fields = { round = 0 } }

---The heroes and guards on the board, in the order of their turns. Heroes win ties.
---@return figure[]
local function turn_order()
  local figures = list.filter(list.join(party(), all "monster"), function(figure)
    return figure.cell ~= nil
  end)
  return list.sorted(figures, function(figure)
    return figure.initiative
  end)
end

---Plays a guard's turn. The players choose among its equally good plans.
---@param guard monster
local function play_guard(guard)
  local options = list.map(guard:plans(), function(plan)
    local ids = list.map(plan, function(hex)
      return hex.id
    end)
    local label = text("End on {}, and attack {}", plan[1], all("adventurer", list.slice(plan, 2)))
    return { value = plan, id = table.concat(ids, " "), label = label }
  end)
  local plan = choose("team", text("What does {} do?", guard), options, { verb = "plan" })
  terrain.go(guard, plan[1])
  -- A trap may have felled it on the way.
  if guard.in_play then
    for _, foe in ipairs(all("adventurer", list.slice(plan, 2))) do
      emit.attack { who = guard, target = foe, amount = guard.strength }
    end
    guard.muddled = false
  end
end

ruleset "hex-tactics" {
  seats = "hero",
  party = { "warden", "harpooner", "lamplighter" },
  look_ahead = 2,
  status = function()
    local lines = list.map(turn_order(), function(figure)
      return text("{}\tinitiative {}\t{}", figure, figure.initiative, figure:describe())
    end)
    return list.join({ text("Round\t{} of {}", game.round, game.scenario.rounds) }, lines)
  end,
}

phase "game" {
  run = function()
    for place_at_table, hero in ipairs(party()) do
      place(hero, game.scenario.starts[place_at_table] or game)
    end
  end,
  parts = { "round" },
}

phase "round" {
  repeats = true,
  run = function()
    if game.round == game.scenario.rounds then
      finish("lost", "The relief column has arrived.")
    end
    game.round = game.round + 1
    for _, hero in ipairs(party()) do
      hero.initiative = definition(hero.def).initiative
    end
    -- Leading has a price: the guards' ties go against the lowest initiative.
    local leader = choose("team", "Who leads this round?", party(), { verb = "lead", none = "Nobody" })
    if leader then
      leader.initiative = 0
    end
  end,
  parts = { "turn" },
}

phase "turn" {
  each = turn_order,
  run = function(figure)
    if figure:is "hero" then
      figure.actions = 2
    else
      play_guard(figure)
    end
  end,
  actions = true,
  points = "actions",
  done = function(figure)
    return not figure:is "hero" or figure.actions == 0
  end,
}

rule "ending" {
  after "fall" {
    run = function(_, e)
      if e.target:is "adventurer" then
        finish("lost", text("{} has fallen.", e.target))
      elseif #all "monster" == 0 then
        finish("won", "The road is open.")
      end
    end,
  },
}

-- For the bots: stay healthy, wear the guards down, and close in.
extend.value "score" {
  base = function()
    local guards = all "monster"
    local ours = list.sum(party(), function(hero)
      local steps = hero.cell and effort(hero, guards, { doors = true }) or 0
      return hero.health - math.max(steps, hero.range)
    end)
    return ours - list.sum(guards, function(guard)
      return 12 + 2 * guard.health
    end)
  end,
}

panel "order-panel" {
  name = "Order of play",
  replaces_status = true,
  rows = function()
    local rows = list.map(turn_order(), function(figure)
      local health = { value = figure.health, max = definition(figure.def).health, ink = "red" }
      local name = { figure, marked = during "turn" and active() == figure, note = figure.muddled and "muddled" }
      return { name, health, text("initiative {}", figure.initiative) }
    end)
    return list.join({ { "Round", { value = game.round, max = game.scenario.rounds } } }, rows)
  end,
}
