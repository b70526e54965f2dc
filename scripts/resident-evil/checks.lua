-- What `rulekeeper check` says of a scenario that loads, but cannot be won or loses something without a word.
local goals = require "goals"
local tables = require "encounter-tables"
local checks = {}

local ANY_DISTANCE = 256 * 256

---@alias reporter fun(place: (string|entity)?, template: string, ...: any)

-- Keys, and the doors that they lie behind

---@param id string
---@return pile[]
local function decks_with(id)
  return list.filter(all "pile", function(pile)
    return pile:has(id)
  end)
end

---@param deck pile
---@return item_token[]
local function tokens_of(deck)
  return list.filter(all "item_token", function(token)
    return token.draws == deck.id
  end)
end

---@param id string
---@return boolean
local function is_handed_out(id)
  local given = list.join(game.scenario.extras, game.scenario.gear, table.unpack(list.map(party(), value.equipment)))
  return list.has(given, id) or #all(id) > 0
end

value "found_at" {
  doc = "The pieces or squares that can yield the item whose id is the context, or false if it takes none to get it.",
  base = function(_, id)
    local decks = decks_with(id)
    if #decks == 0 or is_handed_out(id) then
      return false
    end
    return list.join(table.unpack(list.map(decks, tokens_of)))
  end,
}

---The squares that the party can get to, if some doors stay shut and all others open.
---@param shut door[]
---@return table<cell, boolean>
local function squares_short_of(shut)
  local reached = {}
  for _, start in ipairs(game.scenario.start) do
    for _, square in ipairs(reach(start, ANY_DISTANCE, { doors = true, links = true, avoid = shut })) do
      reached[square] = true
    end
  end
  return reached
end

---Those of an item's sources that no shut door keeps the party from. One that is cut off by anything else counts,
---since a special rule must be meant to lead there.
---@param sources entity[]
---@param reached table<cell, boolean>
---@param open table<cell, boolean> what could be reached with every door open
---@return entity[]
local function within_reach(sources, reached, open)
  return list.filter(sources, function(source)
    return reached[source.cell] or not open[source.cell]
  end)
end

---Opens door after door, as far as the party can with the luckiest draws. Returns the squares that it gets to.
---@param open table<cell, boolean>
---@param withheld? string a key that it has to do without
---@return table<cell, boolean>
local function explore(open, withheld)
  local shut = list.filter(all "door", function(door)
    return not door.open and (door.lock or door.opens_from)
  end)
  while true do
    local reached = squares_short_of(shut)
    local opened = list.filter(shut, function(door)
      local sources = door.lock and value.found_at(game, door.lock)
      local has_key = not sources or #within_reach(sources, reached, open) > 0
      local is_withheld = withheld ~= nil and door.lock == withheld
      return has_key and not is_withheld and (not door.opens_from or reached[door.opens_from])
    end)
    if #opened == 0 then
      return reached
    end
    shut = list.minus(shut, opened)
  end
end

---Whether a shuffle can put every copy of a key below the cards that some tokens draw.
---@param id string
---@param sources entity[]
---@return boolean
local function can_be_missed(id, sources)
  local left = sources
  for _, deck in ipairs(decks_with(id)) do
    local others = list.minus(left, tokens_of(deck))
    if #left - #others > #deck - #deck:contents(id) then
      return false
    end
    left = others
  end
  return #left == 0
end

---@param door door
---@param reached table<cell, boolean>
---@return boolean
local function bars_the_way(door, reached)
  return not door.open and reached[door.sides[1]] ~= reached[door.sides[2]]
end

---@param report reporter
---@param id string
---@param open table<cell, boolean>
local function check_key(report, id, open)
  local sources = value.found_at(game, id)
  if not sources or #sources == 0 then
    return
  end
  local reached = explore(open, id)
  local near = within_reach(sources, reached, open)
  local door = list.find(all "door", function(door)
    return door.lock == id and bars_the_way(door, reached)
  end)
  if not door or #near == #sources then
    return
  end
  local far = list.map(list.minus(sources, near), function(source)
    return source.cell.id
  end)
  if #near == 0 then
    report(door, "the door {} needs `{}`, which cannot be reached without it; move it from {}", door.id, id, far)
  elseif can_be_missed(id, near) then
    report(door, "the door {} needs `{}`, which a shuffle can put beyond it; move the tokens at {}", door.id, id, far)
  end
end

