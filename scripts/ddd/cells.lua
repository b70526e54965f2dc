-- The cells and rows that cards and panels share.
local monsters = require "monsters"

local cells = {}

-- Two of the code's colours have no ink of their name.
local INKS = { purple = "magenta", white = "grey" }

---@param colours string[]
---@return table[]
function cells.colours(colours)
  return list.map(colours, function(colour)
    return { colour, icon = "chip", ink = INKS[colour] or colour }
  end)
end

---A row with a heading, or no row if there is nothing to list.
---@param heading string
---@param things any[]
---@return table|false
function cells.listed(heading, things)
  return #things > 0 and { heading, things }
end

---@param survivor survivor
---@return table
function cells.energy(survivor)
  return { value = survivor.energy, max = definition(survivor.def).energy, ink = "red" }
end

---@param monster monster
---@return any[]
function cells.monster_rows(monster)
  return {
    { "Move", value.movement(monster) },
    { "Attack dice", value.attack(monster), not monster.bites and "never bites" },
    monster.fire_resistant and "Fire does not hurt it",
  }
end

---A row for each hit location, and what filling it does.
---@param brute brute
---@return any[]
function cells.hit_locations(brute)
  local rows = {}
  for at, zone in ipairs(brute.zones) do
    local left, effect = brute.left[at] or 0, monsters.EFFECTS[zone.colour]
    local note = effect and text(left == 0 and "now: {}" or "at 0: {}", effect)
    if zone.guarded and not brute.has_reacted then
      note = "out of reach until it has reacted"
    end
    local heading = zone.name:gsub("^%l", string.upper)
    rows[at] = { heading, { value = left, max = zone.size, note = note, ink = INKS[zone.colour] or zone.colour } }
  end
  return rows
end

return cells
