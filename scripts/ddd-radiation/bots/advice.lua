-- What the greedy bot makes of radiation. Nothing here is part of the rules.
local plan = require "ddd/bots/plan"

-- A level costs a wound in each round that is left.
local LEVEL = 6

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

rule "radiation-advice" {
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

-- Two chips and seven AP are better spent on the lab.
extend.action "unseal" { hint = false }

extend.action "shut-down" {
  hint = function()
    return not game.keeper and 5
  end,
}
