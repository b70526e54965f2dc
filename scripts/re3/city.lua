-- The city map: its 14 locations, finding and unlocking paths, and replaying a scenario.
local answers = require "bots/answers"
local map = require "resident-evil/campaign-map"

---@param id string
---@param name string
---@param fields table
local function place_on_map(id, name, fields)
  fields.name, fields.scenario, fields.district = name, "re3/" .. id, name:sub(1, -3)
  location(id)(fields)
end

place_on_map("downtown-1", "Downtown 1", { known = true })
place_on_map("downtown-2", "Downtown 2", {})
place_on_map("downtown-3", "Downtown 3", { needs = { "battery" } })
place_on_map("uptown-1", "Uptown 1", { known = true })
place_on_map("uptown-2", "Uptown 2", {})
place_on_map("uptown-3", "Uptown 3", { needs = { "fire-hose" }, stand_in = { "needs" } })
place_on_map("commercial-1", "Commercial 1", { known = true })
place_on_map("commercial-2", "Commercial 2", { needs = { "lighter", "lighter-fluid" }, stand_in = { "needs" } })
place_on_map("commercial-3", "Commercial 3", { needs = { "square-crank" }, stand_in = { "needs" } })
place_on_map("rpd-1", "R.P.D. 1", { needs = { "precinct-key" } })
place_on_map("rpd-2", "R.P.D. 2", { needs = { "id-card" }, stand_in = { "needs" } })
place_on_map("rpd-3", "R.P.D. 3", { needs = { "bolt-cutters" }, stand_in = { "needs" } })
place_on_map(
  "clock-tower-1",
  "Clock Tower 1",
  { known = true, needs = { "power-cable", "fuse", "machine-oil", "oil-additive" }, reveals = { "clock-tower-2" } }
)
place_on_map("clock-tower-2", "Clock Tower 2", { final = true })

kind "progression" {
  is = "trigger",
  fields = { leads_to = { "id:location?", doc = "The path card that it adds to the map." } },
  defaults = {
    once = true,
    describe = function(self)
      return text("to {}", definition(self.leads_to).name)
    end,
    run = function(self)
      emit.discover { location = find(self.leads_to) }
    end,
  },
}

progression "city-path" { name = "Campaign path", symbol = "p", icon = "map", ink = "cyan" }

check "city-paths" {
  fatal = true,
  run = function(report)
    for _, token in ipairs(all "progression") do
      if not token.leads_to then
        report(token.def, "the path at {} needs `leads_to`, a location's id", token.cell.id)
      end
    end
  end,
}

extend.value "spends_keys" { base = true }

extend.value "replayable" {
  base = function(location)
    return #(location.untaken or {}) > 0
  end,
}

-- It is offered by the first item that the path lists, so once only.
extend.kind "special_item" {
  action "unlock" {
    label = "Unlock {}",
    anytime = true,
    when = function(self)
      return self.at == active(), "a path is unlocked on its holder's turn"
    end,
    args = {
      pick("location", function(self)
        return list.filter(all "location", function(location)
          return location.needs[1] == self.def
        end)
      end),
    },
    can = function(self, location)
      local keys = map.keys(location, { self.at })
      if not keys then
        return false, "it takes the path, and all of its items in one inventory"
      end
      return can.unlock { location = location, keys = keys }
    end,
    run = function(self, location)
      emit.unlock { location = location, keys = map.keys(location, { self.at }) or {} }
    end,
    hint = answers.unlock,
  },
}

---@return boolean
local function is_replay()
  local here = map.here()
  return here ~= nil and here:is_won()
end

local function clear_spare_tokens()
  local spare = #find "deck-b" == 0 and all "item-b" or {}
  if #spare > 0 then
    say "Item deck B is empty, so its other tokens are removed."
    destroy(spare)
  end
end

rule "replays" {
  before "set_up" {
    name = "Scenario items only",
    when = is_replay,
    run = function()
      for _, card in ipairs(find("deck-b"):contents()) do
        if not card:is "scenario_item" then
          destroy(card)
        end
      end
      clear_spare_tokens()
    end,
  },
  after "draw" { name = "Nothing left to find", pile = "deck-b", when = is_replay, run = clear_spare_tokens },
}
