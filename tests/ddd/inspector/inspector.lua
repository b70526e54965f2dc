-- Judges the house as it lies on the board. It shares no code with the generator:
--   rulekeeper sim ddd/house --pack tests/ddd/inspector

local SECTIONS = { "COOOC", "OIIIO", "OIIIO", "COEOC" }
local TURNS = { "00001", "3...1", "3...1", "32222" }
local LETTERS = { corner = "C", outer = "O", inner = "I", entrance = "E" }
local SIDES = { "north", "east", "south", "west" }

---@param holds any
---@param template string
local function demand(holds, template, ...)
  if not holds then
    error("illegal house: " .. text(template, ...), 0)
  end
end

---@param tile tile
---@param side string
---@return boolean
local function leads_out(tile, side)
  return list.find(cells_of(tile), function(room)
    return list.find(adjacent(room, { doors = true }), function(other)
      return other.tile ~= tile and heading(room, other) == side
    end)
  end) ~= nil
end

local function check_tiles()
  demand(#all "tile" == 20, "it has {} tiles", #all "tile")
  for _, tile in ipairs(all "tile") do
    local column, row = coordinates(tile)
    demand(#all(tile.def) == 1, "{} is laid twice", tile.def)
    demand(LETTERS[tile.section] == SECTIONS[row]:sub(column, column), "{} is out of its section", tile.def)
    local turns = tonumber(TURNS[row]:sub(column, column))
    for _, side in ipairs(turns and SIDES or {}) do
      local opens = tile_exits(tile.def, turns)[side] ~= nil
      demand(opens == leads_out(tile, side), "{} does not have its windows outward", tile.def)
    end
  end
end

local function check_doorways()
  for _, room in ipairs(all "cell") do
    for side, exit in pairs(room.exits) do
      local doorway = list.find(edges(room), function(edge)
        return heading(room, edge:across(room)) == side
      end)
      demand(doorway, "the {} exit of {} faces a wall", side, room.id)
      local lock = list.find(doorway:contents "lock", function(lock)
        return lock.room == room
      end)
      demand((lock ~= nil) == (exit == "lock"), "the {} door of {} and its chip disagree", side, room.id)
      demand(not lock or not doorway.open, "a locked door of {} is open", room.id)
      demand(not lock or room.tile.section ~= "corner" or lock.icons == 3, "the corner {} has a 2-icon chip", room.id)
    end
  end
  for icons = 2, 3 do
    local locks = list.filter(all "lock", function(lock)
      return lock.icons == icons
    end)
    demand(#locks == #find("door-chips-" .. icons), "the {}-icon chips do not match the locks", icons)
  end
end

local function check_connection()
  local sealed = list.map(all "seal", function(seal)
    return seal.room
  end)
  for _, room in ipairs(all "cell") do
    demand(distance(cell_at(3, 4), room, { doors = true, avoid = sealed }), "no way leads to {}", room.id)
  end
end

local function check_cameras()
  for _, camera in ipairs(all "camera") do
    for _, side in ipairs(SIDES) do
      demand(#ray(camera, side) <= #ray(camera, camera.facing), "the camera in {} could see more", camera.cell.id)
    end
  end
end

event "inspect" {
  fields = {},
  resolve = function()
    check_tiles()
    check_doorways()
    check_connection()
    check_cameras()
  end,
}

option "inspect" { default = true, doc = "Switched off, the game goes on, so that a case can spoil the house first." }

rule "inspection" {
  after "set_up" {
    option = "inspect",
    priority = -100,
    run = function()
      emit.inspect {}
      finish("won", "The house is legal.")
    end,
  },
}
