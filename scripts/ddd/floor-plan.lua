-- The rules for arranging tiles: checking a house that a scenario lists, and searching for one at random.
--
-- A plan maps a square's number, counted in reading order, to a placing: `{ tile = ID, turns = N, exits = ... }`.
local rooms = require "rooms"

local COLUMNS, ROWS = rooms.COLUMNS, rooms.ROWS
local SQUARES = COLUMNS * ROWS
local OPPOSITE = { north = "south", east = "west", south = "north", west = "east" }

local plans = {}

---@param column integer
---@param row integer
---@return integer? square
function plans.number(column, row)
  return column >= 1 and column <= COLUMNS and row >= 1 and row <= ROWS and (row - 1) * COLUMNS + column or nil
end

---@param square integer
---@return integer column, integer row
function plans.position(square)
  return (square - 1) % COLUMNS + 1, (square - 1) // COLUMNS + 1
end

plans.ENTRANCE = plans.number(3, ROWS)

---For each square, the next one on each side.
---@type table<string, integer?>[]
local BEYOND = {}
for square = 1, SQUARES do
  local column, row = plans.position(square)
  BEYOND[square] = {}
  for side, step in pairs(rooms.STEP) do
    BEYOND[square][side] = plans.number(column + step[1], row + step[2])
  end
end

---@param square integer
---@param side string
---@return integer?
local function beyond(square, side)
  return BEYOND[square][side]
end

---The section that a square belongs to and, on the house's edge, the turns that put the windows outward.
---@param square integer
---@return string section, integer? turns
local function section_of(square)
  for at, side in ipairs(rooms.SIDES) do
    local before, after = rooms.SIDES[(at - 2) % 4 + 1], rooms.SIDES[at % 4 + 1]
    if not beyond(square, side) and beyond(square, after) then
      return square == plans.ENTRANCE and "entrance" or beyond(square, before) and "outer" or "corner", at - 1
    end
  end
  return "inner"
end

---@param tile string
---@param turns integer
---@return table
local function placing(tile, turns)
  return { tile = tile, turns = turns, exits = tile_exits(tile, turns) }
end

---A side on which an opening of this square meets a wall, or its wall meets an opening.
---@param plan table
---@param square integer
---@return string?
local function blocked_side(plan, square)
  for _, side in ipairs(rooms.SIDES) do
    local other, opens = beyond(square, side), plan[square].exits[side] ~= nil
    if (not other and opens) or (plan[other] and opens ~= (plan[other].exits[OPPOSITE[side]] ~= nil)) then
      return side
    end
  end
end

