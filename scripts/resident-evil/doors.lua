-- Locked doors, one-way doors and archways. Opening and closing is in actions.lua.
local reactions = require "reactions"
local doors = {}

extend.kind "door" {
  fields = {
    lock = { "id:item?", doc = "The item that it takes to open the door for the first time." },
    opens_from = { "cell?", doc = "Of a one-way door: the only side from which it opens for the first time." },
    to_open = { "string", default = "Open the door {}", doc = "The label of the action that opens it." },
  },
  defaults = {
    init = function(self)
      self.symbol = self.lock and "#" or self.opens_from and "1" or self.symbol
    end,
    tint = function(self)
      return self.lock and "red" or nil
    end,
    describe = function(self)
      if self.opens_from then
        return text("one way, from {}", self.opens_from)
      end
      return self.lock and text("locked: {}", definition(self.lock).name or self.lock) or nil
    end,
  },
}

value "has_key" {
  doc = "Whether a character can open the locked door given as the context.",
  base = function(character, door)
    return character:has(door.lock) ~= nil
  end,
}

extend.event "door" {
  can = function(e)
    local lock = e.open and e.door.lock
    if lock and not (e.by and value.has_key(e.by, e.door)) then
      return false, "the door is locked, and needs the {}", definition(lock).name or lock
    elseif e.open and e.door.opens_from and not (e.by and e.by.at == e.door.opens_from) then
      return false, "the door opens only from {}", e.door.opens_from
    end
    return true
  end,
}

value "obtainable" {
  doc = "Whether this scenario can give the party the item whose id is the context. A rule that hands one out sets it.",
  base = function(_, id)
    local function holds(holder)
      return holder:has(id)
    end
    return #all(id) > 0
      or list.find(all "pile", holds) ~= nil
      or list.has(list.join(game.scenario.equipment, game.scenario.extras, game.scenario.gear), id)
  end,
}

check "keys" {
  run = function(report)
    for _, door in ipairs(all "door") do
      if door.lock and not value.obtainable(game, door.lock) then
        report(door, "the door {} needs `{}`, which is in no deck; add it under [piles]", door.id, door.lock)
      end
    end
  end,
}

check "one-way-doors" {
  fatal = true,
  run = function(report)
    for _, door in ipairs(all "door") do
      if door.opens_from and not list.has(door.sides, door.opens_from) then
        report(door, "the door {} cannot open from {}, which is not one of its squares", door.id, door.opens_from.id)
      end
    end
  end,
}

rule "locks" {
  -- The key is kept.
  after "door" {
    name = "Unlocked for good",
    open = true,
    when = function(_, e)
      return e.door.lock
    end,
    run = function(_, e)
      say("The {} has unlocked it for good.", definition(e.door.lock).name or e.door.lock)
      e.door.lock, e.door.symbol = nil, nil
    end,
  },

  after "door" {
    name = "Unbolted for good",
    open = true,
    when = function(_, e)
      return e.door.opens_from
    end,
    run = function(_, e)
      say "It now opens from either side."
      e.door.opens_from, e.door.symbol = nil, nil
    end,
  },
}

door "archway" {
  text = "An open door that cannot be closed.",
  open = true,
  symbol = ":",
}

rule "archways" { forbid "door" { reason = "an archway cannot be closed", door = "archway", open = false } }

---The nearest of the closed doors that could fly open. Other closed doors do not hide one, but stairs do.
---@param character character
---@return door[]
local function closest_loose(character)
  local function gap(door)
    return effort(character, door.sides, { doors = true })
  end
  local loose = list.filter(all "door", function(door)
    return not door.open and gap(door) and can.door { door = door, open = true }
  end)
  return (list.best(loose, function(door)
    return -gap(door)
  end))
end

---A tension card's `can`, for one whose `run` is `fly_open`.
---@param _ tension
---@param character character
---@return boolean
function doors.can_fly_open(_, character)
  return #closest_loose(character) > 0
end

---A tension card's `run`: the nearest closed door with no lock opens, and the enemies on both of its tiles react.
---@param _ tension
---@param character character
function doors.fly_open(_, character)
  local door = choose(character, "Which door flies open?", closest_loose(character), { verb = "open" })
  emit.door { door = door, open = true }
  reactions.queue(all("enemy", { door.sides[1].tile, door.sides[2].tile }))
end

return doors
