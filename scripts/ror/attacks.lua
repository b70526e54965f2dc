-- Attacking, killing, stunning, pushing and pulling.
local actions = require "actions"
local answers = require "bots/answers"
local survivors = require "survivors"
local attacks = {}

value "range" {
  doc = "How many steps a survivor's or a drone's attack reaches. The context is the card or drone that gives it.",
  min = 0,
  base = function(_, source)
    return source.range
  end,
}

value "attack_damage" {
  doc = "What an Attack action deals. The context has its `target` and its `card`.",
  min = 0,
  base = function(ally, attack)
    return value.damage(ally) + (attack.card and attack.card:is "skill" and attack.card.bonus or 0)
  end,
}

---The monsters and the boss within a number of steps of something.
---@param centre entity
---@param range integer
---@return foe[]
function attacks.within(centre, range)
  return list.filter(all "foe", function(foe)
    return within(centre, foe, range)
  end)
end

---The event that an Attack action raises.
---@param ally ally
---@param foe foe
---@return table
local function attack_on(ally, foe)
  return {
    who = ally,
    target = foe,
    card = ally.using,
    at = nearest(ally, cells_of(foe))[1],
    amount = value.attack_damage(ally, { target = foe, card = ally.using }),
  }
end

action "attack" {
  label = function(ally, foe)
    local amount = value.attack_damage(ally, { target = foe, card = ally.using })
    return text("Attack {} on {}: {} damage, {} health left", foe, foe.at, amount, foe:health_left())
  end,
  args = { pick "foe" },
  when = actions.needs "attack",
  can = function(ally, foe)
    local range = value.range(ally, ally.using)
    if not within(ally, foe, range) then
      return false, "{} is beyond range {}", foe, range
    end
    return can.attack(attack_on(ally, foe))
  end,
  run = function(ally, foe)
    ally:spend(ally:icon_for "attack")
    emit.attack(attack_on(ally, foe))
  end,
}

event "attack" {
  doc = "An Attack action. `at` is where the target stood, which hooks may need once it is dead.",
  fields = { who = "ally", target = "foe", amount = "integer", at = "location", card = "entity?" },
  resolve = function(e)
    emit.hit { by = e.who, target = e.target, amount = e.amount }
  end,
}

---Whether a hit would do anything. A boss dies by ending the stage.
---@param e event.hit
---@return boolean
local function wounds(e)
  if e.amount <= 0 or not e.target.in_play then
    return false
  end
  local is_dying = dying(e.target) or e.target:health_left() == 0 and current "stage_over"
  return not is_dying
end

event "hit" {
  doc = "A monster or the boss takes damage. `source` is the item or token that deals it, if it is no attack.",
  fields = { target = "foe", amount = "integer", by = "ally?", source = "entity?" },
  can = wounds,
  resolve = function(e)
    local foe = e.target
    foe.wounds = foe.wounds + e.amount
    say("{} hits {} for {} ({} left).", e.source or e.by or "The blow", foe, e.amount, foe:health_left())
    if foe:health_left() == 0 then
      foe:fall(e.by)
    end
  end,
}

-- A `before` hook may use the damage up, or fell its target. This goes first, so that no other `instead` is spent.
rule "spent-hits" {
  instead "hit" {
    name = "No damage is left",
    priority = "before-replacements",
    quiet = true,
    when = function(_, e)
      return not wounds(e)
    end,
    run = function(_, e)
      say("{} takes no damage.", e.target)
    end,
  },
}

event "kill" {
  doc = "A monster dies. Meanwhile it takes no hits.",
  fields = { target = "monster", at = "location", by = "ally?" },
  death_of = "target",
  can = function(e)
    return e.target.in_play, "{} is not in play", e.target
  end,
  resolve = function(e)
    local killer = e.by and e.by:is "survivor" and e.by or nil
    local species = e.target:species()
    say("{} is killed.", e.target)
    tally("monsters-killed", 1, e.at)
    destroy(e.target)
    if killer then
      killer.kills = killer.kills + 1
    end
    emit.fill_track { species = species }
    local paid = species.pays == "all" and survivors.living() or species.pays == "killer" and { killer } or {}
    for _, survivor in ipairs(paid) do
      emit.gain_gold { who = survivor }
    end
  end,
}

local function mend_monsters()
  for _, monster in ipairs(all "monster") do
    monster.wounds = 0
  end
end

