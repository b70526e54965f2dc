-- What the greedy bot makes of radiation. Nothing here is part of the rules.
local plan = require "ddd/bots/plan"
local reactor = require "reactor"

-- A level costs a wound in each round that is left.
local LEVEL = 6

-- Shutting the reactor down ends the leak, and gives everyone a skill. `SHUTDOWN` is that in steps.
local SHUTDOWN, SKILL = 10, 4

---@param question string
---@param answer number|fun(self: entity, option: any): number
---@return table
local function advice(question, answer)
  return modify "preference" {
    name = question,
    when = function(_, _, about)
      return about.question == question
    end,
    set = answer,
  }
end

---The 3-icon chips that the code can do without, if they are enough to open the reactor.
---@param code table from `plan.code`
---@return chip[]
local function keys(code)
  local wanted = reactor.CHIPS_TO_OPEN - find("reactor").chips
  local chips = list.filter(code.others, function(chip)
    return #chip.icons == 3
  end)
  local spare = #code.others - (plan.can_finish() and 0 or code.fillers)
  return math.min(#chips, spare) >= wanted and chips or {}
end

---Whether there is still time and reason to go for the reactor.
---@return boolean
local function is_worth_a_visit()
  return find("reactor").state ~= "shut down" and not game.keeper and not game.last_round
end

---The rooms in which the next step towards a shutdown can be taken.
---@param code table from `plan.code`
---@return cell[]
local function work_rooms(code)
  local core = all("reactor-core")[1]
  if not (core and is_worth_a_visit()) then
    return {}
  elseif #occupants(core, "seal") == 0 then
    return { core.cell }
  end
  return list.map(#keys(code) > 0 and occupants(core, "seal") or {}, function(seal)
    return seal.at:across(core.cell)
  end)
end

rule "radiation-advice" {
  modify "errands" {
    set = function(_, _, code)
      return list.map(work_rooms(code), function(room)
        return { room = room, gain = SHUTDOWN }
      end)
    end,
  },
  -- Each chip spent is a part of the way, so that paying it is no loss.
  modify "score" {
    add = function()
      local gauge = find "reactor"
      return SKILL * gauge.chips + (gauge.state == "shut down" and SHUTDOWN + SKILL * #party() or 0)
    end,
  },
  modify "hazard" {
    add = function(_, survivor, room)
      return LEVEL * (1 - (5 / 6) ^ value.exposure(survivor, room))
    end,
  },
  modify "prospects" {
    add = function(_, survivor)
      return -LEVEL * #survivor:contents "radiation-level"
    end,
  },
  modify "worth" { name = "Pills", of = "radiation-pills", add = 1.5 },
  modify "worth" { name = "Kit", of = "decontamination-kit", add = 1 },

  advice("assist", 1),
  advice("specialist", 1),
  advice("radiation", function(_, tile)
    local room = cells_of(tile)[1]
    local _, gap = nearest(room, list.join(all "survivor", all "laboratory"), { doors = true })
    local ahead = path(all("survivor")[1] or room, plan.goal()) or {}
    return (gap or 0) - (list.has(ahead, room) and 2 or 0)
  end),
}

-- It is worth the AP only for those who have yet to come in.
extend.action "decontaminate" {
  hint = function(survivor)
    local followers = list.filter(all "survivor", function(other)
      return touches(other, survivor)
    end)
    return not game.keeper and not game.last_round and #followers > 0 and 2.5 + #followers
  end,
}

-- The lab has first call on every chip.
extend.action "unseal" {
  hint = function(_, chip)
    return is_worth_a_visit() and list.has(keys(plan.code()), chip) and 4.2
  end,
}

extend.action "shut-down" {
  hint = function()
    return not game.keeper and 5
  end,
}
