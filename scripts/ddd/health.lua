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

kind "token" { doc = "A token on a survivor's board. The status names it.", anonymous = true }

token "virus-token" { name = "Virus", text = "Takes a slot. With two, the survivor starts to turn." }

event "wound" {
  fields = { who = "survivor", amount = "integer" },
  can = function(e)
    return e.who.in_play and e.amount > 0
  end,
  resolve = function(e)
    tally("wounds", math.min(e.amount, e.who.energy), e.who)
    e.who.energy = math.max(0, e.who.energy - e.amount)
    say("{} takes {} damage: {} energy left.", e.who, e.amount, e.who.energy)
    if e.who.energy == 0 then
      say("{} is dead.", e.who)
      emit.eliminate { who = e.who }
    end
  end,
}

event "heal" {
  fields = { who = "survivor", amount = "integer", source = "entity?" },
  can = function(e)
    return e.who:wounds() > 0, "{} is not hurt", e.who
  end,
  resolve = function(e)
    e.who.energy = e.who.energy + math.min(e.amount, e.who:wounds())
    say("{} heals: {} energy.", e.who, e.who.energy)
  end,
}

event "bite" {
  fields = { who = "survivor" },
  can = function(e)
    return #e.who:contents "virus-token" < MOST_TOKENS
  end,
  resolve = function(e)
    create("virus-token", e.who)
    say(#e.who:contents "virus-token" == MOST_TOKENS and "{} is bitten again, and infected." or "{} is bitten.", e.who)
    e.who:make_room()
  end,
}

event "cure" {
  doc = "A survivor loses the second virus token. The first is permanent.",
  fields = { who = "survivor" },
  can = function(e)
    return #e.who:contents "virus-token" == MOST_TOKENS, "{} has no second virus token", e.who
  end,
  resolve = function(e)
    destroy(e.who:has "virus-token")
    say("{}'s infection is halted.", e.who)
  end,
}

event "decay" {
  fields = { who = "survivor" },
  can = function(e)
    return e.who.in_play and #e.who:contents "virus-token" == MOST_TOKENS
  end,
  resolve = function(e)
    local survivor, room = e.who, e.who.cell
    survivor.decay = survivor.decay + 1
    local slot = #survivor.skills + 1 - survivor.decay
    if slot == 1 then
      say("{} turns into a zombie.", survivor)
      emit.enter { who = create("zombie", room), room = room, how = "spawn" }
      emit.eliminate { who = survivor }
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
      emit.decay { who = survivor }
    end
  end,
}

event "eliminate" {
  doc = "A survivor dies or turns, and loses everything but the special ability.",
  fields = { who = "survivor" },
  resolve = function(e)
    local survivor = e.who
    tally("eliminations", 1, survivor)
    for _, held in ipairs(survivor:contents()) do
      if not held:is(survivor.ability) then
        destroy(held)
      end
    end
    place(survivor)
    survivor.ap, survivor.xp, survivor.decay, survivor.fell_in = 0, 0, 0, game.round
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
