-- The panels beside the stage. Between them they say all that status.lua does.
local cells = require "cells"

---A panel's `rows`, which are none between stages.
---@param rows fun(): any[]
---@return fun(): any[]
local function on_stage(rows)
  return function()
    return during "stage" and rows() or {}
  end
end

---@param survivor survivor
---@return any[]
local function item_cells(survivor)
  local flipped = list.map(survivor:face_down_items(), function(item)
    return { item, note = "flipped", ink = "grey" }
  end)
  return list.join(survivor:contents "item", flipped)
end

panel "survivor-panel" {
  each = party,
  replaces_status = true,
  rows = function(survivor)
    if survivor.dead then
      return { { "Dead", icon = "dead" } }
    end
    local tool = survivor:has "tool"
    return {
      { "Health", cells.health(survivor), survivor.cell or false },
      {
        text("Level {}", survivor.level),
        { "damage", value = value.damage(survivor), icon = "crosshair" },
        { "move", value = value.movement(survivor), icon = "boot" },
        { "armor", value = survivor.armor, icon = "shield" },
        { "gold", value = survivor.gold, icon = "coin" },
      },
      cells.listed("Actions left", cells.actions(survivor.icons)),
      cells.listed("Hand", survivor:hand()),
      cells.listed("Discards", survivor:discards()),
      cells.listed("Items", item_cells(survivor)),
      tool and { "Tool", { tool, note = tool.side, ink = tool.side } },
    }
  end,
}

panel "drone-panel" {
  each = function()
    return all "drone"
  end,
  rows = function(drone)
    local armor = { "armor", value = drone.armor, icon = "shield" }
    return {
      { armor, { "range", value = drone.range, icon = "target" }, drone.cell },
      cells.listed("Unused", cells.actions(drone.unused)),
    }
  end,
}

---@return any[]
local function goal_rows()
  local boss, teleporter = all("boss")[1], all("teleporter")[1]
  if boss then
    return {
      { "Kill", boss, cells.foe_health(boss) },
      not boss.card and cells.listed("In the row will be", value.opponents(game)),
    }
  elseif not teleporter then
    return { "Complete objectives to find the teleporter.", { "Hidden discoveries", #all "undiscovered" } }
  end
  local around = cells_of(teleporter)
  local open = list.filter(around, function(location)
    return not location.completed
  end)
  return {
    #open > 0 and "Complete the objectives around the teleporter." or "The boss comes next round.",
    { "Charge", { value = #around - #open, max = #around, ink = "magenta" } },
    cells.listed("Still open", open),
  }
end

panel "goal-panel" {
  name = "Goal",
  rows = on_stage(function()
    local stages = game.campaign and { "Stages won", { value = game.stages_won, max = #game.campaign.scenarios } }
    return list.join({ stages or nil }, goal_rows())
  end),
}

---@param entry survivor|species|boss|level_token
---@return any[]
local function row_entry(entry)
  local card = not entry:is "level_token"
    and (entry.card and { entry.card, note = entry.card:caption() } or "face-down")
  local drones = list.filter(all "drone", function(drone)
    return list.has(drone.waits_on, entry)
  end)
  local is_acting = during "turn" and entry == game.marked
  return { { entry, marked = is_acting }, card, #drones > 0 and { drones, note = "acts first" } }
end

panel "action-row-panel" {
  name = "Action row",
  rows = on_stage(function()
    return list.map(game.row, row_entry)
  end),
}

---The monsters killed, and the space that earns a level.
---@return any[]
local function track_row()
  local row, token = { "Kills" }, find "level-token" ---@type any[], level_token
  for space = 1, value.track_length(game) do
    row[#row + 1] = game.track[space] or space == token:space() and token or "empty"
  end
  return row
end

panel "monster-panel" {
  name = "Monsters",
  rows = on_stage(function()
    local rows = list.map(all "species", function(species)
      local health = { "health", value = value.toughness(species), icon = "heart" }
      return { species, health, species.levels > 0 and { text("level +{}", species.levels), icon = "up" } }
    end)
    return list.join(rows, { track_row() })
  end),
}

panel "weather-panel" {
  name = "Weather",
  rows = on_stage(function()
    local rise = text("+{} this round", value.weather_icons(game))
    return {
      { "Next event", { value = game.weather, max = value.weather_length(game), ink = "blue", note = rise } },
      { text("Round {}", game.round), find(game.difficulty) },
      cells.listed("Modules", all "module"),
    }
  end),
}

panel "deck-panel" {
  name = "Decks",
  rows = on_stage(function()
    return {
      list.map({ "common-deck", "uncommon-deck", "legendary-deck", "spawn-deck" }, function(id)
        return { find(id), value = #find(id) }
      end),
    }
  end),
}
