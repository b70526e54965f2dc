-- The Weather Phase and weather events.

extend.kind "game" { fields = { weather = { "integer", default = 0, doc = "The weather marker's space." } } }

kind "difficulty" {
  unique = true,
  fields = {
    few = { "table", doc = "The side for 1 to 3 players: its weather `icons` and its `levels`." },
    four = { "table", doc = "The side for 4 players." },
  },
  methods = {
    ---@param self difficulty
    ---@return { icons: integer, levels: integer }
    side = function(self)
      return #party() == 4 and self.four or self.few
    end,
  },
  modify "weather_icons" {
    add = function(self)
      return self:side().icons
    end,
  },
}

option "difficulty" { type = "id:difficulty", default = "drizzle", doc = "drizzle, rainstorm or monsoon." }

value "weather_length" { doc = "How many increases take the marker to the difficulty card.", base = 7 }
value "weather_icons" { doc = "The weather icons in view. Whatever shows one adds to this.", base = 0 }

---@return boolean
local function storm_is_due()
  return game.weather >= value.weather_length(game)
end

event "weather" {
  doc = "The weather marker moves on. At the difficulty card it waits until the event is over, so no more counts.",
  fields = { amount = 1, reason = "string" },
  can = function(e)
    return e.amount > 0 and not storm_is_due()
  end,
  resolve = function(e)
    if e.amount <= 0 then
      e.cancelled = true
      return
    end
    local length = value.weather_length(game)
    game.weather = math.min(length, game.weather + e.amount)
    say("Weather +{} ({}/{}): {}.", e.amount, game.weather, length, e.reason)
  end,
}

phase "weather" { parts = { "check-track", "weather-track" } }

phase "weather-track" {
  run = function()
    emit.weather { amount = value.weather_icons(game), reason = "the icons in view" }
  end,
}

event "strengthen" {
  doc = "A spawn card's symbol upgrades a monster type.",
  fields = { species = "species", symbol = one_of("level", "health") },
  resolve = function(e)
    local species = e.species
    if e.symbol == "health" and not species.hardened then
      species.hardened = true
      say("{} now have {} health.", species, value.toughness(species))
    else
      species.levels = species.levels + 1
      say("{} gain a level token, and have {}.", species, species.levels)
    end
  end,
}

event "weather_event" {
  fields = {},
  resolve = function()
    say("A weather event!")
    tally("weather-events", 1)
    local card
    for _ = 1, find(game.difficulty):side().levels do
      if card then
        place(card, find "spawn-discards")
      end
      card = find("spawn-deck"):draw()
      if card then
        emit.strengthen { species = find(card.lines[1].type), symbol = card.upgrade }
      end
    end
    if card then
      -- The dead count: their lines go to their drones.
      emit.spawn_card { card = card, lines = #party() }
    end
    game.weather = 0
  end,
}

local function break_storm()
  emit.weather_event {}
end

rule "weather-events" {
  after "end of turn" { priority = "winding-down", when = storm_is_due, run = break_storm },
  after "end of weather-track" { when = storm_is_due, run = break_storm },
  after "end of check-teleporter" { when = storm_is_due, run = break_storm },
}
