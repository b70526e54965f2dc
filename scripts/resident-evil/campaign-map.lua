-- The campaign map. A title declares a `location` for each scenario, and a campaign's file says `map = true`.
local answers = require "bots/answers"
local map = {}

extend.kind "campaign" {
  fields = {
    map = { "boolean", default = false, doc = "The players choose each scenario from the title's locations." },
  },
}

kind "location" {
  doc = "A scenario's place on the campaign map.",
  automatic = true,
  unique = true,
  fields = {
    scenario = { "string", doc = "The scenario's id." },
    district = { "string", doc = "Its row of the map." },
    known = { "boolean", default = false, doc = "It is on the map: from the start, or since it was discovered." },
    needs = { "id:item[]", default = {}, doc = "The items that unlock it. Once they have, this is empty." },
    reveals = { "id:location[]", default = {}, doc = "What winning it puts on the map." },
    final = { "boolean", default = false, doc = "Winning it wins the campaign." },
    untaken = { "string[]?", doc = "Once it has been played: the campaign's tokens that were left there." },
  },
  defaults = { icon = "pin" },
  methods = {
    ---@param self location
    ---@return boolean
    is_won = function(self)
      return list.has(game.completed, self.scenario)
    end,

    ---Whether it can be played next.
    ---@param self location
    ---@return boolean
    is_open = function(self)
      return self.known and #self.needs == 0 and (not self:is_won() or value.replayable(self))
    end,
  },
}

value "replayable" { doc = "Whether a location that has been won can be played again.", base = false }
value "spends_keys" { doc = "Whether the items that unlock a location are discarded.", base = false }

---@return boolean
local function has_map()
  return game.campaign ~= nil and game.campaign.map
end

---The location of the scenario that is laid out, if a campaign is played on the map.
---@return location?
function map.here()
  return has_map() and list.find(all "location", function(location)
    return location.scenario == game.playing
  end) or nil
end

event "discover" {
  doc = "A location is put on the map, locked if it needs anything.",
  fields = { location = "location" },
  can = function(e)
    return not e.location.known
  end,
  resolve = function(e)
    e.location.known = true
    say(#e.location.needs > 0 and "A path to {} is found. It is locked." or "A path to {} is found.", e.location)
  end,
}

---The cards that would unlock a location, if some holders have all of them.
---@param location location
---@param holders entity[]
---@return item[]?
function map.keys(location, holders)
  local cards = list.map(location.needs, function(id)
    local holder = list.find(holders, function(holder)
      return holder:has(id)
    end)
    return holder and holder:has(id)
  end)
  return location.known and #cards > 0 and #cards == #location.needs and cards or nil
end

event "unlock" {
  doc = "A location on the map is unlocked with some items.",
  fields = { location = "location", keys = "item[]" },
  resolve = function(e)
    say("{} is unlocked with: {}.", e.location, e.keys)
    e.location.needs = {}
    for _, key in ipairs(value.spends_keys(e.location) and e.keys or {}) do
      key:discard()
    end
  end,
}

-- Between scenarios items pass freely, and a key has no other use, so nobody is asked.
phase "unlock-paths" {
  when = has_map,
  run = function()
    for _, location in ipairs(all "location") do
      local keys = map.keys(location, list.join(party(), { find "stored-items" }))
      if keys then
        emit.unlock { location = location, keys = keys }
      end
    end
  end,
}

---The tokens on the board that belong to the campaign.
---@return token[]
function map.tokens()
  return list.filter(all "token", function(token)
    return token.once
  end)
end

---@param token token
---@return string
local function name_of(token)
  return token.def .. " " .. token.cell.id
end

---@param e table a `pick_scenario`
local function choose_location(_, e)
  local open = list.filter(all "location", function(location)
    return location:is_open()
  end)
  local location = choose("team", "Where to?", open, { verb = "play", hint = answers.where_to })
  if not location then
    finish("lost", "No scenario is left open.")
  end
  e.id = location.scenario
end

rule "campaign-map" {
  before "pick_scenario" { name = "Choose a location", when = has_map, run = choose_location },

  before "set_up" {
    name = "Tokens that are not in use",
    run = function()
      local here = map.here()
      for _, token in ipairs(map.tokens()) do
        local taken = here and here.untaken and not list.has(here.untaken, name_of(token))
        if taken or not (game.campaign or list.has(game.scenario.clear, token.def)) then
          destroy(token)
        end
      end
    end,
  },

  before "scenario_over" {
    name = "Mark the map",
    when = function()
      return map.here() and during "scenario"
    end,
    run = function(_, e)
      local here = map.here() --[[@as location]]
      here.untaken = list.map(map.tokens(), name_of)
      for _, id in ipairs(e.won and here.reveals or {}) do
        emit.discover { location = find(id) }
      end
    end,
  },

  after "start of end-phase" {
    name = "Put the tiles away",
    when = has_map,
    run = function()
      for _, tile in ipairs(all "tile") do
        tile.hidden = true
      end
    end,
  },

  modify "campaign_won" {
    when = has_map,
    set = function()
      return list.find(all "location", function(location)
        return location.final and location:is_won()
      end) ~= nil
    end,
  },
}

---A few words on whether a location can be played.
---@param location location
---@return string
function map.state_of(location)
  if not location.known then
    return "not found"
  elseif #location.needs > 0 then
    return text(
      "needs {}",
      table.concat(
        list.map(location.needs, function(id)
          return definition(id).name
        end),
        " + "
      )
    )
  elseif location:is_won() then
    return location:is_open() and "won, OPEN" or "done"
  end
  return "OPEN"
end

---The locations of each district, if a campaign is played on the map.
---@return location[][]
function map.districts()
  local locations = has_map() and all "location" or {}
  local names = list.unique(list.map(locations, function(location)
    return location.district
  end))
  return list.map(names, function(name)
    return list.filter(locations, function(location)
      return location.district == name
    end)
  end)
end

---The map as lines of the status display, one for each district.
---@return string[]
function map.lines()
  return list.map(map.districts(), function(locations)
    local boxes = list.map(locations, function(location)
      return text("[{}: {}]", location, map.state_of(location))
    end)
    return "  " .. table.concat(boxes, "--")
  end)
end

return map
