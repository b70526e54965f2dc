-- Spawn tokens, and where zombies come from.
local rooms = require "rooms"

option "fewer-small-hordes" { default = 0, doc = "Harder: so many spawn tokens worth 1 or 2 are left out, of 14." }
option "fewer-big-hordes" { default = 0, doc = "Easier: so many spawn tokens worth 5 or 6 are left out, of 2." }

pile "spawn-pool" { name = "spawn tokens", face_down = true, discards = "used-tokens", icon = "spawn" }
pile "used-tokens" { name = "used spawn tokens", icon = "spawn" }

kind "horde" {
  doc = "The back of a spawn token.",
  anonymous = true,
  fields = { zombies = 0 },
  defaults = { deck = "spawn-pool" },
  methods = {
    ---The definitions of the figures that it turns into.
    ---@param self horde
    ---@return string[]
    figures = function(self)
      return list.times("zombie", self.zombies)
    end,
  },
}

-- The book gives only the total of 23.
for zombies, copies in ipairs { 7, 7, 4, 3, 1, 1 } do
  horde("horde-" .. zombies) {
    name = "Horde of " .. zombies,
    zombies = zombies,
    copies = copies,
    stand_in = { "copies" },
  }
end

kind "marker" { anonymous = true }

marker "spawn-token" {
  name = "Spawn token",
  text = "Turns into a horde as soon as a survivor sees it.",
  symbol = "?",
  icon = "spawn",
  ink = "green",
}

---Leaves tokens out of the pool, taking each of two values in turn.
---@param count integer
---@param extreme string
---@param other string
local function leave_out(count, extreme, other)
  local pool = find "spawn-pool"
  for _ = 1, math.min(count, #pool) do
    local token = pool:has(extreme) or pool:has(other)
    if token then
      destroy(token)
    end
    extreme, other = other, extreme
  end
end

rule "spawn-pool-tweaks" {
  before "shuffle_decks" {
    run = function()
      leave_out(game.fewer_small_hordes, "horde-1", "horde-2")
      leave_out(game.fewer_big_hordes, "horde-6", "horde-5")
    end,
  },
}

event "spawn" {
  doc = "A token is drawn, and its zombies appear in a room.",
  fields = { room = "cell" },
  resolve = function(e)
    local token = find("spawn-pool"):draw(find "used-tokens")
    local figures = token and token:figures() or {}
    say(#figures == 1 and "A zombie appears in the {2}." or "{} zombies appear in the {}.", #figures, e.room)
    for _, id in ipairs(figures) do
      emit.enter { who = create(id, e.room), room = e.room, how = "spawn" }
    end
  end,
}

local spawning = {}

---@param token marker
function spawning.reveal(token)
  local room = token.cell
  destroy(token)
  emit.spawn { room = room }
end

---@param room cell
---@return boolean
local function is_seen(room)
  return list.find(all "survivor", function(survivor)
    return sees(survivor, room)
  end) ~= nil
end

event "look" {
  doc = "Lines of sight have changed, and every spawn token in one is revealed.",
  fields = {},
  resolve = function()
    for _, token in ipairs(all "spawn-token") do
      if token.in_play and is_seen(token.cell) then
        spawning.reveal(token)
      end
    end
  end,
}

rule "line-of-sight" {
  after "enter" {
    who = "survivor",
    priority = "spawning-on-entry",
    run = function()
      emit.look {}
    end,
  },
}

---@param room cell
function spawning.place_token(room)
  if is_seen(room) then
    emit.spawn { room = room }
  else
    create("spawn-token", room)
    say("Something stirs in the {}.", room)
  end
end

---Those of some rooms in which the rules let zombies appear.
---@param candidates cell[]
---@return cell[]
function spawning.allowed(candidates)
  return list.filter(candidates, function(room)
    return can.spawn { room = room }
  end)
end

---The rooms that are one step from a survivor.
---@return cell[]
function spawning.next_to_survivors()
  return list.filter(all "cell", function(room)
    return list.find(adjacent(room), function(other)
      return other:has "survivor"
    end)
  end)
end

---@return cell[]
local function fallback_rooms()
  local close = list.filter(spawning.allowed(spawning.next_to_survivors()), function(room)
    return not room:burning()
      and list.find(adjacent(room), function(other)
        return other:has "survivor" and sees(other, room)
      end)
  end)
  return #close > 0 and close
    or list.filter(spawning.allowed(all "cell"), function(room)
      return not room:burning()
    end)
end

event "spawn_roll" {
  doc = "The dice say where a spawn token goes.",
  fields = {},
  resolve = function()
    local row, column = table.unpack(roll({ "d4", "d6" }, nil, "spawn"))
    local tile = rooms.tile_at(column, row)
    local unlocked = tile and not tile.destroyed and spawning.allowed(rooms.unlocked(tile)) or {}
    if #unlocked > 0 then
      spawning.place_token(rooms.choose({ question = "spawn-room" }, "Which room gets the spawn token?", unlocked))
      return
    end
    local room = rooms.choose({ question = "spawn-room" }, "Where do the zombies appear?", fallback_rooms())
    if room then
      emit.spawn { room = room }
    end
  end,
}

phase "spawning" {
  run = function()
    emit.spawn_roll {}
  end,
}

return spawning
