-- The reaction to a team's turn: monsters attack, and close in.
local monsters = require "monsters"
local rooms = require "rooms"

local reactions = {}

---Has a horde or a creature attack whoever shares its room, or else one survivor.
---@param group monster[]
---@param target? survivor
function reactions.attack(group, target)
  if group[1] and group[1].in_play then
    emit.monster_attack { attackers = group, room = (target or group[1]).cell, target = target }
  end
end

---@param room cell
---@param sort string
---@return monster[]
local function ready(room, sort)
  return list.filter(room:contents(sort), function(monster)
    return not (monster.acted or monster.floored)
  end)
end

---@param group monster[]
local function activate(group)
  for _, monster in ipairs(group) do
    monster.acted = true
  end
  reactions.attack(group)
end

---Resolves every room in which monsters that have yet to act are with survivors. A horde and a creature roll apart.
local function fight()
  while true do
    local contested = list.filter(rooms.of(all "survivor"), function(room)
      return #ready(room, "walker") + #ready(room, "creature") > 0
    end)
    local room = rooms.choose({ question = "fight-order" }, "Which fight is next?", contested, { verb = "fight" })
    if not room then
      return
    end
    activate(ready(room, "walker"))
    activate(room.in_play and ready(room, "creature") or {})
  end
end

---Every shortest route from one room to another.
---@param from cell
---@param goal cell
---@param way table
---@param allowed? fun(from: cell, to: cell, goal: cell): boolean
---@return cell[][]
local function shortest_routes(from, goal, way, allowed)
  if from == goal then
    return { {} }
  end
  local routes = {}
  for _, step in ipairs(toward(from, goal, way)) do
    if not allowed or allowed(from, step, goal) then
      for _, rest in ipairs(shortest_routes(step, goal, way, allowed)) do
        routes[#routes + 1] = list.join({ step }, rest)
      end
    end
  end
  return routes
end

---The routes that monsters of one room may take towards the nearest prey: one for each room that they could end in.
---@param group monster[]
---@param prey survivor[]
---@param steps integer
---@param allowed? fun(from: cell, to: cell, goal: cell): boolean a test of each step of the whole way
---@return cell[][]
function reactions.routes(group, prey, steps, allowed)
  local start = group[1].cell
  if list.has(rooms.of(prey), start) or steps == 0 then
    return {}
  end
  local fires = group[1].fire_resistant and {}
    or list.filter(all "tile", function(tile)
      return tile:heat() > 0
    end)
  local goals = list.filter(rooms.of(prey), function(room)
    return not list.has(fires, room.tile)
  end)
  local way, routes, ends = { avoid = fires }, {}, {}
  for _, goal in ipairs(nearest(start, goals, way)) do
    for _, whole in ipairs(shortest_routes(start, goal, way, allowed)) do
      local route = {}
      repeat
        route[#route + 1] = whole[#route + 1]
      until #route == steps or route[#route]:has "survivor"
      route = monsters.open_part(group, route)
      if #route > 0 and not ends[route[#route]] then
        routes[#routes + 1], ends[route[#route]] = route, true
      end
    end
  end
  return routes
end

---Moves monsters of one room along the route that the players pick.
---@param group monster[]
---@param routes cell[][]
function reactions.follow(group, routes)
  local who = group[1]:is "walker" and text("the horde in the {}", group[1].cell) or group[1].name
  local ends = list.map(routes, function(route)
    return route[#route]
  end)
  local about = { question = "monster-route", group = group }
  local room = rooms.choose(about, text("Where does {} go?", who), ends, { verb = "to" })
  if not room then
    return
  end
  say(
    group[1]:is "walker" and "The horde in the {2} moves to the {3}." or "{1} moves to the {3}.",
    group[1],
    group[1].cell,
    room
  )
  emit.advance { group = group, route = routes[list.index(ends, room)] }
end

---@param from cell
---@param to cell
---@param goal cell
---@return boolean
local function not_away(from, to, goal)
  return list.sum { rooms.offset(to, goal) } <= list.sum { rooms.offset(from, goal) }
end

---Moves hordes towards their prey. All move before any attacks, since zombies in one room attack as one.
---@param prey survivor[]
---@param hunting? boolean whether they come from any distance, and by any way round
local function move_hordes(prey, hunting)
  local hordes = list.map(rooms.of(all "walker"), function(room)
    local wakes = hunting
      or list.find(prey, function(survivor)
        return survivor.in_play and rooms.near(room, survivor)
      end)
    return wakes and #ready(room, "walker") > 0 and ready(room, "walker") or nil
  end)
  for _, horde in ipairs(hordes) do
    local _, movement = list.best(horde, value.movement)
    local routes = reactions.routes(horde, prey, movement, not hunting and not_away or nil)
    if #routes > 0 then
      reactions.follow(horde, routes)
    end
  end
end

event "pounce" {
  doc = "A creature has made its move, and attacks any survivors that it has reached.",
  fields = { who = "creature" },
  can = function(e)
    return e.who.in_play
  end,
  resolve = function(e)
    reactions.attack { e.who }
  end,
}

event "stalk" {
  doc = "A creature moves towards the nearest of its prey, if an open route leads there.",
  fields = { who = "creature", prey = "survivor[]" },
  resolve = function(e)
    if not e.who.in_play then
      e.cancelled = true
      return
    end
    reactions.follow({ e.who }, reactions.routes({ e.who }, e.prey, value.movement(e.who)))
    emit.pounce { who = e.who }
  end,
}

---The second step of a reaction.
---@param prey survivor[]
---@param hunting? boolean
function reactions.close_in(prey, hunting)
  move_hordes(prey, hunting)
  fight()
  local creature = monsters.creature()
  if creature and not creature.acted then
    creature.acted = true
    emit.stalk { who = creature, prey = prey }
    fight()
  end
  for _, monster in ipairs(all "monster") do
    if monster.floored then
      say("A {} gets up in the {}.", monster, monster.cell)
    end
    monster.acted, monster.floored = false, false
  end
end

---The first step of a reaction.
function reactions.begin()
  for _, monster in ipairs(all "monster") do
    monster.acted = false
  end
  fight()
end

phase "monsters-attack" { run = reactions.begin }

phase "monsters-move" {
  run = function(team)
    reactions.close_in(team:members())
  end,
}

return reactions
