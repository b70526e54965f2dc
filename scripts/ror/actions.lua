-- A survivor's turn, and the actions that survivors and drones share. Attacks and Interacts have files of their own.
local answers = require "bots/answers"
local survivors = require "survivors"
local actions = {}

value "icons" {
  doc = "The actions of a survivor's turn. The context is the card.",
  base = function(_, card)
    return card.icons
  end,
}

---@param ally ally
---@return boolean
function actions.are_spent(ally)
  -- A reset that is all that is left needs no asking.
  return #ally.icons == 0 and not (ally.effect_left and ally.using.effect ~= "reset")
end

phase "actions" {
  when = function(entry)
    return entry:is "survivor" and not entry.dead
  end,
  run = function(survivor)
    local card = survivor.card
    say("{} plays {}.", survivor, card)
    survivor.icons, survivor.using, survivor.effect_left = value.icons(survivor, card), card, card.effect ~= nil
    survivor:check_objective()
  end,
  actions = true,
  done = actions.are_spent,
  prompt = function(survivor)
    return text("{}, with {} left", survivor.card, #survivor.icons > 0 and survivor.icons or "its effect")
  end,
}

---@param e table the end of a phase
local function stand_down(_, e)
  e.actor.icons, e.actor.using, e.actor.effect_left = {}, nil, false
end

rule "turns" {
  before "start of turn" {
    name = "A fresh turn",
    run = function()
      for _, survivor in ipairs(party()) do
        survivor.moved, survivor.kills = false, 0
        survivor:cap_health()
      end
    end,
  },
  after "end of actions" { priority = "winding-down", run = stand_down },
  after "end of drone-action" { priority = "winding-down", run = stand_down },
  after "end of lent-action" { priority = "winding-down", run = stand_down },
}

-- A `before` hook may take the actor, or what the action is aimed at, out of play. The action stays paid for.
rule "lapsed-actions" {
  instead "action" {
    name = "Gone before acting",
    priority = "before-replacements",
    quiet = true,
    when = function(_, e)
      return not e.actor.in_play or e.action == "attack" and e.target.gone
    end,
  },
}

action "end" {
  label = "Do nothing more",
  fallback = true,
  when = function(ally)
    return ally.using ~= nil
  end,
  run = function(ally)
    ally.icons = {}
    ally.effect_left = ally.effect_left and ally.using.effect == "reset"
  end,
}

---The `when` of an action that takes an icon.
---@param wanted string
---@return fun(ally: ally): boolean, string, ally, string
function actions.needs(wanted)
  return function(ally)
    return ally:icon_for(wanted) ~= nil, "{} has no {} action left", ally, wanted
  end
end

-- Move

---Whether a figure may take one step, and why not.
---@param who ally
---@param to location
---@return boolean, string?
local function can_step(who, to)
  return can.move { who = who, from = who.cell, to = to }
end

---@param who ally
---@param left integer
---@return location?
local function next_step(who, left)
  return choose(who, text(left == 1 and "Move on? 1 step left" or "Move on? {} steps left", left), function()
    return adjacent(who)
  end, {
    verb = "then",
    none = "Stop here",
    can = function(to)
      return can_step(who, to)
    end,
    hint = answers.step(who, left - 1),
  })
end

event "travel" {
  doc = "A whole Move action, which starts with a step to `first`. Each step is a `move`.",
  fields = { who = "ally", first = "location", steps = "integer", card = "entity?", taken = 0 },
  resolve = function(e)
    local who, to = e.who, e.first
    while to do
      e.taken = e.taken + 1
      local goes_on = move(who, to) and who.in_play and e.taken < e.steps
      to = goes_on and next_step(who, e.steps - e.taken)
    end
  end,
}

---The event that a Move action raises.
---@param ally ally
---@param to location
---@return table
local function travel_to(ally, to)
  return { who = ally, first = to, steps = value.movement(ally, ally.using), card = ally.using }
end

action "move" {
  label = "Move to {}",
  args = {
    pick("location", adjacent, function(ally, to)
      return false, "{} is not one orthogonal step from {}", to, ally
    end),
  },
  when = actions.needs "move",
  can = function(ally, to)
    local allowed, why = can_step(ally, to)
    if not allowed then
      return false, why
    end
    return can.travel(travel_to(ally, to))
  end,
  run = function(ally, to)
    ally:spend(ally:icon_for "move")
    emit.travel(travel_to(ally, to))
  end,
}

rule "moving" {
  after "move" {
    name = "A step",
    who = "survivor",
    run = function(_, e)
      e.who.moved = true
    end,
  },
}

-- Heal and Armor

action "heal" {
  label = "Heal {}",
  args = { pick("survivor", survivors.living) },
  when = actions.needs "heal",
  can = function(ally, patient)
    if patient.cell ~= ally.cell then
      return false, "{} is in another location", patient
    end
    return can.heal { target = patient, source = ally, card = ally.using }
  end,
  run = function(ally, patient)
    ally:spend "heal"
    emit.heal { target = patient, source = ally, card = ally.using }
  end,
}

action "armor" {
  label = "Gain armor",
  when = actions.needs "armor",
  can = function(ally)
    return can.gain_armor { target = ally, card = ally.using }
  end,
  run = function(ally)
    ally:spend "armor"
    emit.gain_armor { target = ally, card = ally.using }
  end,
}

-- Interact

---The `when` of every Interact.
---@param ally ally
---@return boolean, string, ally
function actions.can_interact(ally)
  if ally:is "drone" then
    return false, "{} is no survivor", ally
  end
  return #ally.icons > 0, "{} has no action left", ally
end

---Trades any one icon for an Interact.
---@param survivor survivor
function actions.trade_icon(survivor)
  survivor:spend(choose(survivor, "Which action becomes the Interact?", list.unique(survivor.icons), {
    verb = "spend",
    hint = answers.spare_icon(survivor),
  }))
end

return actions
