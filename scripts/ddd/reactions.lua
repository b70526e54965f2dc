-- The reaction to a team's turn: monsters attack, and close in.
local ask = require "questions"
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
    local room = ask.finely("team", { question = "fight-order" }, "Which fight is next?", contested, { verb = "fight" })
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

---The whole ways from a room to the closest prey. Fire does not change who that is: monsters go round it, or else
---straight towards it.
---@param start cell
---@param prey survivor[]
---@param fires tile[] those that the monsters shun
---@param allowed? fun(from: cell, to: cell, goal: cell): boolean
---@return cell[][]
local function ways_to_closest(start, prey, fires, allowed)
  local round_fire, goals = { avoid = fires }, nearest(start, rooms.of(prey))
  local unburnt = list.filter(goals, function(goal)
    return not list.has(fires, goal.tile)
  end)
  local reachable = nearest(start, unburnt, round_fire)
  local ways = {}
  for _, goal in ipairs(#reachable > 0 and reachable or goals) do
    ways = list.join(ways, shortest_routes(start, goal, #reachable > 0 and round_fire or {}, allowed))
  end
  return ways
end

---The part of a way that one move covers. It ends at the first survivor, or before the first fire.
---@param way cell[]
---@param steps integer
---@param fires tile[]
---@return cell[]
local function one_move(way, steps, fires)
  local route = {}
  for _, room in ipairs(list.slice(way, 1, steps)) do
    if list.has(fires, room.tile) then
      break
    end
    route[#route + 1] = room
    if room:has "survivor" then
      break
    end
  end
  return route
end

---The routes that monsters of one room may take towards the nearest prey: one for each room that they could end in.
---@param group monster[]
---@param prey survivor[]
---@param steps integer
---@param allowed? fun(from: cell, to: cell, goal: cell): boolean a test of each step of the whole way
---@return cell[][]
function reactions.routes(group, prey, steps, allowed)
  local fires = group[1].fire_resistant and {}
    or list.filter(all "tile", function(tile)
      return tile:heat() > 0
    end)
  local ends, routes_to = {}, {}
  for _, way in ipairs(ways_to_closest(group[1].cell, prey, fires, allowed)) do
    local route = monsters.open_part(group, one_move(way, steps, fires))
    local last = route[#route]
    if last then
      ends[#ends + 1], routes_to[last] = last, list.join(routes_to[last] or {}, { route })
    end
  end
  return list.map(list.unique(ends), function(room)
    return monsters.safest(group, routes_to[room])
  end)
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
  local room = ask.finely("team", about, text("Where does {} go?", who), ends, { verb = "to" })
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
    return ready(room, "walker")
  end)
  for _, horde in ipairs(hordes) do
    local heard = list.filter(#horde > 0 and prey or {}, function(survivor)
      return survivor.in_play and (hunting or rooms.near(horde[1], survivor))
    end)
    if #heard > 0 then
      local _, movement = list.best(horde, value.movement)
      reactions.follow(horde, reactions.routes(horde, heard, movement, not hunting and not_away or nil))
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
