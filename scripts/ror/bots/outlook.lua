-- How the greedy bot judges a position: what can be done there now, what lies near, and what may hit it.
local monsters = require "monsters"
local survivors = require "survivors"
local worth = require "bots/worth"
local outlook = {}

local FADE = 0.62

---Adds to `harm` what some lines would deal where.
---@param harm table<location, number>
---@param foe foe
---@param lines table[]
local function foresee(harm, foe, lines)
  local spot = foe.at
  for _, line in ipairs(lines) do
    if line.move then
      for _ = 1, monsters.strength(foe, line) do
        local circuit = game.scenario.circuit
        local corner = list.index(circuit, spot)
        spot = corner and circuit[corner % #circuit + 1] or adjacent(spot, { links = "only" })[1] or spot
      end
    elseif line.leap then
      local prey = nearest(spot, survivors.within(spot, line.leap))[1]
      spot = prey and prey.cell or spot
    elseif line.damage then
      for _, cell in ipairs(monsters.area(spot, line.area)) do
        harm[cell] = (harm[cell] or 0) + monsters.strength(foe, line)
      end
    end
  end
end

---The damage to expect in each location: from the revealed cards still to come, and a little from the next round's.
---@return table<location, number>
local dangers = cached(function()
  local harm = {}
  for _, foe in ipairs(all "foe") do
    local card = worth.coming(foe)
    if card then
      foresee(harm, foe, card.lines)
    end
    local species = foe:species()
    for _, cell in ipairs(cells_of(foe)) do
      harm[cell] = (harm[cell] or 0) + 0.2 * (math.min(species.rank, 3) + species.levels)
    end
  end
  return harm
end)

---Whether a survivor would meet an objective's terms on getting there.
---@param survivor survivor
---@param location location
---@return boolean
local function would_meet(survivor, location)
  if location:is "meeting-point" then
    return #list.without(location:contents "ally", survivor) > 0
  end
  return location:met(survivor)
end

---@class Errand
---@field place entity
---@field worth number
---@field slack integer how far off is near enough
---@field ready? boolean whether getting there is all that it takes
---@field interact? boolean
---@field share? number how much of it is left to this survivor

---All that a survivor might head for.
---@param survivor survivor
---@return Errand[]
local function errands(survivor)
  local found, teleporter, boss = {}, all("teleporter")[1], all("boss")[1]
  local others = list.without(survivors.living(), survivor)
  ---@param errand table an Errand, which may have no `worth` or be `shared`
  local function add(errand)
    if errand.worth and errand.worth > 0 then
      local _, gap = nearest(errand.place, others)
      -- What another survivor is nearer to is left to them.
      errand.share = not errand.shared and gap and gap < distance(survivor, errand.place) and 0.55 or 1
      found[#found + 1] = errand
    end
  end
  for _, location in ipairs(all "location") do
    local gain = worth.objective(survivor, location, teleporter)
    if gain then
      local ready = would_meet(survivor, location)
      local shared = location:is "meeting-point"
      add { place = location, worth = gain, slack = 0, ready = ready, interact = location.interact, shared = shared }
    end
  end
  for _, feature in ipairs(all "feature") do
    add { place = feature, worth = worth.feature(survivor, feature), slack = 0, ready = true, interact = true }
  end
  for _, marker in ipairs(boss and {} or all "unrevealed") do
    add { place = marker, worth = 1.5, slack = 0 }
  end
  for _, foe in ipairs(all "foe") do
    local gain = foe == boss and 12 or 0.6 * worth.hit(foe, 2 * value.damage(survivor))
    add { place = foe, worth = gain, slack = 1, shared = foe == boss }
  end
  return found
end

---@class View
---@field who any.ally
---@field harm table<location, number>
---@field errands Errand[]
---@field interactions table<location, number[]> what an Interact is worth there, for each errand that takes one
---@field foes foe[]

---What a figure needs to know to judge any location.
---@param who any.ally
---@return View
outlook.of = cached(function(who)
  local own, interactions = who:is "survivor" and errands(who) or {}, {}
  for _, errand in ipairs(own) do
    for _, cell in ipairs(errand.ready and errand.interact and cells_of(errand.place) or {}) do
      interactions[cell] = list.join(interactions[cell] or {}, { errand.worth })
    end
  end
  return { who = who, harm = dangers(), errands = own, interactions = interactions, foes = all "foe" }
end)

---What attacking a foe is worth for each attack that it takes, and how many those are.
---@param who any.ally
---@param foe foe
---@param card entity
---@param attacks integer how many are left
---@return number, integer
outlook.attack = cached(function(who, foe, card, attacks)
  local amount = math.max(1, value.attack_damage(who, { target = foe, card = card }))
  local needed = foe:is "boss" and 1 or math.ceil(foe:health_left() / amount)
  return needed <= attacks and worth.hit(foe, amount * needed) / needed or 0, needed
end)

---What each of so many attacks could earn from a location, best first, as a loss.
---@param view View
---@param cell location
---@param attacks integer
---@param card entity
---@return number[]
local function blows_from(view, cell, attacks, card)
  local who = view.who
  local range, blows, kills = value.range(who, card), {}, false
  for _, foe in ipairs(view.foes) do
    if distance(cell, foe) <= range then
      local gain, needed = outlook.attack(who, foe, card, attacks)
      kills = kills or gain > 0 and not foe:is "boss"
      table.move(list.times(-gain, foe:is "boss" and attacks or needed), 1, attacks, #blows + 1, blows)
    end
  end
  table.sort(blows)
  if kills and cell:is "hunting-ground" and not cell.completed and blows[1] then
    blows[1] = blows[1] - 3
  end
  return list.slice(blows, 1, attacks)
end

---What each of some icons could earn in a location, best first, as a loss.
---@param view View
---@param cell location
---@param icons string[]
---@param card entity
---@return number[]
local function earnings(view, cell, icons, card)
  local who, attacks = view.who, list.count(icons, "attack") + list.count(icons, "move/attack")
  local gains = attacks > 0 and blows_from(view, cell, attacks, card) or {}
  for _, gain in ipairs(view.interactions[cell] or {}) do
    gains[#gains + 1] = -gain
  end
  if who:is "survivor" then
    gains[#gains + 1] = list.has(icons, "heal") and -worth.healing(who, 1) or nil
    gains[#gains + 1] = list.has(icons, "armor") and who.armor < 3 and -1.1 or nil
  end
  table.sort(gains)
  return gains
end

---What it is worth to end a turn in a location.
---@param view View
---@param cell location
---@return number
local standing = cached(function(view, cell)
  local who = view.who
  if who:is "drone" then
    local _, gap = nearest(cell, survivors.living())
    local lonely = cell:is "meeting-point" and not cell.completed and gap == 0
    return -1.2 * math.max(0, gap - who.range) - 0.5 * gap + (lonely and 4 or 0)
  end
  local best, rest, done = 0, 0, 0
  for _, errand in ipairs(view.errands) do
    local gap = math.max(0, distance(cell, errand.place) - errand.slack)
    if gap == 0 and errand.ready and not errand.interact then
      done = done + errand.worth
    else
      local pull = 0.7 * errand.worth * errand.share * (errand.ready == false and 0.6 or 1) * FADE ^ gap
      best, rest = math.max(best, pull), rest + pull
    end
  end
  local harm = math.max(0, (view.harm[cell] or 0) - 0.7 * who.armor)
  local company = #list.without(cell:contents "ally", who) > 0 and 0.4 or 0
  return done + best + 0.1 * rest + company - harm * worth.health(who) - (harm >= who.health and 8 or 0)
end)

---What a location is worth to one who gets there with some icons left.
---@param view View
---@param cell location
---@param icons string[]
---@param card entity
---@return number
function outlook.at(view, cell, icons, card)
  local total, gains = standing(view, cell), #icons > 0 and earnings(view, cell, icons, card) or {}
  for place = 1, math.min(#icons, #gains) do
    total = total - gains[place]
  end
  return total
end

---What a step gains or costs on the way, and whether a move can go on after it. Nil if it is barred.
---@param who any.ally
---@param from location
---@param to location
---@return number?, boolean?
local function toll(who, from, to)
  if who:is "drone" then
    return 0, true
  end
  local danger, fears = not to.completed and to.danger, value.fears(who, who.using)
  if fears and danger == "guarded" and not to:is_clear() then
    return nil
  end
  local burns = (danger == "entering" and 1 or 0) + (from.danger == "leaving" and not from.completed and 1 or 0)
  local pain = fears and burns * (who.armor > 0 and 0.8 or who.health <= burns and 30 or worth.health(who)) or 0
  return (between(from, to):has "unrevealed" and 0.9 or 0) - pain - 0.05, not (fears and danger == "dead-stop")
end

---The best that can come of a step, with some more steps allowed after it.
---@param view View
---@param from location
---@param to location
---@param left integer
---@param judge fun(cell: location): number
---@return number
function outlook.step(view, from, to, left, judge)
  local gain, goes_on = toll(view.who, from, to)
  if not gain then
    return -math.huge
  end
  local best = judge(to)
  for _, onward in ipairs(goes_on and left > 0 and adjacent(to) or {}) do
    if distance(view.who, onward) > distance(view.who, to) then
      best = math.max(best, outlook.step(view, to, onward, left - 1, judge))
    end
  end
  return gain + best
end

---Judges locations for given icons, each only once.
---@param view View
---@param icons string[]
---@param card entity
---@return fun(cell: location): number
function outlook.judge(view, icons, card)
  local known = {}
  return function(cell)
    known[cell] = known[cell] or outlook.at(view, cell, icons, card)
    return known[cell]
  end
end

---The best that can come of some icons: with no move, or with one move first.
---@param view View
---@param icons string[]
---@param card entity
---@return number
function outlook.best(view, icons, card)
  local who = view.who
  local best = outlook.at(view, who.cell, icons, card)
  local icon = list.has(icons, "move") and "move" or list.has(icons, "move/attack") and "move/attack"
  if icon then
    local judge, left = outlook.judge(view, list.without(icons, icon), card), value.movement(who, card) - 1
    for _, first in ipairs(adjacent(who)) do
      best = math.max(best, outlook.step(view, who.cell, first, left, judge))
    end
  end
  return best
end

return outlook
