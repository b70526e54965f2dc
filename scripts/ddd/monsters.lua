-- Zombies, creatures and nemeses, and what hits do to them.
local ask = require "questions"
local rooms = require "rooms"

local XP_FOR_A_ZOMBIE, XP_FOR_A_CREATURE = 1, 2

kind "figure" { defaults = { disc = true } }

kind "monster" {
  is = "figure",
  fields = {
    movement = { "integer", default = 2, doc = "Rooms in one move. A horde keeps up with its fastest." },
    attack = { "integer", default = 1, doc = "The creature dice that it rolls." },
    bites = { "boolean", default = true, doc = "Without this, its bite faces are blank." },
    fire_resistant = false,
    floored = { "boolean", default = false, doc = "It lies on its side, and spends the next reaction getting up." },
    acted = { "boolean", default = false, doc = "It has had its part in the present reaction." },
  },
}

kind "walker" {
  doc = "A zombie of any type.",
  is = "monster",
  anonymous = true,
  defaults = {
    ---@param self walker
    ---@return string?
    describe = function(self)
      return self.floored and "floored" or nil
    end,
  },
  methods = {
    ---@param self walker
    ---@param e table the `hit`
    take_hit = function(self, e)
      emit.kill { target = self, by = e.by }
    end,
  },
}

walker "zombie" { name = "Zombie", text = "One hit kills it.", symbol = "Z", ink = "green", icon = "zombie" }

local EFFECTS = { orange = "ignore a bite", white = "ignore a power attack", blue = "-1 move", red = "-1 attack die" }

