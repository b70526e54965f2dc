-- How a scenario writes its encounter tables. They are checked as it is set up, so that no fault waits for a rare roll.
local tables = {}

tables.COLOURS = { "yellow", "amber", "red" }
tables.FACES = { "symbol", 2, 3, 4, 5, 6 }

local PART = {
  fields = {
    { "spawn", "id:enemy|id:remains", "An enemy, or a corpse, for the tile's spawn points." },
    { "count", "integer", "How many, if not one." },
    { "together", "boolean", "All the enemies use the nearest spawn point." },
    { "event", "id:happening", "It befalls the active character." },
    { "roll", one_of(table.unpack(tables.COLOURS)), "Another table is rolled on." },
    { "poison", "boolean", "The result bears the poison symbol." },
  },
}
local TABLE = { rows = tables.FACES, each = { each = PART, or_one = true } }

extend.kind "scenario" {
  fields = {
    encounters = {
      "table",
      default = {},
      doc = "For each colour, six results: for the symbol face, then 2 to 6. A result may list several things.",
      form = { fields = { { "yellow", TABLE }, { "amber", TABLE }, { "red", TABLE } } },
    },
  },
}

---The things that a result lists, or else the result alone.
---@param result table
---@return table[]
function tables.parts(result)
  return result[1] and result or { result }
end

---Every part of every result of one of the scenario's tables.
---@param colour string
---@return table[]
function tables.parts_of(colour)
  return list.join(table.unpack(list.map(game.scenario.encounters[colour] or {}, tables.parts)))
end

---Whether what a result spawns is a corpse, and no enemy.
---@param id string
---@return boolean
function tables.is_corpse(id)
  return list.has(definitions "remains", id)
end

local TYPES = {
  spawn = "string",
  count = "number",
  together = "boolean",
  event = "string",
  roll = "string",
  poison = "boolean",
}

---@param part any
---@return string? fault
local function fault_in_part(part)
  if type(part) ~= "table" then
    return 'a result is a table, such as { spawn = "zombie" } or {}, or a list of them'
  end
  for key, given in pairs(part) do
    if not TYPES[key] then
      return text("`{}` is not one of spawn, count, together, event, roll and poison", key)
    elseif type(given) ~= TYPES[key] then
      return text("`{}` must be a {}", key, TYPES[key])
    end
  end
  if (part.count or part.together) and not part.spawn then
    return "count and together go with spawn"
  elseif part.count and (math.type(part.count) ~= "integer" or part.count < 1) then
    return "count must be a whole number from 1"
  elseif part.spawn and not list.has(list.join(definitions "enemy", definitions "remains"), part.spawn) then
    return text("there is no enemy or corpse `{}`", part.spawn)
  elseif part.together and tables.is_corpse(part.spawn) then
    return "only enemies appear together"
  elseif part.event and not list.has(definitions "happening", part.event) then
    return text("there is no event `{}`; there are {}", part.event, definitions "happening")
  elseif part.roll and not game.scenario.encounters[part.roll] then
    return text("there is no {} table to roll on", part.roll)
  end
end

---@param colour string
---@param results any
---@return string? fault
local function fault_in_table(colour, results)
  if not list.has(tables.COLOURS, colour) then
    return "the tables are yellow, amber and red"
  elseif type(results) ~= "table" or #results ~= #tables.FACES then
    return "it needs a list of six results, for the faces symbol, 2, 3, 4, 5 and 6"
  end
  local ends = false
  for place, result in ipairs(results) do
    local rolls_again = false
    for _, part in ipairs(type(result) == "table" and tables.parts(result) or { result }) do
      local fault = fault_in_part(part)
      if fault then
        return text("face {}: {}", tables.FACES[place], fault)
      end
      rolls_again = rolls_again or part.roll ~= nil
    end
    ends = ends or not rolls_again
  end
  return not ends and "every result rolls again" or nil
end

check "encounter-tables" {
  fatal = true,
  run = function(report)
    for colour, results in pairs(game.scenario.encounters) do
      local fault = fault_in_table(colour, results)
      if fault then
        report(colour .. " = [", "[encounters] {}: {}", colour, fault)
      end
    end
    for _, tile in ipairs(all "tile") do
      local is_start = list.find(game.scenario.start, function(square)
        return square.tile == tile
      end)
      if tile:unexplored() and not is_start and not game.scenario.encounters[tile.colour] then
        report(tile, "tile {} is {2}, but [encounters] has no {2} table", tile.id, tile.colour)
      end
    end
  end,
}

return tables