-- Items can deal damage between turns too, in a weather event.
rule "wounds-fade" {
  after "end of turn" { priority = "wounds-fading", run = mend_monsters },
  after "weather_event" { priority = "wounds-fading", run = mend_monsters },
  after "end of round" { run = mend_monsters },
}

event "stun" {
  fields = { target = "foe", by = "ally?" },
  can = function(e)
    return e.target.in_play and not e.target.stunned, "{} is stunned already, or gone", e.target
  end,
  resolve = function(e)
    e.target.stunned = true
    say("{} is stunned.", e.target)
  end,
}

---Where a push or a pull could take its target: one step further or nearer, and only where it may go.
---@param e table a `shove`
---@return location[]
local function landings(e)
  local gap = distance(e.by, e.target) + (e.how == "push" and 1 or -1)
  return list.filter(adjacent(e.target), function(cell)
    return distance(e.by, cell) == gap and can.move { who = e.target, from = e.target.cell, to = cell, how = e.how }
  end)
end

event "shove" {
  doc = "A push or a pull.",
  fields = { target = "foe", by = "ally", how = one_of("push", "pull") },
  can = function(e)
    return e.target.in_play and e.by.in_play
  end,
  resolve = function(e)
    if not (e.target.in_play and e.by.in_play) then
      e.cancelled = true
      return
    end
    local to = choose(e.by, text("Where does {} end up?", e.target), landings(e), { verb = e.how })
    if to then
      -- The move tells of a push itself, but would report a pull as a step.
      if e.how == "pull" then
        say("{} pulls {}.", e.by, e.target)
      end
      move(e.target, to, e.how)
    end
  end,
}

-- Verbs for cards

---Those of some foes that the rules let a survivor's card damage. With no amount, it is their damage value.
---@param survivor survivor
---@param source entity
---@param foes foe[]
---@param amount? integer
---@return foe[]
function attacks.strikable(survivor, source, foes, amount)
  return list.filter(foes, function(foe)
    return can.hit { by = survivor, source = source, target = foe, amount = amount or value.damage(survivor) }
  end)
end

---Has a survivor choose one of some foes, and damages it. With no amount, it takes their damage value.
---@param survivor survivor
---@param source entity
---@param foes foe[]
---@param amount? integer
function attacks.strike_one(survivor, source, foes, amount)
  amount = amount or value.damage(survivor)
  foes = attacks.strikable(survivor, source, foes, amount)
  local foe = choose(survivor, text("{} deals {} damage to whom?", source, amount), foes, {
    verb = "hit",
    hint = answers.hit(amount),
  })
  attacks.strike_all(survivor, source, { foe }, amount)
end

---Damages some foes, all at once. With no amount, they take the survivor's damage value.
---@param survivor survivor
---@param source entity
---@param foes foe[]
---@param amount? integer
function attacks.strike_all(survivor, source, foes, amount)
  at_once(function()
    for _, foe in ipairs(foes) do
      emit.hit { by = survivor, source = source, target = foe, amount = amount or value.damage(survivor) }
    end
  end)
end

---Whether some damage would kill any monster among some foes.
---@param foes foe[]
---@param amount integer
---@return boolean
function attacks.would_kill(foes, amount)
  return list.find(foes, function(foe)
    return foe:is "monster" and foe:health_left() <= amount
  end) ~= nil
end

---Whether more damage on an attack could do anything: its target would live, or its card passes the damage on.
---@param e table an `attack`
---@return boolean
function attacks.could_use_more(e)
  local spreads = e.card and e.card:is "skill" and e.card.spreads
  return e.amount < e.target:health_left() or spreads and #attacks.within(e.at, spreads) > 1 or false
end

---The other foes in the location of an attack's target.
---@param e table an `attack`
---@return foe[]
function attacks.bystanders(e)
  return list.without(occupants(e.at, "foe"), e.target)
end

---A hook for a card whose attacks strike everything in the target's location.
---@return table
function attacks.blast()
  return after "attack" {
    card = "self",
    run = function(self, e)
      attacks.strike_all(e.who, self, attacks.bystanders(e), e.amount)
    end,
  }
end

---A hook for a card whose attacks stun.
---@return table
function attacks.stuns()
  return after "attack" {
    card = "self",
    run = function(_, e)
      emit.stun { target = e.target, by = e.who }
    end,
  }
end

---A hook for a card whose attacks push or pull.
---@param how "push"|"pull"
---@return table
function attacks.shoves(how)
  return after "attack" {
    card = "self",
    run = function(_, e)
      emit.shove { target = e.target, by = e.who, how = how }
    end,
  }
end

return attacks
