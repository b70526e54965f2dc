-- The cells and rows that cards and panels share.
local cells = {}

local ACTION_ICONS =
  { move = "boot", attack = "crosshair", ["move/attack"] = "runner", heal = "heart", armor = "shield" }

---A row with a heading, or no row if there is nothing to list.
---@param heading string
---@param things any[]
---@return table|false
function cells.listed(heading, things)
  return #things > 0 and { heading, things }
end

---@param actions string[] as on a skill or a drone
---@return table[]
function cells.actions(actions)
  return list.map(actions, function(name)
    return { name, icon = ACTION_ICONS[name] }
  end)
end

---@param survivor survivor
---@return table
function cells.health(survivor)
  return { value = survivor.health, max = value.max_health(survivor), ink = "red" }
end

---@param foe foe
---@return table
function cells.foe_health(foe)
  return { value = foe:health_left(), max = value.toughness(foe), ink = "red" }
end

return cells
