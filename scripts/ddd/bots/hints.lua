-- What each action is worth to the greedy bot. What has no hint here, such as a new item, is tried on copies of the
-- game and judged by `score`. Ending the turn is worth a little, so a free action is taken only for a real gain.
local darkness = require "darkness"
local plan = require "bots/plan"
local rooms = require "rooms"
local worth = require "bots/worth"

---Work goes to whoever has most AP, so that the team can still move on together.
---@param survivor survivor
---@param gain number
---@return number
local function chore(survivor, gain)
  return gain + 0.05 * survivor.ap
end

extend.action "end" { hint = 0.01 }
extend.action "shift" { hint = 0.01 }
extend.action "discard" { hint = false }

-- Getting about

---What is gained by going on with the team. Nobody runs ahead of those who cannot follow, until time runs out.
---@param survivor survivor
---@param room cell
---@return number
local function march(survivor, room)
  if room:has "laboratory" then
    return 10 + survivor.energy - 3 * #survivor:contents "virus-token"
  end
  local progress = plan.progress(survivor, room)
  if progress <= 0 then
    return progress - 0.5
  elseif room:has "survivor" then
    return 4
  end
  local straggler = list.find(active():members(), function(other)
    return other.cell == survivor.cell and other.ap == 0
  end)
  local horde = #room:contents "monster"
  return game.last_round and 6 or straggler and -0.2 or chore(survivor, 1 - (survivor.ap == 1 and 0.4 * horde or 0))
end

extend.action "move" {
  hint = function(survivor, first, second)
    local loss = value.hazard(survivor, first) + (second and value.hazard(survivor, second) or 0)
    if game.keeper then
      return plan.vantage(survivor, second or first) - plan.vantage(survivor, survivor.cell) - 0.5 * loss - 0.3
    end
    local gain = march(survivor, first) + (survivor.cell:burning() and not first:burning() and 1.5 or 0)
    -- A hazard decides the way and who leads, but only a deadly one stops the march.
    return gain > 0.6 and loss < 8 and gain / (1 + loss) or gain - loss
  end,
}

extend.action "share" {
  hint = function(skill, other)
    return math.min(skill.at.ap, other.ap) == 0 and skill.at.ap + other.ap >= 2 and 0.5
  end,
}

-- Cards, doors and the code

extend.action "search" {
  hint = function(survivor)
    local searchers = survivor.cell:contents "survivor"
    if game.last_round or survivor.cell:has "monster" or list.sum(searchers, survivor.free_slots) <= 0 then
      return false
    end
    local threat = list.count(all "monster", function(monster)
      return rooms.near(monster, survivor)
    end)
    return chore(survivor, (#searchers > 1 and 1.3 or 0.3) / (1 + threat) - 0.2 * threat)
  end,
}

---@param survivor survivor
---@param other survivor
---@param goods item[]
---@return number
local function best_trade(survivor, other, goods)
  local _, gain = list.best(goods, function(item)
    return value.preference(item, { question = "trade", who = survivor, other = other })
  end)
  return gain or 0
end

extend.action "trade" {
  hint = function(survivor, other)
    local gain = best_trade(survivor, other, all("item", { survivor, other }))
    return gain > 1 and chore(survivor, math.min(gain - 1, 2.5))
  end,
}

extend.action "unlock" {
  hint = function(_, lock)
    return plan.wants(lock) and 4.5 or 0.05
  end,
}

extend.action "pry" {
  hint = function(survivor, lock)
    -- On the last space, darkness has nothing more to take.
    if game.last_round then
      return plan.wants(lock) and 4.4
    end
    local missing = #lock:missing(survivor)
    local is_stuck = plan.must_force() and not plan.can_open(lock) and plan.bars_way(lock)
    return is_stuck and darkness.can_pay(missing) and 1.5 - 0.4 * missing
  end,
}

extend.action "hack" {
  hint = function(_, lock)
    return not plan.can_open(lock) and plan.wants(lock) and 3
  end,
}

extend.action "enter" {
  hint = function(_, chip)
    return plan.code().next == chip and 7
  end,
}

-- Darkness is paid only at the lab's door, by when it no longer matters.
extend.action "bypass" {
  hint = function()
    local ready = list.find(active():members(), function(survivor)
      return survivor.tile:all("laboratory")[1]
        and survivor.ap > 0
        and not (survivor.cell:has "monster" or survivor:has "entrap-token")
    end)
    return ready ~= nil and plan.can_finish() and (game.last_round and 8 or 0.9)
  end,
}

-- Fighting

---What an attack on the monsters of a room is worth.
---@param survivor survivor
---@param weapon? weapon
---@param room cell
---@return number
local function toll(survivor, weapon, room)
  local hits, monsters = worth.hits(survivor, weapon, rooms.range(survivor, room) or 0), room:contents "monster"
  local nemesis = room:has "nemesis"
  if nemesis and can.hit { target = nemesis, how = "ranged" } then
    return 4 * hits
  end
  local open = list.find(monsters, function(monster)
    return can.hit { target = monster, how = room == survivor.cell and "close" or "ranged" }
  end)
  return open and math.min(hits, room:has "creature" and hits or 0.8 * #monsters) * worth.menace(room) or 0
end

extend.action "attack" {
  hint = function(survivor, weapon)
    local _, gain = list.best(rooms.of(visible(survivor, "monster")), function(room)
      return toll(survivor, weapon, room)
    end)
    local ammo = weapon and weapon.ammo and (weapon.hands == 2 and 1.6 or 0.6) or 0
    gain = gain - (game.keeper and 0.5 or 1) * ammo
    return gain > 0 and chore(survivor, gain + (value.attack_cost(survivor) == 0 and 2 or -0.2))
  end,
}

extend.action "escape" { hint = 0.3 }
extend.action "rescue" { hint = 0.2 }

extend.action "extinguish" {
  hint = function(survivor, tool)
    return (survivor.tile:has "fire-token" and 4 or survivor.tile:heat()) + (tool and 1 or 0)
  end,
}

---Any card but the drink gets no hint, and so is tried out.
---@param survivor survivor
---@param item item
---@return number|false|nil
local function use_worth(survivor, item)
  if item:is "energy-drink" then
    return survivor.ap == 0 and (game.keeper or game.last_round) ~= nil and 1
  end
end

extend.action "use" { hint = use_worth }

extend.action "hold" {
  hint = function(survivor, item)
    local held = list.sum(survivor:contents "item", function(other)
      return other.in_hand and other:is "gear" and other.hands or 0
    end)
    return held + item.hands <= 1 and 0.02
  end,
}

extend.action "learn" {
  hint = function(survivor, skill)
    return value.preference(skill, { question = "free-skill", who = survivor })
  end,
}
