-- Unexplored tiles, and rolling on the scenario's encounter tables.
local tables = require "encounter-tables"
local COLOURS, FACES = tables.COLOURS, tables.FACES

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

---@param part table of a result
---@param character character
local function bring_on(part, character)
  if tables.is_corpse(part.spawn) then
    character:at_spawn_points(part.count or 1, function(square)
      emit.leave_corpse { at = square, corpse = part.spawn }
    end)
  elseif
    emit.spawn({ enemy = part.spawn, count = part.count, near = character, together = part.together }).cancelled
  then
    say "Nothing stirs."
  end
end

event "encounter" {
  doc = "One result of an encounter table is resolved. A spawn goes as far as the models in the box allow.",
  fields = {
    who = "character",
    result = "table",
    is_listed = { "boolean", default = false, doc = "It is one of the things that a result lists, each in its turn." },
  },
  resolve = function(e)
    local result = e.result
    for _, part in ipairs(result) do
      emit.encounter { who = e.who, result = part, is_listed = true }
    end
    if result.spawn then
      bring_on(result, e.who)
    end
    if result.event then
      befall(result.event, active() or e.who)
    end
    if result.roll then
      say(e.is_listed and "The {} table is rolled on too." or "The {} table is rolled on instead.", result.roll)
      emit.encounter_roll { who = e.who, colour = result.roll }
    end
    if not (result[1] or result.spawn or result.event or result.roll or e.is_listed) then
      say "Nothing stirs."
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
