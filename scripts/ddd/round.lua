-- The order of play: upkeep, then each team's actions and the reaction to them.
local ask = require "questions"
local rooms = require "rooms"
local status = require "status"

ruleset "ddd" {
  seats = "survivor",
  party = { "leo", "jack", "nina", "bruce" },
  min_party = 2,
  max_party = 5,
  owners = { "survivor", "skill", "item", "monster", "feature", "rule" },
  status = status,
}

extend.kind "game" { fields = { round = 0 } }

kind "team_space" {
  doc = "A space of the multitracker's team section.",
  unique = true,
  automatic = true,
  fields = { roster = { "survivor[]", default = {}, doc = "Who was put here at the last regroup." } },
  methods = {
    ---Those of its survivors who are still in the house, wherever they have got to.
    ---@param self team_space
    ---@return survivor[]
    members = function(self)
      return list.filter(self.roster, function(survivor)
        return survivor.in_play
      end)
    end,
  },
}

for number = 1, 5 do
  team_space("team" .. number) { name = "Team " .. number }
end

---@return boolean
local function exploring()
  return not during "showdown"
end

phase "game" {
  run = function()
    emit.set_up {}
  end,
  parts = { "exploration" },
}

phase "exploration" { parts = { "round" } }

-- The showdown has no rounds or turns, but it runs these phases, with everyone on one team and a reaction of its own.
-- That way whatever lasts "this turn" or works "once per round" is renewed at each reaction of the nemesis.
phase "round" {
  repeats = true,
  run = function()
    if exploring() then
      game.round = game.round + 1
      say("Round {}.", game.round)
    end
  end,
  parts = { "readying", "upkeep", "turn" },
}

phase "readying" {
  run = function()
    for _, survivor in ipairs(exploring() and all "survivor" or {}) do
      survivor.ap = value.action_points(survivor)
    end
  end,
}

phase "upkeep" {
  when = exploring,
  parts = { "event", "regroup", "camera-checks", "spawning", "zombification" },
}

---@param room cell
---@return table
local function team_option(room)
  local survivors = room:contents "survivor"
  return { value = room, id = survivors[1].id, label = text("{} in the {}", survivors, room) }
end

phase "regroup" {
  run = function()
    for _, survivor in ipairs(party()) do
      emit.come_back { who = survivor }
    end
    local left = rooms.of(party())
    for _, space in ipairs(all "team_space") do
      local prompt = text("Who is {}? Teams act in order.", space)
      local room = ask.one("team", { question = "team-order" }, prompt, list.map(left, team_option), { verb = "team" })
      space.roster = room
          and list.sorted(room:contents "survivor", function(survivor)
            return list.index(party(), survivor)
          end)
        or {}
      left = room and list.without(left, room) or left
    end
  end,
}

phase "turn" {
  each = function()
    return all "team_space"
  end,
  when = function(team)
    return #team:members() > 0
  end,
  parts = { "actions", "reaction", "nemesis-reaction" },
}

value "turn_is_over" {
  doc = "Whether a team's actions end without being asked. Spending every AP is not enough, as some actions are free.",
  base = function(team)
    return #team:members() == 0
  end,
}

phase "actions" {
  run = function(team)
    if exploring() then
      say("{}'s turn: {}.", team, team:members())
    end
  end,
  actions = true,
  points = "ap",
  team = function(team)
    return team:members()
  end,
  done = function(team)
    return value.turn_is_over(team)
  end,
  prompt = function(team)
    local points = list.map(team:members(), function(survivor)
      return text("{} {}", survivor, survivor:usable_ap())
    end)
    return text(exploring() and "AP left: {}" or "Markers in hand: {}", points)
  end,
}

-- A `before` hook may take the actor out of play. The action stays paid for.
rule "lapsed-actions" {
  instead "action" {
    name = "Gone before acting",
    priority = "before-replacements",
    quiet = true,
    when = function(_, e)
      return e.cost > 0 and not e.actor.in_play
    end,
  },
}

action "end" {
  label = "End the team's turn",
  cost = 0,
  shared = true,
  fallback = true,
  when = function()
    return exploring(), "the showdown has no turns; use `shift`"
  end,
  run = function()
    for _, survivor in ipairs(active():members()) do
      survivor.ap = 0
    end
    end_phase "actions"
  end,
}

phase "reaction" { when = exploring, parts = { "monsters-attack", "monsters-move", "fire-spreads" } }
