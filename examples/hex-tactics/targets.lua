-- Whom a guard could attack, from each hex where it might stand.

local ALL_TARGETS = 6

local targets = {}

---One way to aim from a hex.
---@class Aim
---@field stop Stop
---@field caught adventurer[] Those under the area, who are all attacked.
---@field others adventurer[] Those in range beside them.
---@field picks integer How many of the others are attacked too.

---The hexes that are at most so many plain steps from any of some places.
---@param places entity[]
---@param steps integer
---@return table<cell, integer>
local function around(places, steps)
  return (costs_from(places, { cost = 1, limit = steps }))
end

---@param foes adventurer[]
---@param hexes cell[]
---@return adventurer[]
local function standing_on(foes, hexes)
  return list.map(hexes, function(hex)
    local foe = hex:has "adventurer"
    return list.has(foes, foe) and foe or nil
  end)
end

---A name for a group of figures, whatever their order.
---@param group adventurer[]
---@return string
function targets.name(group)
  local ids = list.map(list.sorted(group), function(each)
    return each.id
  end)
  return table.concat(ids, " ")
end

---The groups that a ranged area can cover, each with the hexes from which it can be thrown on them.
---@param guard monster
---@param foes adventurer[]
---@return { group: adventurer[], from: table<cell, integer> }[]
local function throws(guard, foes)
  -- Many layings cover the same group, and one search serves them all.
  local by_group = {}
  for _, foe in ipairs(foes) do
    for _, hexes in ipairs(templates_over(guard.area, foe)) do
      local group = standing_on(foes, hexes)
      local name = targets.name(group)
      by_group[name] = by_group[name] or { group = group, hexes = {} }
      table.move(hexes, 1, #hexes, #by_group[name].hexes + 1, by_group[name].hexes)
    end
  end
  local found = {}
  for _, each in pairs(by_group) do
    table.insert(found, { group = each.group, from = around(list.unique(each.hexes), guard.range) })
  end
  return found
end

---Makes a function that lists the groups which a guard's area can cover from a hex, in sight or not.
---@param guard monster
---@param foes adventurer[]
---@return fun(hex: cell): adventurer[][]
local function area_cover(guard, foes)
  if guard.range == 0 then
    return function(hex)
      return list.map(templates_at(guard.area, hex), function(hexes)
        return standing_on(foes, hexes)
      end)
    end
  end
  local all_throws = throws(guard, foes)
  return function(hex)
    return list.map(all_throws, function(throw)
      return throw.from[hex] and throw.group or nil
    end)
  end
end

---Every different way for a guard to hit somebody from each stop. One with no attack aims as for plain melee.
---@param guard monster
---@param foes adventurer[]
---@param stops Stop[]
---@return Aim[]
function targets.aims(guard, foes, stops)
  local attacks = guard.targets > 0
  local cover = attacks and #guard.area > 0 and area_cover(guard, foes)
  local picks = guard.targets >= ALL_TARGETS and #foes or math.max(guard.targets, 1) - (cover and 1 or 0)
  local in_range = {}
  for _, foe in ipairs(foes) do
    in_range[foe] = around({ foe }, attacks and math.max(guard.range, 1) or 1)
  end

  local aims = {}
  for _, stop in ipairs(stops) do
    local hex, sight = stop.hex, {}
    ---@param foe adventurer
    ---@return boolean
    local function seen(foe)
      if sight[foe] == nil then
        sight[foe] = sees(hex, foe)
      end
      return sight[foe]
    end

    local single = list.filter(foes, function(foe)
      return picks > 0 and in_range[foe][hex] ~= nil and seen(foe)
    end)
    if #single > 0 then
      table.insert(aims, { stop = stop, caught = {}, others = single, picks = math.min(picks, #single) })
    end
    local listed = {}
    for _, group in ipairs(cover and cover(hex) or {}) do
      local caught = list.filter(group, seen)
      local name = #caught > 0 and targets.name(caught)
      if name and not listed[name] then
        listed[name] = true
        local others = list.minus(single, caught)
        table.insert(aims, { stop = stop, caught = caught, others = others, picks = math.min(picks, #others) })
      end
    end
  end
  return aims
end

---Whether an aim can include a foe.
---@param aim Aim
---@param foe adventurer
---@return boolean
function targets.can_hit(aim, foe)
  return list.has(aim.caught, foe) or aim.picks > 0 and list.has(aim.others, foe)
end

---Whether an aim can hit this very group, and nobody else.
---@param aim Aim
---@param group adventurer[]
---@return boolean
function targets.can_hit_exactly(aim, group)
  local picked = list.minus(group, aim.caught)
  return #group == #aim.caught + aim.picks and #picked == aim.picks and #list.minus(picked, aim.others) == 0
end

---Every group that an aim can hit with the focus among them.
---@param aim Aim
---@param focus adventurer
---@return adventurer[][]
function targets.groups(aim, focus)
  local groups = {}
  local others = list.without(aim.others, focus)
  local size = #aim.caught + aim.picks

  ---@param group adventurer[]
  ---@param first integer The first of the others that may still be added.
  local function fill(group, first)
    if #group == size then
      table.insert(groups, group)
      return
    end
    for place = first, #others - (size - #group) + 1 do
      fill(list.join(group, { others[place] }), place + 1)
    end
  end

  fill(list.unique(list.join(aim.caught, { focus })), 1)
  return groups
end

return targets
