-- How a bot judges a position: `greedy` after an option that has no hint, and `search` two turns on.
local plan = require "bots/plan"
local rooms = require "rooms"
local showdown = require "showdown"
local worth = require "bots/worth"

-- A code token can be bought for a space of darkness, so the two are worth the same.
local DARKNESS, TOKEN = 10, 10
-- What is left of a token's worth once a chip in hand would remove it.
local COVERED = 3
-- A door outweighs the way to the next errand, and the lab the nemesis that comes out of it.
local DOOR, LAB = 4.5, 150
local STEP, SPLIT, CORNER = 1.5, 1.5, 15

extend.ruleset "ddd" { look_ahead = 2 }

value "prospects" {
  doc = "What a bot makes of a survivor's state.",
  base = function(survivor)
    local cards = list.sum(survivor:contents "item", function(item)
      return value.worth(item, survivor)
    end)
    local virus = #survivor:contents "virus-token"
    local body = 10 + 8 * math.sqrt(survivor.energy) - 2 * virus * virus - (survivor:has "entrap-token" and 3 or 0)
    local heat = survivor.tile and survivor.tile:heat() or 0
    return cards + (survivor == game.keeper and 2 or 1) * body - 2 * heat + 0.6 * survivor.ap
  end,
}

---How near the survivors are to entering the lab.
---@return number
local function exploration()
  local code, pull = plan.code(), select(2, plan.errand())
  local uncovered = math.max(0, #code.rest - code.fillers)
  local tokens = TOKEN * uncovered + COVERED * (#game.code - uncovered)
  local groups = #rooms.of(all "survivor")
  return STEP * pull - tokens - DOOR * #all "lock" - SPLIT * groups
end

---How well the survivors are placed to fight the nemesis.
---@return number
local function last_fight()
  local fighters = #all "nemesis" > 0 and all "survivor" or {}
  return LAB + 0.5 * list.sum(fighters, function(survivor)
    return plan.vantage(survivor, survivor.cell)
  end)
end

---@return number
local function progress()
  -- While the house is being built, there is nothing to make for.
  if #all "laboratory" == 0 and not game.keeper then
    return 0
  end
  local stage = game.keeper and last_fight() or exploration()
  return stage + CORNER * #showdown.standing_corners() - DARKNESS * game.darkness
end

extend.value "score" {
  base = function()
    local zombies = list.sum(all "walker", function(zombie)
      return worth.menace(zombie.cell)
    end)
    local brutes = list.sum(all "brute", function(brute)
      local hits = list.sum(brute.left)
      return brute:is "nemesis" and 4 * hits or worth.menace(brute.cell) * (1 + 0.6 * hits)
    end)
    local fire = #all "burn-marker" + 5 * #all "fire-token"
    return list.sum(all "survivor", value.prospects) - zombies - brutes - fire - #all "spawn-token" + progress()
  end,
}
