-- Unexplored tiles, and the scenario's encounter tables.
local COLOURS = { "yellow", "amber", "red" }
local FACES = { "symbol", 2, 3, 4, 5, 6 }

die "encounter" { faces = FACES }

extend.kind "tile" {
  fields = {
    colour = { one_of("green", "yellow", "amber", "red"), default = "green" },
    explored = false,
  },
  defaults = {
    describe = function(self)
      return self:unexplored() and text("unexplored, {}", self.colour) or nil
    end,
  },
  methods = {
    ---Whether an encounter still awaits the first character to enter.
    ---@param self tile
    ---@return boolean
    unexplored = function(self)
      return self.colour ~= "green" and not self.explored
    end,
  },
}

extend.kind "scenario" {
  fields = {
    encounters = { "table", default = {}, doc = "For each colour, six results: for the symbol face, then 2 to 6." },
  },
}

kind "happening" {
  doc = "What a table's `event` names. It befalls the active character, who bears it if it `lasts`.",
  anonymous = true,
  fields = { run = { "function?", doc = "(self, character): what it does." } },
  defaults = { icon = "warning" },
}

event "explore" {
  doc = "A character is the first on an unexplored tile.",
  fields = { who = "character", tile = "tile" },
  resolve = function(e)
    say("{} explores {}.", e.who, e.tile)
    emit.encounter_roll { who = e.who, colour = e.tile.colour }
  end,
}

event "encounter_roll" {
  doc = "The encounter die is rolled on the table of one colour.",
  fields = { who = "character", colour = one_of(table.unpack(COLOURS)) },
  resolve = function(e)
    local face = roll("encounter", e.who, "encounter")
    emit.encounter { who = e.who, result = game.scenario.encounters[e.colour][list.index(FACES, face)] }
  end,
}

---@param id string
---@param character character
local function befall(id, character)
  local happening = create(id)
  say("{}. {}", happening, happening.text or "")
  if happening.lasts then
    apply(happening, character)
  end
  if happening.run then
    happening:run(character)
  end
  if not happening.at then
    destroy(happening)
  end
end

event "encounter" {
  doc = "One result of an encounter table is resolved. A spawn goes as far as the models in the box allow.",
  fields = { who = "character", result = "table" },
  resolve = function(e)
    local result = e.result
    if result.roll then
      say("The {} table is rolled on instead.", result.roll)
      emit.encounter_roll { who = e.who, colour = result.roll }
    elseif result.event then
      befall(result.event, active() or e.who)
    elseif
      not result.spawn
      or emit.spawn({ enemy = result.spawn, count = result.count, near = e.who, together = result.together }).cancelled
    then
      say "Nothing stirs."
    end
  end,
}

-- The rest of this file checks a scenario's tables as it is set up, so that no fault waits for a rare roll.

local TYPES = {
  spawn = "string",
  count = "number",
  together = "boolean",
  event = "string",
  roll = "string",
  poison = "boolean",
}

---@param result any
---@return string? fault
local function fault_in_result(result)
  if type(result) ~= "table" then
    return 'a result is a table, such as { spawn = "zombie" } or {}'
  end
  for key, given in pairs(result) do
    if not TYPES[key] then
      return text("`{}` is not one of spawn, count, together, event, roll and poison", key)
    elseif type(given) ~= TYPES[key] then
      return text("`{}` must be a {}", key, TYPES[key])
    end
  end
  if (result.spawn and 1 or 0) + (result.event and 1 or 0) + (result.roll and 1 or 0) > 1 then
    return "a result has only one of spawn, event and roll"
  elseif (result.count or result.together) and not result.spawn then
    return "count and together go with spawn"
  elseif result.count and (math.type(result.count) ~= "integer" or result.count < 1) then
    return "count must be a whole number from 1"
  elseif result.spawn and not list.has(definitions "enemy", result.spawn) then
    return text("there is no enemy `{}`", result.spawn)
  elseif result.event and not list.has(definitions "happening", result.event) then
    return text("there is no event `{}`; there are {}", result.event, definitions "happening")
  elseif result.roll and not game.scenario.encounters[result.roll] then
    return text("there is no {} table to roll on", result.roll)
  end
end

---@param colour string
---@param results any
---@return string? fault
local function fault_in_table(colour, results)
  if not list.has(COLOURS, colour) then
    return "the tables are yellow, amber and red"
  elseif type(results) ~= "table" or #results ~= #FACES then
    return "it needs a list of six results, for the faces symbol, 2, 3, 4, 5 and 6"
  end
  local ends = false
  for place, result in ipairs(results) do
    local fault = fault_in_result(result)
    if fault then
      return text("face {}: {}", FACES[place], fault)
    end
    ends = ends or not result.roll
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
        report(tile.id .. " = {", "tile {} is {2}, but [encounters] has no {2} table", tile.id, tile.colour)
      end
    end
  end,
}

rule "encounters" {
  -- Nobody enters the tile that they start on, so it has no encounter.
  after "set_up" {
    name = "Starting tiles",
    priority = "ahead-of-cards",
    run = function()
      for _, square in ipairs(game.scenario.start) do
        square.tile.explored = true
      end
    end,
  },

  after "enter" {
    name = "Exploring",
    when = function(_, e)
      return e.tile:unexplored()
    end,
    run = function(_, e)
      e.tile.explored = true
      emit.explore { who = e.who, tile = e.tile }
    end,
  },
}
