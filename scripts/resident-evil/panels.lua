-- The panels beside the board. Together they say all that status.lua does.
local goals = require "goals"
local map = require "campaign-map"
local phrases = require "phrases"
local rows = require "panel-rows"

local BAND_INKS = { "green", "orange", "red" }

---The items of `fetch` that the party holds. One that is listed twice is needed twice.
---@return string[]
local function fetched()
  local found = game.scenario.fetch
  for _, id in ipairs(goals.unfetched()) do
    found = list.without(found, id)
  end
  return found
end

---How many have left the board, or have come to the tile where all must gather.
---@return table|false
local function arrivals()
  local meeting = goals.meeting_tile(game.scenario)
  if not (meeting or goals.has_way_out(game.scenario)) then
    return false
  end
  local arrived = list.count(party(), function(character)
    return character.escaped or meeting ~= nil and character.tile == meeting
  end)
  return { meeting and "Gathered" or "Got away", value = arrived, max = #party(), icon = "exit", ink = "green" }
end

panel "goal-panel" {
  name = "Goal",
  replaces_status = true,
  rows = function()
    if not (game.scenario and during "scenario") then
      return {}
    end
    local done = list.map(fetched(), function(id)
      return { text("Found the {}", phrases.named(id)[1]), icon = "tick", ink = "green" }
    end)
    local left = list.map(goals.remaining(), function(task)
      return { phrases.capitalised(task), icon = "flag" }
    end)
    return list.join(done, left, { arrivals() })
  end,
}

panel "character-panel" {
  name = "Character",
  each = party,
  rows = function(character)
    return rows.character(character, value.note(character))
  end,
}

panel "boss-panel" {
  name = "Boss",
  each = function()
    return during "scenario" and all "boss" or {}
  end,
  rows = function(boss)
    local deck = find(boss.behaviours)
    return {
      { phrases.enemy_health(boss), value.note(boss), boss.cell and { boss.cell, icon = "pin" } or false },
      { phrases.deck("Behaviour cards", deck), phrases.last_discard(deck) },
    }
  end,
}

---An effect or a tension card in play, unless its bearer's panel says all about it.
---@param lasting entity
---@return table?
local function in_force(lasting)
  local note = lasting:is "effect" and value.note(lasting)
  local is_borne = lasting.at ~= nil and lasting.at:is "character"
  if note or not (is_borne or lasting:is "unfinished-work") then
    return { lasting, note = note }
  end
end

panel "tension-panel" {
  name = "Tension",
  rows = function()
    if not (game.scenario and during "scenario") then
      return {}
    end
    local deck, runs_out = find "tension-deck", not value.reshuffles(game.scenario)
    return {
      {
        { "Cards left", value = #deck, icon = deck.icon, note = runs_out and "lost if they run out" },
        runs_out and { "Ink ribbons", value = game.ribbons, icon = "tape" },
      },
      { phrases.last_discard(deck) },
      phrases.listed("Effect box", value.effect_box(game)),
      phrases.listed("In force", list.map(list.join(all "tension", all "effect"), in_force)),
    }
  end,
}

panel "danger-panel" {
  name = "Danger",
  rows = function()
    local limit = value.danger_limit(game)
    if limit == 0 or during "scenario" and game.scenario.tutorial then
      return {}
    end
    local band = value.danger_band(game)
    local note, ink = text("{} {}", value.band_word(game), band), BAND_INKS[band] or "red"
    return { { "Level", value = game.danger, max = limit, note = note, icon = "biohazard", ink = ink } }
  end,
}

panel "supplies-panel" {
  name = "Supplies",
  rows = function()
    local playing = during "scenario"
    return {
      playing and rows.decks("Item decks", { { "A", "deck-a" }, { "B", "deck-b" }, { "C", "deck-c" } }),
      playing and rows.decks("Events", { { "Narrative deck", "narrative-deck" } }),
      phrases.listed("Item box", list.map(find("stored-items"):contents "item", phrases.item)),
    }
  end,
}

---@param location location
---@return string icon
---@return string ink
local function look_of(location)
  if not location.known then
    return "question", "grey"
  elseif #location.needs > 0 then
    return "lock", "grey"
  elseif location:is_won() then
    return "tick", "green"
  end
  return "pin", "yellow"
end

---While a scenario is played the map is kept short: only what has been found, and no word of what each needs.
---@param locations location[]
---@return table[]?
local function district_row(locations)
  local is_whole, cells = not during "scenario", {}
  for place, location in ipairs(locations) do
    if is_whole or location.known then
      local icon, ink = look_of(location)
      local neighbour = locations[place + 1]
      cells[#cells + 1] = {
        location,
        icon = icon,
        ink = ink,
        marked = location == map.here(),
        note = is_whole and map.state_of(location),
        joins = neighbour and (is_whole or neighbour.known) and { neighbour.name },
      }
    end
  end
  return #cells > 0 and cells or nil
end

panel "campaign-map-panel" {
  name = "Campaign map",
  rows = function()
    return list.map(map.districts(), district_row)
  end,
}