---Reports the doors that can stay shut for good.
---@param report reporter
function checks.ways(report)
  local open = squares_short_of {}
  local keys = list.map(all "door", function(door)
    return door.lock
  end)
  for _, id in ipairs(list.unique(keys)) do
    check_key(report, id, open)
  end
  local reached = explore(open)
  for _, door in ipairs(all "door") do
    if door.opens_from and not reached[door.opens_from] and bars_the_way(door, reached) then
      report(door, "the door {} opens only from {}, which nobody can get to", door.id, door.opens_from.id)
    end
  end
end

check "ways-through" { run = checks.ways }

-- Goals

---Reports a missing goal, and the items that the scenario needs and cannot give.
---@param report reporter
function checks.goals(report)
  local scenario = game.scenario
  local has_place = goals.has_way_out(scenario) or goals.meeting_tile(scenario)
  if not (has_place or scenario.kill or scenario.goal or #scenario.fetch > 0 or #scenario.clear > 0) then
    local keys = "`leave_by`, `exit`, `escape_at`, `reach`, `secure`, `fetch`, `kill`, `clear` or `goal`"
    report("ruleset", "there is no way to win; give {}", keys)
  end
  for _, id in ipairs(list.unique(scenario.fetch)) do
    if not value.obtainable(game, id) then
      report("fetch", "`{}` must be fetched, but is in no deck; add it under [piles]", id)
    end
  end
  for _, id in ipairs(goals.needed_items()) do
    local sources = value.found_at(game, id)
    if sources and #sources == 0 then
      report(id, "`{}` is needed, but no token draws from its deck; add one under [pieces]", id)
    end
  end
end

check "reachable-goals" { run = checks.goals }

-- Decks

local DECKS = {
  { id = "deck-a", holds = "item" },
  { id = "deck-b", holds = "item" },
  { id = "deck-c", holds = "item" },
  { id = "narrative-deck", holds = "narrative" },
  { id = "tension-deck", holds = "tension" },
}

---Reports each card that the rules could not resolve when it is drawn.
---@param report reporter
function checks.decks(report)
  for _, deck in ipairs(DECKS) do
    local strays = list.map(find(deck.id):contents(), function(card)
      return not card:is(deck.holds) and card.def or nil
    end)
    for _, id in ipairs(list.unique(strays)) do
      report(id, "`{}` is no {} card, so it cannot be in `{}`", id, deck.holds, deck.id)
    end
  end
end

check "cards-in-their-decks" { run = checks.decks }

-- Spawn points

---Whether a roll on an encounter table can bring enemies.
---@param colour string
---@param tried string[] the tables that have led to this one
---@return boolean
local function spawns(colour, tried)
  for _, result in ipairs(tables.parts_of(colour)) do
    local rolls_on = result.roll and not list.has(tried, result.roll)
    if result.spawn or rolls_on and spawns(result.roll, list.join(tried, { colour })) then
      return true
    end
  end
  return false
end

value "encounter_spawns" {
  doc = "Whether exploring a tile can bring enemies onto its spawn points.",
  base = function(tile)
    return spawns(tile.colour, {})
  end,
}

---Reports the tiles on which an encounter's enemies would never appear.
---@param report reporter
function checks.spawn_points(report)
  local safe = list.map(game.scenario.start, function(square)
    return square.tile
  end)
  for _, tile in ipairs(list.minus(all "tile", list.join(safe, { game.scenario.leave_by }))) do
    if tile:unexplored() and value.encounter_spawns(tile) and #tile:all "spawn-point" == 0 then
      local fault = "tile {} is {}, but has no `spawn-point` for its encounter's enemies; add one under [pieces]"
      report(tile, fault, tile.id, tile.colour)
    end
  end
end

check "tile-spawn-points" { run = checks.spawn_points }

-- Starting items

---@param id string
---@return integer
local function slots_of(id)
  return definition(id).takes_slots
end

---Reports the starting items that go to nobody.
---@param report reporter
function checks.gear(report)
  local scenario = game.scenario
  local takers = math.max(#party(), scenario.min_party, scenario.extras_for or 0)
  if #scenario.extras > takers then
    local fault = "a party of {} takes one of `extras` each, so nobody gets {}; use `gear`, or set `extras_for = {}`"
    report("extras", fault, takers, list.slice(scenario.extras, takers + 1), #scenario.extras)
  end
  local room = -list.sum(list.slice(scenario.extras, 1, #party()), slots_of)
  for _, character in ipairs(party()) do
    room = room + value.slots(character) - list.sum(value.equipment(character), slots_of)
  end
  local needed = list.sum(scenario.gear, slots_of)
  if needed > math.max(room, 0) then
    report(
      "gear",
      "`gear` fills {} slots, but the party has {} free, so some goes to nobody",
      needed,
      math.max(room, 0)
    )
  end
end

check "starting-gear" { run = checks.gear }

return checks
