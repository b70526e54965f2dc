-- The panels beside the house. Between them they say all that status.lua does.
local cells = require "cells"
local darkness = require "darkness"
local laboratory = require "laboratory"
local showdown = require "showdown"

local EVENT_ICONS = { zombies = "zombie", fire = "fire", darkness = "moon" }

---@param item item|weapon|ammunition
---@return table
local function item_cell(item)
  local is_stowed = item:is "gear" and not item.in_hand
  local count = item:is "weapon" and item.ammo or item:is "ammunition" and item.cubes
  return { item, value = count, note = table.concat(item.icons, " ") .. (is_stowed and "; stowed" or "") }
end

---@param survivor survivor
---@return any[]
local function states(survivor)
  return list.join(
    { survivor == game.keeper and { "Keeper of the antidote", icon = "flask" } or nil },
    survivor:contents "condition",
    { survivor.decay > 0 and { "Decay", value = survivor.decay, max = #survivor.skills, ink = "green" } or nil }
  )
end

panel "survivor-panel" {
  each = party,
  replaces_status = true,
  rows = function(survivor)
    if not survivor.cell then
      return { { "Eliminated", icon = "dead" } }
    end
    local team = during "turn" and active()
    local is_acting = team and list.has(team.roster, survivor)
    local points = { "AP", value = survivor:usable_ap(), marked = is_acting }
    return {
      { "Energy", cells.energy(survivor), points, { "XP", value = survivor.xp }, survivor.cell },
      cells.listed("State", states(survivor)),
      cells.listed("Cards", list.map(survivor:contents "item", item_cell)),
      cells.listed("Chips", survivor:contents "chip"),
      cells.listed("Skills", survivor:contents "skill"),
    }
  end,
}

---@return any[]
local function exploration_goal()
  local deadline = game.last_round and { text("Reach the lab by the end of round {}", game.last_round), ink = "red" }
  if #game.code == 0 then
    return { "The code is broken: enter the lab.", deadline }
  end
  return {
    "Win chips from locked doors, and enter them at terminals to open the lab.",
    { "Code", cells.colours(game.code) },
    { "Chips entered", { value = #find "security-board", max = laboratory.MOST_CHIPS } },
    deadline,
  }
end

---@return any[]
local function showdown_goal()
  return {
    "Destroy the nemesis while a corner stands and the Keeper lives.",
    { "Keeper", game.keeper },
    cells.listed("Corners standing", showdown.standing_corners()),
  }
end

panel "goal-panel" {
  name = "Goal",
  rows = function()
    return game.keeper and showdown_goal() or exploration_goal()
  end,
}

---The cycle of events, with the next one marked.
---@param tracker multitracker
---@return any[]
local function event_row(tracker)
  local row = { "Next event" } ---@type any[]
  for at, event in ipairs(tracker.events) do
    row[#row + 1] = { event, icon = EVENT_ICONS[event], marked = at == game.event_space % #tracker.events + 1 }
  end
  return row
end

---The showdown's action markers, and whose they are.
---@return any[]
local function box_rows()
  local rows = {}
  for box, name in ipairs(showdown.BOXES) do
    local owners = list.map(all "survivor", function(survivor)
      return survivor.boxes[box] > 0 and { survivor, value = survivor.boxes[box] } or nil
    end)
    local markers = { value = showdown.markers_in(box), max = box == 1 and showdown.FULL_BOX }
    rows[box] = { text("Markers, {} box", name), markers, #owners > 0 and owners }
  end
  return rows
end

panel "clock-panel" {
  name = "Multitracker",
  rows = function()
    local tracker = darkness.tracker()
    if not tracker then
      return {}
    end
    local warning = game.darkness < tracker.fire_space and text("fire breaks out at {}", tracker.fire_space)
    return list.join({
      game.keeper and "Showdown" or { "Round", game.round },
      { "Darkness", { value = game.darkness, max = tracker.last_space, ink = "magenta", note = warning } },
      event_row(tracker),
    }, tracker:is "showdown-side" and box_rows() or {})
  end,
}

panel "brute-panel" {
  each = function()
    return all "brute"
  end,
  rows = function(brute)
    return list.join({ { "In", brute.cell } }, brute:facts())
  end,
}

-- The boards that other packs add.
panel "tracker-panel" {
  each = function()
    return list.minus(all "tracker", list.join(all "house-side", all "showdown-side"))
  end,
  rows = function(tracker)
    return tracker.facts and tracker:facts() or { tracker.describe and tracker:describe() }
  end,
}

panel "deck-panel" {
  name = "Decks",
  rows = function()
    return {
      list.map({ "equipment-deck", "spawn-pool", "creatures" }, function(id)
        return { find(id), value = #find(id) }
      end),
    }
  end,
}
