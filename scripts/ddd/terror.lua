-- The terror die.
local monsters = require "monsters"
local reactions = require "reactions"
local rooms = require "rooms"
local spawning = require "spawning"

local HORDES_ALERTED, CUBES_SHED = 2, 3

---@param prey survivor[]
local function alert_hordes(prey)
  local moved = {}
  ---@param room cell
  ---@return walker[]
  local function waiting(room)
    return list.filter(monsters.horde(room), function(zombie)
      return not list.has(moved, zombie)
    end)
  end
  for _ = 1, HORDES_ALERTED do
    local able = list.filter(rooms.of(all "walker"), function(room)
      return #waiting(room) > 0 and #reactions.routes(waiting(room), prey, 1) > 0
    end)
    local prompt = "Which horde comes one room closer?"
    local room = rooms.choose({ question = "alerted-horde", prey = prey }, prompt, able, { verb = "horde" })
    if not room then
      return
    end
    local horde = waiting(room)
    moved = list.join(moved, horde)
    reactions.follow(horde, reactions.routes(horde, prey, 1))
    reactions.attack(horde)
  end
end

local FACES = {}

---@param e table a `terror` event
function FACES.reaction(e)
  local creature = monsters.creature()
  if creature then
    local prey = e.room.in_play and e.room:contents "survivor" or {}
    -- One that stays with the survivors that it had reached enters no room, so it does not attack.
    if not creature.cell:has "survivor" or #reactions.routes({ creature }, prey, value.movement(creature)) > 0 then
      emit.stalk { who = creature, prey = prey }
    end
  else
    alert_hordes(e.prey)
  end
end

---@param e table a `terror` event
function FACES.horde(e)
  local nearby = list.filter(all "cell", function(room)
    return room ~= e.room and rooms.near(room, e.room) and not room:locked() and not room.tile.destroyed
  end)
  local room =
    rooms.choose({ question = "horde-nearby" }, "A horde is near. Where does its token go?", spawning.allowed(nearby))
  if room then
    spawning.place_token(room)
  end
end

---Two creatures are never in the house together.
function FACES.creature()
  local creature = monsters.creature()
  if creature then
    creature:shed(CUBES_SHED)
  else
    emit.creature_appears {}
  end
end

---Nor are two fire tokens.
function FACES.fire()
  emit[#all "fire-token" > 0 and "spread" or "outbreak"] {}
end

event "terror" {
  doc = "The survivors in a room set off the terror die. It is rolled only now, which changes no odds.",
  fields = { room = "cell", prey = { "survivor[]", doc = "The team that alerted hordes make for." } },
  resolve = function(e)
    FACES[roll("terror", nil, "terror")](e)
  end,
}
