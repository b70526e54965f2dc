-- Wounds, infection, elimination and coming back.
local ask = require "questions"
local plans = require "floor-plan"

local MOST_TOKENS = 2

extend.kind "survivor" {
  fields = {
    decay = { "integer", default = 0, doc = "How many skill slots, from the right, the decay cube has reached." },
    fell_in = { "integer?", doc = "The round in which this survivor was eliminated." },
  },
}

kind "condition" { doc = "A token on a survivor's board. The status names it.", anonymous = true }

condition "virus-token" {
  name = "Virus",
  text = "Takes a slot. With two, the survivor starts to turn.",
  icon = "biohazard",
}

---Whether some damage would do anything.
---@param e event.damage
---@return boolean
local function hurts(e)
  return e.target.in_play and e.amount > 0 and not dying(e.target)
end

event "damage" {
  doc = "A survivor is wounded. `source` is a monster, a burning tile, or whatever else does it.",
  fields = { target = "survivor", amount = "integer", source = "entity?" },
  can = hurts,
  resolve = function(e)
    tally("damage-taken", math.min(e.amount, e.target.energy), e.target)
    e.target.energy = math.max(0, e.target.energy - e.amount)
    say("{} takes {} damage: {} energy left.", e.target, e.amount, e.target.energy)
    if e.target.energy == 0 then
      say("{} is dead.", e.target)
      emit.eliminate { target = e.target }
    end
  end,
}

-- A `before` hook may use the damage up, or fell its target. This goes first, so that no other `instead` is spent.
rule "spent-damage" {
  instead "damage" {
    name = "No damage is left",
    priority = "before-replacements",
    quiet = true,
    when = function(_, e)
      return not hurts(e)
    end,
    run = function(_, e)
      say("{} takes no damage.", e.target)
    end,
  },
}

event "heal" {
  fields = { target = "survivor", amount = "integer", source = "entity?" },
  can = function(e)
    if not e.target.in_play then
      return false, "{} is eliminated", e.target
    end
    return e.target:wounds() > 0, "{} is not hurt", e.target
  end,
  resolve = function(e)
    if e.amount <= 0 or not e.target.in_play then
      e.cancelled = true
      return
    end
    e.target.energy = e.target.energy + math.min(e.amount, e.target:wounds())
    say("{} heals: {} energy.", e.target, e.target.energy)
  end,
}

event "bite" {
  fields = { target = "survivor" },
  can = function(e)
    return e.target.in_play and #e.target:contents "virus-token" < MOST_TOKENS
  end,
  resolve = function(e)
    create("virus-token", e.target)
    say(
      #e.target:contents "virus-token" == MOST_TOKENS and "{} is bitten again, and infected." or "{} is bitten.",
      e.target
    )
    e.target:make_room()
  end,
}

event "cure" {
  doc = "A survivor loses the second virus token. The first is permanent.",
  fields = { target = "survivor" },
  can = function(e)
    return #e.target:contents "virus-token" == MOST_TOKENS, "{} has no second virus token", e.target
  end,
  resolve = function(e)
    destroy(e.target:has "virus-token")
    say("{}'s infection is halted.", e.target)
  end,
}

event "decay" {
  fields = { target = "survivor" },
  can = function(e)
    return e.target.in_play and #e.target:contents "virus-token" == MOST_TOKENS
  end,
  resolve = function(e)
    local survivor, room = e.target, e.target.cell
    -- One whose elimination was prevented stays on the last slot.
    survivor.decay = math.min(survivor.decay + 1, #survivor.skills)
    local slot = #survivor.skills + 1 - survivor.decay
    if slot == 1 then
      say("{} turns into a zombie.", survivor)
      emit.enter { who = create("zombie", room), room = room, how = "spawn" }
      emit.eliminate { target = survivor }
      return
    end
    say("{} decays: {} is lost for good.", survivor, definition(survivor.skills[slot]).name)
    local skill = survivor:has(survivor.skills[slot])
    if skill then
      destroy(skill)
    end
  end,
}

phase "zombification" {
  run = function()
    for _, survivor in ipairs(party()) do
      emit.decay { target = survivor }
    end
  end,
}

event "eliminate" {
  doc = "A survivor dies or turns, and loses everything but the special ability, code chips and XP.",
  fields = { target = "survivor" },
  death_of = "target",
  can = function(e)
    return e.target.in_play, "{} is eliminated already", e.target
  end,
  resolve = function(e)
    local survivor = e.target
    if not survivor.in_play then
      e.cancelled = true
      return
    end
    tally("eliminations", 1, survivor)
    say("{} loses all equipment, and every skill that was learnt.", survivor)
    for _, held in ipairs(survivor:contents()) do
      if not (held:is(survivor.ability) or held:is "chip") then
        destroy(held)
      end
    end
    place(survivor)
    survivor.ap, survivor.decay, survivor.fell_in = 0, 0, game.round
  end,
}

-- The book describes this only for those who turn; but the showdown takes the right away from the dead too.
event "come_back" {
  fields = { who = "survivor" },
  can = function(e)
    return not e.who.in_play and e.who.fell_in ~= game.round
  end,
  resolve = function(e)
    local survivor, hall = e.who, cell_at(plans.position(plans.ENTRANCE))
    if ask.whether(survivor, { question = "come-back", who = survivor }, text("Does {} come back?", survivor)) then
      say("{} comes back in through the {}.", survivor, hall)
      place(survivor, hall)
      survivor.energy, survivor.fell_in = definition(survivor.def).energy, nil
      survivor.ap = value.action_points(survivor)
      emit.equip { who = survivor }
      emit.enter { who = survivor, room = hall, how = "return" }
    end
  end,
}