---@param brute brute
---@param holds fun(at: integer): boolean
---@return table[] options those of its hit locations that pass the test
local function locations(brute, holds)
  local options = {}
  for at, zone in ipairs(brute.zones) do
    if holds(at) then
      local label = text("{}: {} to go ({})", zone.name, brute.left[at], EFFECTS[zone.colour])
      options[#options + 1] = { value = at, id = zone.name, label = label }
    end
  end
  return options
end

---@param brute brute
---@return table[] options the locations that can take a hit
local function open_locations(brute)
  return locations(brute, function(at)
    return brute.left[at] > 0 and (brute.has_reacted or not brute.zones[at].guarded)
  end)
end

---@param brute brute
---@param at integer
---@param change integer
local function adjust(brute, at, change)
  local left = list.join(brute.left)
  left[at] = left[at] + change
  brute.left = left
end

kind "brute" {
  doc = "A monster with a board of its own: a creature or a nemesis.",
  is = "monster",
  unique = true,
  fields = {
    zones = { "table", doc = "Its hit locations, each `{ name, colour, size }`, and perhaps `guarded`." },
    has_reacted = { "boolean", default = false, doc = "Until a nemesis has, its `guarded` locations take no hits." },
    left = { "integer[]", default = {}, doc = "The hits that each location has still to take." },
    power = { "function?", doc = "`function(self, room)`: its power attack." },
  },
  defaults = {
    copies = 1,
    ink = "magenta",

    ---@param self brute
    init = function(self)
      self:restore()
    end,

    ---@param self brute
    ---@return string
    describe = function(self)
      local words = {}
      for at, zone in ipairs(self.zones) do
        words[at] = text("{} {}", zone.name, self.left[at])
      end
      return text("move {}, attack {}; hits to go: {}", value.movement(self), value.attack(self), words)
    end,
  },
  methods = {
    ---@param self brute
    restore = function(self)
      self.left = list.map(self.zones, function(zone)
        return zone.size or 0
      end)
    end,

    ---How many of its locations of a colour are filled.
    ---@param self brute
    ---@param colour string
    ---@return integer
    crippled = function(self, colour)
      local count = 0
      for at, zone in ipairs(self.zones) do
        count = count + (zone.colour == colour and self.left[at] == 0 and 1 or 0)
      end
      return count
    end,

    ---@param self brute
    ---@param e table the `hit`
    take_hit = function(self, e)
      local about = { question = "hit-location", target = self }
      local at = ask.one(e.by or "team", about, text("Where is {} hit?", self), open_locations(self), { verb = "hit" })
      -- One whose death was prevented may have no location left.
      if at then
        adjust(self, at, -1)
        say("{} is hit in the {}.", self, self.zones[at].name)
      end
      if list.sum(self.left) == 0 then
        emit.kill { target = self, by = e.by }
      end
    end,

    ---Takes hit cubes off its board.
    ---@param self brute
    ---@param cubes integer
    shed = function(self, cubes)
      ---@param at integer
      ---@return boolean
      local function is_hurt(at)
        return self.left[at] < (self.zones[at].size or 0)
      end
      local on_board = list.sum(self.zones, function(zone)
        return zone.size or 0
      end) - list.sum(self.left)
      for _ = 1, math.min(cubes, on_board) do
        local hurt, prompt = locations(self, is_hurt), text("Where does {} heal?", self)
        local at = on_board <= cubes and hurt[1].value
          or ask.one("team", { question = "shed-cube", target = self }, prompt, hurt, { verb = "heal" })
        adjust(self, at, 1)
        say("{} heals a hit to the {}.", self, self.zones[at].name)
      end
    end,
  },

  modify "movement" {
    name = "Blue locations",
    of = "self",
    add = function(self)
      return -self:crippled "blue"
    end,
  },
  modify "attack" {
    name = "Red locations",
    of = "self",
    add = function(self)
      return -self:crippled "red"
    end,
  },
}

kind "creature" { is = "brute", defaults = { deck = "creatures" } }
kind "nemesis" {
  is = "brute",
  defaults = { deck = "nemeses", fire_resistant = true },
  forbid "hit" {
    name = "On guard",
    target = "self",
    when = function(self)
      return not self.has_reacted and list.sum(self.left) > 0 and #open_locations(self) == 0
    end,
    reason = "what is left of it is out of reach until it has reacted",
  },
}

pile "creatures" { name = "creature boards", face_down = true, icon = "paw" }
pile "nemeses" { name = "nemesis boards", face_down = true, icon = "skull" }

value "movement" { min = 0 }
value "attack" { min = 1 }

event "hit" {
  doc = "A monster takes one hit. `by` is the survivor whose dice caused it, and who earns the XP.",
  fields = { target = "monster", how = one_of("close", "ranged", "blast", "fire", "collapse"), by = "survivor?" },
  can = function(e)
    local is_alive = e.target.in_play and not dying(e.target)
    return is_alive and not (e.how == "fire" and e.target.fire_resistant)
  end,
  resolve = function(e)
    if not e.target.in_play then
      e.cancelled = true
      return
    end
    e.target:take_hit(e)
  end,
}

event "kill" {
  doc = "A monster dies. Meanwhile it takes no hits.",
  fields = { target = "monster", by = "survivor?" },
  death_of = "target",
  can = function(e)
    return e.target.in_play, "{} is not in play", e.target
  end,
  resolve = function(e)
    local monster = e.target
    if not monster.in_play then
      e.cancelled = true
      return
    end
    say(monster:is "walker" and "A {} is destroyed." or "{} is destroyed.", monster)
    tally("monsters-killed", 1, monster)
    if monster:is "creature" then
      place(monster, find "creatures", "bottom")
      monster.acted = false
      monster:restore()
    else
      destroy(monster)
    end
    if e.by and monster:is "walker" then
      emit.gain_xp { who = e.by, amount = XP_FOR_A_ZOMBIE }
    elseif e.by and monster:is "creature" then
      for _, survivor in ipairs(all "survivor") do
        emit.gain_xp { who = survivor, amount = XP_FOR_A_CREATURE }
      end
    end
  end,
}

event "advance" {
  doc = "A horde, or a creature, walks a route together.",
  fields = { group = "monster[]", route = "cell[]" },
  resolve = function(e)
    for _, monster in ipairs(e.group) do
      walk(monster, e.route)
    end
  end,
}

local monsters = { EFFECTS = EFFECTS }

---@return creature?
function monsters.creature()
  return all("creature")[1]
end

---The zombies in a room that are on their feet.
---@param room cell
---@return walker[]
function monsters.horde(room)
  return list.filter(room:contents "walker", function(zombie)
    return not zombie.floored
  end)
end

---A route, up to the first step that the rules allow to none of some monsters who share a room.
---@param group monster[]
---@param route cell[]
---@return cell[]
function monsters.open_part(group, route)
  if not can.advance { group = group, route = route } then
    return {}
  end
  for at, room in ipairs(route) do
    group = list.filter(group, function(monster)
      return can.move { who = monster, from = route[at - 1] or monster.cell, to = room }
    end)
    if #group == 0 then
      return list.slice(route, 1, at - 1)
    end
  end
  return route
end

value "passage_risk" {
  doc = "What the players risk if monsters, who are the context, pass through a room.",
  base = 0,
}

---Of routes that end in one room, the one that the players would pick.
---@param group monster[]
---@param routes cell[][]
---@return cell[]?
function monsters.safest(group, routes)
  return list.best(routes, function(route)
    return -list.sum(route, function(room)
      return value.passage_risk(room, group)
    end)
  end)[1]
end

---A monster as the option of a question.
---@param monster monster
---@return table
function monsters.option(monster)
  local label = text("{}{} in the {}", monster.name, monster.floored and ", floored," or "", monster.cell)
  return { value = monster, label = label }
end

---Deals one hit to one of several monsters. Returns whether any could take it.
---@param candidates monster[]
---@param how string|fun(target: monster): string
---@param by? survivor
---@return boolean
function monsters.hit_one(candidates, how, by)
  ---@param target monster
  ---@return table
  local function hit_on(target)
    return { target = target, how = type(how) == "string" and how or how(target), by = by }
  end
  local open = list.filter(candidates, function(target)
    return can.hit(hit_on(target))
  end)
  local about, options = { question = "hit-target", by = by }, list.map(open, monsters.option)
  local target = ask.one(by or "team", about, "What takes the hit?", options, { verb = "hit" })
  if target then
    emit.hit(hit_on(target))
  end
  return target ~= nil
end

event "creature_appears" {
  doc = "The top creature enters the house at a rolled location.",
  fields = {},
  can = function()
    return not monsters.creature() and #find "creatures" > 0
  end,
  resolve = function()
    local tile = rooms.roll_tile("creature-location", function(tile)
      return #rooms.unlocked(tile) > 0
    end)
    local room = tile and rooms.choose({ question = "spawn-room" }, "Where is the creature?", rooms.unlocked(tile))
    if room then
      local creature = find("creatures"):draw(room)
      say("{} appears in the {}.", creature, room)
      emit.enter { who = creature, room = room, how = "spawn" }
    end
  end,
}

return monsters
