-- How an enemy finds its way. Full squares and fire bar its route, but do not change who is closest.
local routes = {}

local ANY_DISTANCE = 256 * 256

---A way with nothing in it that only stands on a square.
---@param way table
---@return table
local function unobstructed(way)
  local barred = way.avoid and list.filter(way.avoid, function(part)
    return not part:is "cell"
  end)
  return { doors = way.doors, links = way.links, avoid = barred }
end

---All of some characters who tie for closest to an enemy, and their distance.
---@param enemy enemy
---@param characters character[]
---@param way table
---@return character[], integer?
function routes.closest(enemy, characters, way)
  return nearest(enemy, characters, unobstructed(way))
end

---Every first step of a shortest route. If all routes are barred, they lead as near to the prey as the enemy can get.
---@param enemy enemy
---@param prey entity
---@param way table
---@return cell[]
function routes.first_steps(enemy, prey, way)
  local steps = toward(enemy, prey, way)
  if #steps > 0 or enemy.cell == prey.cell then
    return steps
  end
  local best = nearest(prey, reach(enemy, ANY_DISTANCE, way), unobstructed(way))
  for _, square in ipairs((nearest(enemy, best, way))) do
    steps = list.join(steps, toward(enemy, square, way))
  end
  return list.unique(steps)
end

return routes
