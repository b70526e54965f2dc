-- Tiles in the usual shapes, for scenarios to place and turn. Where their spawn points lie is a guess, which an owner
-- corrects once with `extend.tile`.

---@param map string
---@param spawn_points string[]
---@return table
local function shaped(map, spawn_points)
  return { floor_plan = { map = map, pieces = { ["spawn-point"] = spawn_points } }, stand_in = { "floor_plan" } }
end

tile "tile-1x2"(shaped("XX", { "b1" }))
tile "tile-2x2"(shaped("XX/XX", { "b2" }))
tile "tile-2x3"(shaped("XXX/XXX", { "a1", "c2" }))
tile "tile-3x3"(shaped("XXX/XXX/XXX", { "a1", "c3" }))
tile "tile-4x4"(shaped("XXXX/XXXX/XXXX/XXXX", { "a1", "d2", "b4" }))
tile "tile-p"(shaped("XX/XX/X./X.", { "b1", "a4" }))
tile "tile-l"(shaped("X.../X.../X.../XXXX", { "a1", "d4" }))
