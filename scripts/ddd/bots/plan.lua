-- Where the greedy bot's survivors go. They keep together, since every team brings a reaction. A bot has no memory,
-- so they make for the errand that is worth most less its distance: that one only grows better as they get nearer.
local darkness = require "darkness"
local laboratory = require "laboratory"
local rooms = require "rooms"
local worth = require "bots/worth"

local plan = {}

-- An errand that is more steps away than this counts for no less than having none.
local FARTHEST = 5

value "errands" {
  doc = "An add-on's errands for a bot, each a `room` and its `gain` in steps. The context is from `plan.code`.",
  base = function()
    return {}
  end,
}

---How many spaces darkness has left.
---@return integer
local function spare()
  return darkness.tracker().last_space - game.darkness
end

---How many tokens a chip must match to be entered. The last slot must leave no more than darkness can pay for.
---@param code string[]
---@param slots integer
---@return integer
local function worth_a_slot(code, slots)
  return math.max(2, slots == 1 and #code - spare() or 0)
end

---How the chips in hand would be used: first those that match several tokens, then any for one token each.
---`next` is the one to enter now, `rest` and `slots` are what the good ones leave, and `enough` says that darkness can
---pay for whatever the fillers leave of that. `others` are the chips that are not good, fillers among them.
---@return { next: chip?, rest: string[], slots: integer, fillers: integer, enough: boolean, others: chip[] }
plan.code = cached(function()
  local chips, rest, first = all("chip", all "survivor"), game.code, nil
  local free = laboratory.MOST_CHIPS - #find "security-board"
  local slots = free
  while slots > 0 and #chips > 0 do
    local best, matched = list.best(chips, function(chip)
      return #rest - #worth.lacking(rest, { chip })
    end)
    if matched < worth_a_slot(rest, slots) then
      break
    end
    first, rest = first or best[1], worth.lacking(rest, { best[1] })
    chips, slots = list.without(chips, best[1]), slots - 1
  end
  local fillers = math.min(slots, #chips)
  -- A terminal takes one chip a round, and meanwhile the clock runs.
  local ticks = (game.round % 3 + free - slots + fillers) // 3
  local enough = #rest - fillers <= math.max(spare() - ticks, math.min(1, spare()))
  local filler = fillers > 0 and (enough or slots > 1 and #rest <= slots + 2) and chips[1] or nil
  return { next = first or filler, rest = rest, slots = slots, fillers = fillers, enough = enough, others = chips }
end)

---Whether the survivors' cards, put together, would open a lock. One that is face-down may well.
---@param lock chip_lock
---@return boolean
plan.can_open = cached(function(lock)
  local chip = lock:has "chip"
  return not chip or #worth.lacking(chip.icons, all("item", all "survivor")) == 0
end)

---@return cell
local function lab_room()
  return all("laboratory")[1].cell
end

---The room of the largest group.
---@return cell
local function camp()
  return list.best(rooms.of(all "survivor"), function(room)
    return #room:contents "survivor"
  end)[1] or lab_room()
end

---The next locked doorway on the way to the lab, and the room before it. It goes round locks that they cannot open.
---@param from cell
---@return edge?, cell?
local gate = cached(function(from)
  local lab = lab_room()
  if distance(from, edges(lab)[1]) then
    return nil
  end
  local sealed = list.map(all "seal", function(seal)
    return seal.room ~= lab and seal.at or nil
  end)
  local stuck = list.map(all "lock", function(lock)
    return not plan.can_open(lock) and lock.at or nil
  end)
  local route = path(from, lab, { doors = true, avoid = list.join(sealed, stuck) })
    or path(from, lab, { doors = true, avoid = sealed })
  for _, room in ipairs(route or {}) do
    if not distance(from, room) then
      return between(from, room), from
    end
    from = room
  end
end)

---What a lock's chip would add to breaking the code.
---@param lock chip_lock
---@param code table from `plan.code`
---@return number
local function chip_worth(lock, code)
  local chip = lock:has "chip"
  if code.enough or code.slots == 0 then
    return 0
  elseif not chip then
    return 2.5 + lock.icons
  end
  local matched = #code.rest - #worth.lacking(code.rest, { chip })
  return matched >= worth_a_slot(code.rest, code.slots) and 8 or code.fillers < code.slots and 4.5 or 0
end

---Whether a lock is in the way to the lab.
---@param lock chip_lock
---@return boolean
function plan.bars_way(lock)
  return lock.at == gate(camp())
end

---@param lock chip_lock
---@return boolean
plan.wants = cached(function(lock)
  return chip_worth(lock, plan.code()) > 0 or plan.bars_way(lock)
end)

---Whether it is time to force the way to the lab, for want of an icon.
---@return boolean
function plan.must_force()
  return game.round >= 6 or spare() <= 1
end

---Whether darkness can pay for what is left of the code.
---@return boolean
function plan.can_finish()
  return #game.code <= spare()
end

---The best errand before the showdown: its room, and what it is worth less its distance.
---@return cell, number
plan.errand = cached(function()
  local from, code, lab = camp(), plan.code(), lab_room()
  local goal, most = from, -math.huge
  ---@param room cell
  ---@param gain number
  local function errand(room, gain)
    local gap = gain > 0 and gain > most and distance(from, room)
    if gap and gain - gap > most then
      goal, most = room, gain - gap
    end
  end

  local doorway, before = gate(from)
  if not doorway then
    errand(edges(lab)[1]:across(lab), plan.can_finish() and 20 or 1)
  elseif plan.can_open(doorway:has "lock") or plan.must_force() then
    errand(before, (code.enough or plan.can_finish()) and 10 or 7)
  end
  for _, terminal in ipairs(code.next and not plan.can_finish() and all "terminal" or {}) do
    errand(terminal.cell, terminal.cell.served and not code.enough and 2 or terminal.tile == lab.tile and 10 or 8)
  end
  for _, lock in ipairs(all "lock") do
    local gain = chip_worth(lock, code)
    for _, side in ipairs(gain > most and plan.can_open(lock) and lock.at.sides or {}) do
      errand(side, gain)
    end
  end
  for _, fire in ipairs(all "fire-token") do
    for _, room in ipairs(fire.at.destroyed and {} or list.join(cells_of(fire.at), rooms.of(all "sprinkler"))) do
      errand(room, room.served and 0 or 7.5)
    end
  end
  for _, extra in ipairs(value.errands(game, code)) do
    errand(extra.room, extra.gain)
  end
  for _, room in ipairs(most < 3 and all "cell" or {}) do
    errand(room, (room:has "search-cube" or room:burning()) and 0 or 3)
  end
  return goal, math.max(most, -FARTHEST)
end)

---The room that the survivors make for before the showdown.
---@return cell
function plan.goal()
  return (plan.errand())
end

---How far one thing is from another, going round the ruins unless that is much longer.
---@param from entity
---@param to entity
---@return integer
plan.steps = cached(function(from, to)
  return math.min(distance(from, to, { avoid = all "ruin" }) or 99, (distance(from, to) or 99) + 4)
end)

---How many steps nearer to the goal another room is.
---@param survivor survivor
---@param room cell
---@return integer
function plan.progress(survivor, room)
  local goal = plan.goal()
  return math.min(1, plan.steps(survivor, goal) - plan.steps(room, goal))
end

---How good a room is to fight the nemesis from.
---@param survivor survivor
---@param room cell
---@return number
plan.vantage = cached(function(survivor, room)
  local nemesis = all("nemesis")[1]
  local range = rooms.range(room, nemesis)
  local hits = range == 0 and worth.hits(survivor, nil, 0) or 0
  for _, weapon in ipairs(range and survivor:contents "weapon" or {}) do
    hits = math.max(hits, weapon.ammo ~= 0 and worth.hits(survivor, weapon, range) or 0)
  end
  local doomed = range == 0 and (room:has "terminal" or room:has "burnt-corner") and room.tile ~= game.lab.tile
  local danger = 0.7 * worth.harm(survivor, room.tile:heat() + (doomed and 4 or 0))
  return 3 * hits - 1.7 * plan.steps(room, nemesis) - 0.4 * math.min(#room:contents "walker", 6) - danger
end)

return plan
