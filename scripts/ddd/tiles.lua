-- The box's 27 room tiles. The book prints none, so every layout is ours. They show its 8 cameras.
--
-- An exit is "open", a "lock" that gets a code chip, or a "seal" that only its own rule opens. Tiles of the house's
-- edge are written with their windows to the north, and corners with theirs to the north and west.

---@param id string
---@param section string
---@param ... table its one or two rooms
local function room_tile(id, section, ...)
  tile(id) { name = (...).name, section = section, rooms = { ... }, stand_in = true }
end

local OPEN, LOCK = "open", "lock"

room_tile("entrance-hall", "entrance", { name = "Entrance Hall", west = OPEN, east = OPEN, south = OPEN })

room_tile("infirmary", "corner", {
  name = "Infirmary",
  east = LOCK,
  south = LOCK,
  features = { "terminal", "medic-bay" },
})
room_tile("armory", "corner", { name = "Armory", east = LOCK, features = { "terminal", "ammo-reserve" } })
room_tile("cold-room", "corner", { name = "Cold Room", south = LOCK, features = { "terminal", "virus-cabinet" } })
room_tile("lab-wing", "corner", {
  name = "Pump Room",
  half = "south",
  north = OPEN,
  east = LOCK,
  south = LOCK,
  features = { "terminal", "sprinkler" },
}, { name = "Laboratory", half = "north", south = "seal", features = { "laboratory" } })

room_tile("gallery", "outer", { name = "Gallery", west = OPEN, east = OPEN, south = OPEN, features = { "camera" } })
room_tile("lounge", "outer", { name = "Lounge", west = OPEN, east = OPEN, south = OPEN })
room_tile("library", "outer", { name = "Library", west = OPEN, east = OPEN, south = LOCK, features = { "camera" } })
room_tile("kitchen", "outer", { name = "Kitchen", west = OPEN, east = OPEN, south = OPEN, features = { "gas-leak" } })
room_tile("veranda", "outer", { name = "Veranda", west = OPEN, east = OPEN, features = { "camera" } })
room_tile("nursery", "outer", { name = "Nursery", west = OPEN, south = OPEN, features = { "lurking-creature" } })
room_tile("study", "outer", { name = "Study", west = LOCK, south = OPEN, features = { "camera" } })
room_tile("bedroom", "outer", { name = "Bedroom", east = OPEN, south = LOCK })
room_tile("workshop", "outer", { name = "Workshop", east = OPEN, south = OPEN, features = { "defense-room" } })
room_tile(
  "pantry",
  "outer",
  { name = "Scullery", half = "south", north = OPEN, west = OPEN, east = OPEN, south = OPEN },
  { name = "Pantry", half = "north", south = LOCK }
)
room_tile(
  "bathroom",
  "outer",
  { name = "Landing", half = "south", north = OPEN, west = OPEN, east = OPEN, south = OPEN },
  { name = "Bathroom", half = "north", south = LOCK }
)
room_tile(
  "storeroom",
  "outer",
  { name = "Passage", half = "south", north = OPEN, west = OPEN, east = OPEN },
  { name = "Storeroom", half = "north", south = LOCK }
)
room_tile(
  "darkroom",
  "outer",
  { name = "Studio", half = "south", north = OPEN, west = OPEN, east = OPEN, south = OPEN, features = { "camera" } },
  { name = "Darkroom", half = "north", south = LOCK }
)

room_tile("atrium", "inner", {
  name = "Atrium",
  north = OPEN,
  east = OPEN,
  south = OPEN,
  west = OPEN,
  features = { "camera" },
})
room_tile("ballroom", "inner", { name = "Ballroom", north = OPEN, east = OPEN, south = OPEN, west = OPEN })
room_tile("dining-room", "inner", { name = "Dining Room", north = LOCK, east = OPEN, south = OPEN, west = OPEN })
room_tile("boiler-room", "inner", {
  name = "Boiler Room",
  east = OPEN,
  south = LOCK,
  west = OPEN,
  features = { "gas-leak" },
})
room_tile("trophy-room", "inner", {
  name = "Trophy Room",
  east = OPEN,
  south = OPEN,
  west = OPEN,
  features = { "lurking-creature" },
})
room_tile("guardroom", "inner", {
  name = "Guardroom",
  east = OPEN,
  south = LOCK,
  features = { "defense-room", "camera" },
})
room_tile("corridor", "inner", { name = "Corridor", east = OPEN, west = OPEN, features = { "camera" } })
room_tile(
  "archive",
  "inner",
  { name = "Office", half = "south", north = OPEN, east = OPEN, south = OPEN, west = OPEN },
  { name = "Archive", half = "north", south = LOCK }
)
room_tile(
  "chapel",
  "inner",
  { name = "Chapel", half = "south", north = OPEN, east = OPEN, south = OPEN, west = OPEN },
  { name = "Vestry", half = "north", north = OPEN, south = LOCK }
)

-- The back of every tile. It has no walls of its own, so only its neighbours' stand.
tile "ruin" {
  name = "Ruin",
  ink = "red",
  destroyed = true,
  rooms = { { name = "Ruin", north = OPEN, east = OPEN, south = OPEN, west = OPEN } },
}
