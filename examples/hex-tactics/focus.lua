-- A guard's focus and movement. Each rule narrows down the choices that the one before left tied.

local targets = require "targets"
local terrain = require "terrain"

---The items that are lowest by the first measure, then by the second, and so on.
---@generic T
---@param items T[]
---@param ... fun(item: T): number
---@return T[]
local function least(items, ...)
  for _, measure in ipairs { ... } do
    items = list.best(items, function(item)
      return -measure(item)
    end)
  end
  return items
end

---@param choice { stop: Stop }
---@return integer
local function traps(choice)
  return choice.stop.traps
end

---@param choice { stop: Stop }
---@return integer
local function movement(choice)
  return choice.stop.cost
end

---How much a guard wants to hit each foe: the nearest first, then the earliest.
---Each counts for more than all who come after it together, so groups compare by their sums.
---@param guard monster
---@param foes adventurer[]
---@return table<adventurer, number>
local function priorities(guard, foes)
  local steps = costs_from(guard, { cost = 1 })
  local priority = {}
  for _, foe in ipairs(foes) do
    local after = list.count(foes, function(other)
      local own, others = steps[foe.cell] or math.huge, steps[other.cell] or math.huge
      return others > own or others == own and other.initiative > foe.initiative
    end)
    priority[foe] = 2 ^ after
  end
  return priority
end

---The foes that it could attack over the fewest traps, then with the least movement, then by priority.
---@param foes adventurer[]
---@param aims Aim[]
---@param priority table<adventurer, number>
---@return adventurer[]
local function foci(foes, aims, priority)
  local easiest = least(aims, traps, movement)
  local candidates = list.filter(foes, function(foe)
    return list.find(easiest, function(aim)
      return targets.can_hit(aim, foe)
    end) ~= nil
  end)
  return least(candidates, function(foe)
    return -priority[foe]
  end)
end

---The best attacks on a focus, whether or not the guard can get there this turn.
---@param guard monster
---@param focus adventurer
---@param aims Aim[]
---@param priority table<adventurer, number>
---@return { stop: Stop, group: adventurer[] }[]
local function best_attacks(guard, focus, aims, priority)
  -- A muddled guard is at a disadvantage anyway, so it gains nothing by backing off.
  local minds_adjacent = guard.range > 0 and guard.targets > 0 and not guard.muddled

  ---@param stop Stop
  ---@param group adventurer[]
  ---@return integer
  local function disadvantages(stop, group)
    return list.count(group, function(foe)
      return minds_adjacent and touches(stop.hex, foe)
    end)
  end

  local on_focus = list.filter(aims, function(aim)
    return targets.can_hit(aim, focus)
  end)
  local fullest = least(on_focus, traps, function(aim)
    return aim.stop.cost <= guard.move and 0 or 1
  end, function(aim)
    return disadvantages(aim.stop, { focus })
  end, function(aim)
    return -(#aim.caught + aim.picks)
  end)

  -- It settles whom to hit first, as it settles its focus: by movement, and then by priority.
  local by_name, groups = {}, {}
  for _, aim in ipairs(least(fullest, movement)) do
    for _, group in ipairs(targets.groups(aim, focus)) do
      by_name[targets.name(group)] = group
    end
  end
  for _, group in pairs(by_name) do
    table.insert(groups, group)
  end
  groups = least(groups, function(group)
    return -list.sum(group, function(foe)
      return priority[foe]
    end)
  end)

  -- Only then does it settle where from, so it may go further to shoot the same foes better.
  local attacks = {}
  for _, group in ipairs(groups) do
    for _, aim in ipairs(fullest) do
      if targets.can_hit_exactly(aim, group) then
        table.insert(attacks, { stop = aim.stop, group = group })
      end
    end
  end
  return least(attacks, function(attack)
    return disadvantages(attack.stop, attack.group)
  end, movement)
end

---Where a guard ends that cannot get to its goal this turn.
---@param guard monster
---@param goal cell
---@param stops Stop[]
---@return Stop[]
local function approaches(guard, goal, stops)
  local cost_left, traps_left = costs_to({ goal }, terrain.way(guard))
  local open = list.filter(stops, function(stop)
    return stop.cost <= guard.move and cost_left[stop.hex] ~= nil
  end)
  return least(open, function(stop)
    return stop.traps + (traps_left and traps_left[stop.hex] or 0)
  end, function(stop)
    return cost_left[stop.hex]
  end, function(stop)
    return stop.cost
  end)
end

---Every equally good turn of a guard, each a list: the hex where it ends, then the hexes that it attacks.
---@param guard monster
---@return cell[][]
local function plans(guard)
  local foes = list.filter(all "adventurer", function(foe)
    return foe.cell ~= nil
  end)
  local stops = terrain.stops(guard)
  local aims = targets.aims(guard, foes, stops)
  local priority = priorities(guard, foes)
  local found, listed, approached = {}, {}, {}

  ---@param hex cell
  ---@param group adventurer[]
  local function add(hex, group)
    local name = hex.id .. " " .. targets.name(group)
    if not listed[name] then
      listed[name] = true
      local attacked = list.map(list.sorted(group), function(foe)
        return foe.cell
      end)
      table.insert(found, list.join({ hex }, attacked))
    end
  end

  for _, focus in ipairs(foci(foes, aims, priority)) do
    for _, attack in ipairs(best_attacks(guard, focus, aims, priority)) do
      local goal = attack.stop.hex
      if attack.stop.cost <= guard.move then
        add(goal, guard.targets > 0 and attack.group or {})
      elseif not approached[goal] then
        approached[goal] = true
        for _, stop in ipairs(approaches(guard, goal, stops)) do
          add(stop.hex, {})
        end
      end
    end
  end
  return #found > 0 and found or { { guard.cell } }
end

extend.kind "monster" { methods = { plans = plans } }
