-- Locked doors, and unlocking them.
local chips = require "chips"
local darkness = require "darkness"

local XP_FOR_A_DOOR = 2

kind "barrier" {
  doc = "It lies on a doorway, which is shut for as long as any does.",
  fields = { room = { "cell?", doc = "The room on whose side it lies." } },
  defaults = {
    ---@param self barrier
    init = function(self)
      self.at.open = false
    end,
  },
  methods = {
    ---Takes it off the board.
    ---@param self barrier
    lift = function(self)
      local doorway = self.at
      destroy(self)
      doorway.open = not doorway:has "barrier"
    end,
  },
}

barrier "seal" {
  name = "Sealed door",
  symbol = "S",
  ink = "magenta",
  icon = "barrier",
  text = "No chip of its own opens it: only the rule of its room does.",
}

kind "chip_lock" {
  is = "barrier",
  fields = { icons = { "integer", default = 2, doc = "The number on the back of its chip." } },
  defaults = {
    ---@param self chip_lock
    ---@return string
    describe = function(self)
      local chip = self:has "chip"
      return chip and table.concat(chip.icons, "-") or text("{} icons", self.icons)
    end,
  },
  methods = {
    ---What a sentence calls it. The only lock in a house has no number, and so takes an article.
    ---@param self chip_lock
    ---@return string
    title = function(self)
      local name = text("{}", self)
      return name == self.name and "the " .. name:lower() or name
    end,

    ---Returns its chip, which is now face-up.
    ---@param self chip_lock
    ---@return chip
    turn_up = function(self)
      if not self:has "chip" then
        place(chips.draw_door_chip(self.icons), self)
        say("The {} is turned up on {}.", self:has "chip", self:title())
      end
      return self:has "chip"
    end,

    ---The icons of its face-up chip that a survivor's cards lack. A repeated icon needs a second copy.
    ---@param self chip_lock
    ---@param survivor survivor
    ---@return string[]
    missing = function(self, survivor)
      local missing = self:has("chip").icons
      for _, item in ipairs(survivor:contents "item") do
        missing = list.minus(missing, item.icons)
      end
      return missing
    end,
  },
}

chip_lock "lock" {
  name = "Lock",
  symbol = "L",
  ink = "yellow",
  icon = "lock",
  text = "Cards that show its chip's colours open it. Forcing it adds 1 darkness for each missing colour.",
}

event "lock_doors" {
  doc = "Every lock symbol gets a chip, and every sealed door is shut.",
  fields = {},
  resolve = function()
    for _, room in ipairs(all "cell") do
      for _, doorway in ipairs(edges(room)) do
        local exit = room.exits[heading(room, doorway:across(room))]
        if exit == "lock" then
          create("lock", doorway, { room = room })
        elseif exit == "seal" then
          create("seal", doorway, { room = room })
        end
      end
    end
    emit.deal_chips {}
  end,
}

---@param survivor survivor
---@return chip_lock[]
local function locks_beside(survivor)
  return occupants(survivor, "lock")
end

---Turns up every chip that is beside a survivor.
local function peek()
  for _, survivor in ipairs(all "survivor") do
    for _, lock in ipairs(locks_beside(survivor)) do
      lock:turn_up()
    end
  end
end

-- Looking is free and does no harm, so nobody is asked.
rule "peeking" {
  after "enter" { who = "survivor", run = peek },
  after "start of actions" { run = peek },
}

event "unlock" {
  fields = { who = "survivor", lock = "chip_lock" },
  resolve = function(e)
    local chip = e.lock:turn_up()
    say("{} opens {} and takes the {}.", e.who, e.lock:title(), chip)
    place(chip, e.who)
    e.lock:lift()
    tally("doors-opened", 1)
    emit.gain_xp { who = e.who, amount = XP_FOR_A_DOOR }
    emit.look {}
  end,
}

---@param survivor survivor
---@param lock chip_lock
---@return string
local function door_title(survivor, lock)
  return text("{} to the {}", lock:title(), lock.at:across(survivor.cell))
end

---@param survivor survivor
---@return chip_lock[]
local function face_up_locks(survivor)
  return list.filter(locks_beside(survivor), function(lock)
    return lock:has "chip"
  end)
end

---@param survivor survivor
---@param lock chip_lock
---@return boolean, string, ...
local function is_beside(survivor, lock)
  return list.has(locks_beside(survivor), lock), "{} is not on a door of this room", lock
end

action "unlock" {
  label = function(survivor, lock)
    return "Open " .. door_title(survivor, lock)
  end,
  args = { pick("chip_lock", face_up_locks, is_beside) },
  can = function(survivor, lock)
    local missing = lock:missing(survivor)
    if #missing > 0 then
      return false, "{}'s cards lack {}", survivor, missing
    end
    return can.unlock { who = survivor, lock = lock }
  end,
  run = function(survivor, lock)
    emit.unlock { who = survivor, lock = lock }
  end,
}

action "pry" {
  label = function(survivor, lock)
    local spaces = math.min(#lock:missing(survivor), darkness.tracker().last_space - game.darkness)
    return text("Force {}: darkness +{}", door_title(survivor, lock), spaces)
  end,
  args = { pick("chip_lock", face_up_locks, is_beside) },
  can = function(survivor, lock)
    if #lock:missing(survivor) == 0 then
      return false, "{} can simply unlock it", survivor
    end
    return can.unlock { who = survivor, lock = lock }
  end,
  run = function(survivor, lock)
    local missing = #lock:missing(survivor)
    emit.unlock { who = survivor, lock = lock }
    darkness.advance(missing)
  end,
}

return { face_up_locks = face_up_locks }
