-- The elevator. Each of its positions is a tile of one square, which is a shaft unless the elevator is there.

kind "shaft" {
  is = "tile",
  fields = { elevator = { "boolean", default = false, doc = "The elevator is here." } },
  defaults = {
    describe = function(self)
      return self.elevator and "the elevator" or "an empty shaft"
    end,
  },
  forbid "move" {
    name = "An empty shaft",
    reason = "the elevator is not there",
    when = function(self, e)
      return e.to.tile == self and not self.elevator
    end,
  },
}

shaft "elevator-shaft" { name = "Shaft", icon = "lift" }

link "cable" { text = "Joins two positions of the elevator. Being closed, it is no stairs.", open = false }

---@return shaft?
local function car()
  return list.find(all "shaft", function(shaft)
    return shaft.elevator
  end)
end

---@param character character
---@return boolean
local function is_aboard(character)
  local tile = character.tile
  return tile ~= nil and tile:is "shaft"
end

---The square on the other side of the elevator's door.
---@param aboard entity
---@return cell?
local function landing(aboard)
  local door = edges(aboard, "door")[1]
  return door and not door:across(aboard).tile.hidden and door:across(aboard) or nil
end

event "ride" {
  doc = "The elevator changes places with a shaft, and takes along all who are on it.",
  fields = { to = "shaft" },
  resolve = function(e)
    local from = car() --[[@as shaft]]
    local square = cells_of(e.to)[1]
    if e.to.hidden then
      emit.lay_card { number = e.to.card }
    end
    from.elevator, e.to.elevator = false, true
    say("The elevator goes to {}.", square)
    for _, model in ipairs(list.join(from:all "figure", from:all "remains")) do
      place(model, square)
    end
  end,
}

---Whether a character stands at the door of a shaft that the elevator is not in.
---@param character character
---@return boolean
local function is_at_a_shaft(character)
  return list.find(edges(character, "door"), function(door)
    local beyond = door:across(character).tile
    return beyond:is "shaft" and not beyond.hidden and beyond ~= car()
  end) ~= nil
end

action "elevator" {
  label = "Send the elevator to {}",
  when = function(character)
    local is_near = all("shaft")[1] and (is_aboard(character) or is_at_a_shaft(character))
    return is_near, "{} is neither on the elevator nor at a shaft's door", character
  end,
  args = {
    -- Only a rider finds out what is on another exploration card.
    pick("cell", function(character)
      return list.map(all "shaft", function(shaft)
        return not shaft.elevator and (is_aboard(character) or not shaft.hidden) and cells_of(shaft)[1] or nil
      end)
    end),
  },
  can = function(_, cell)
    return can.ride { to = cell.tile }
  end,
  run = function(_, cell)
    emit.ride { to = cell.tile }
  end,
}

rule "elevator" {
  before "set_up" {
    name = "No stairs in a shaft",
    priority = "just-behind",
    run = function()
      destroy(all("stairs", all "shaft"))
    end,
  },

  modify "spawn_tile" {
    when = function(_, character)
      return is_aboard(character) and landing(character)
    end,
    set = function(_, character)
      return landing(character).tile
    end,
  },

  before "spawn" {
    name = "Not on the elevator",
    when = function(_, e)
      return e.at and e.at.tile:is "shaft" and current "tension_card"
    end,
    run = function(_, e)
      e.at = landing(e.at) or e.at
    end,
  },
}

check "elevator" {
  fatal = true,
  run = function(report)
    local cars = 0
    for _, shaft in ipairs(all "shaft") do
      cars = cars + (shaft.elevator and 1 or 0)
      if #cells_of(shaft) ~= 1 then
        report(shaft.id .. " = {", "tile {} is a shaft, so it must be a single square", shaft.id)
      end
    end
    if #all "shaft" > 0 and cars ~= 1 then
      report("elevator-shaft", "exactly one shaft must have `elevator = true`")
    end
  end,
}