---Whether the tiles that this square leads to are closed in for good, short of the whole house. A sealed
---room may never open, so no way leads on through one.
---@param plan table
---@param start integer
---@return boolean
local function is_cut_off(plan, start)
  local reached, seen = { start }, { [start] = true }
  for _, square in ipairs(reached) do
    for _, side in ipairs(rooms.SIDES) do
      local exit = plan[square].exits[side]
      local other = exit and (exit ~= "seal" or square == start) and beyond(square, side)
      if other and not plan[other] then
        return false
      elseif other and not seen[other] then
        reached[#reached + 1], seen[other] = other, true
      end
    end
  end
  return #reached < SQUARES
end

---@param word string such as `chapel/1`
---@param square integer
---@return table? placing, string? fault
local function read_placing(word, square)
  local where = rooms.square(plans.position(square))
  local id, written = word:match "^(.-)/([0-3])$"
  id = id or word
  local section, outward = section_of(square)
  local suitable = list.filter(definitions "tile", function(other)
    return definition(other).section == section
  end)
  if id:find "/" then
    return nil, text("`{}` on {} must be a tile's id, then /0, /1, /2 or /3 for its quarter turns", word, where)
  elseif not list.has(suitable, id) then
    return nil, text("{} takes one of the {} tiles, not `{}`; they are {}", where, section, id, suitable)
  elseif written and outward and tonumber(written) ~= outward then
    return nil, text("the windows of `{}` on {} must face outward; write `{}/{}`, or no turns", id, where, id, outward)
  end
  return placing(id, outward or tonumber(written or "0", 10))
end

---Adds a row of a scenario's `house` to a plan.
---@param plan table
---@param line string
---@return string? fault
local function read_row(plan, line)
  local _, count = line:gsub("%S+", "")
  if count ~= COLUMNS then
    return text("row {} must have {} tiles, not {}", #plan // COLUMNS + 1, COLUMNS, count)
  end
  for word in line:gmatch "%S+" do
    local square = #plan + 1
    local read, fault = read_placing(word, square)
    if not read then
      return fault
    end
    plan[square] = read
    local where, side = rooms.square(plans.position(square)), blocked_side(plan, square)
    local copies = list.count(plan, function(other)
      return other.tile == read.tile
    end)
    if copies > math.max(1, definition(read.tile).supply) then
      return text("the box has no further `{}` for {}", read.tile, where)
    elseif side then
      return text("an opening faces a wall on the {} side of `{}` on {}", side, read.tile, where)
    end
  end
end

---Reads the rows of a scenario's `house`, up to the first thing that breaks a rule of the book.
---@param rows string[]
---@return table plan, string? fault, string? row the one with the fault
function plans.read(rows)
  local plan = {}
  if #rows ~= ROWS then
    return plan, text("there must be {} rows, not {}", ROWS, #rows)
  end
  for _, line in ipairs(rows) do
    local fault = read_row(plan, line)
    if fault then
      return plan, fault, line
    end
  end
  for square = 1, SQUARES do
    if is_cut_off(plan, square) then
      return plan, text("no way leads from {} to all the other tiles", rooms.square(plans.position(square)))
    end
  end
  return plan
end

---Every way to fill a square, in the order in which they are tried.
---@param square integer
---@param tiles string[]
---@return table[]
local function placings(square, tiles)
  local section, outward = section_of(square)
  local found = {}
  for depth, id in ipairs(tiles) do
    if definition(id).section == section then
      for quarter = 1, outward and 1 or 4 do
        -- A tile's depth in the shuffled stack also decides which way up it is tried first.
        found[#found + 1] = placing(id, outward or (depth + quarter) % 4)
      end
    end
  end
  return found
end

---@param tile_exits table
---@return string
local function outline(tile_exits)
  local n, e, s, w = tile_exits.north, tile_exits.east, tile_exits.south, tile_exits.west
  return (n and "n" or "") .. (e and "e" or "") .. (s and "s" or "") .. (w and "w" or "")
end

---Turns and swaps tiles until the house is legal and connected. The search is exhaustive: it fails only if no such
---house can be made of these tiles.
---@param stack string[] the shuffled tiles
---@param pinned table<integer, string> tiles that must lie on these squares
---@param wanted table a plan to keep to where it can be
---@return table? plan
function plans.search(stack, pinned, wanted)
  local first, rest, choices, left, plan, known = {}, {}, {}, {}, {}, {}
  for _, id in ipairs(stack) do
    left[id] = definition(id).supply
  end
  for square = 1, SQUARES do
    table.insert((pinned[square] or square == plans.ENTRANCE) and first or rest, square)
    if pinned[square] then
      left[pinned[square]] = 1
      choices[square] = placings(square, { pinned[square] })
    else
      local sort = table.concat { section_of(square) }
      known[sort] = known[sort] or placings(square, stack)
      choices[square] = list.join({ wanted[square] }, known[sort])
    end
  end
  local order = list.join(first, rest)

  ---@param at integer a place in `order`
  ---@return boolean
  local function fill(at)
    local square, tried = order[at], {}
    for _, choice in ipairs(square and choices[square] or {}) do
      -- Where one tile has failed, so will any other with openings on the same sides.
      local shape = outline(choice.exits)
      if (left[choice.tile] or 0) > 0 and not tried[shape] then
        tried[shape], plan[square], left[choice.tile] = true, choice, left[choice.tile] - 1
        if not blocked_side(plan, square) and not is_cut_off(plan, square) and fill(at + 1) then
          return true
        end
        plan[square], left[choice.tile] = nil, left[choice.tile] + 1
      end
    end
    return square == nil
  end
  return fill(1) and plan or nil
end

return plans
