-- The reactor: where it lies, how it leaks and how it is shut down.
local ask = require "ddd/questions"
local plans = require "ddd/floor-plan"
local rooms = require "ddd/rooms"

local CHIPS_TO_OPEN, SPREAD = 2, 2

option "leak" { default = 3, doc = "The darkness space, from 2 to 5, on which the reactor bursts." }

---@param report fun(place: string?, template: string, ...: any)
local function check_leak(report)
  if game.leak < 2 or game.leak > 5 then
    report(nil, "the option `leak` must be from 2 to 5, not {}", game.leak)
  end
end

check "leak" { fatal = true, run = check_leak }

tile "reactor-room" {
  name = "Reactor Room",
  section = "inner",
  supply = 0,
  rooms = { { name = "Reactor Room", north = "seal", south = "seal", features = { "reactor-core" } } },
  stand_in = { "rooms" },
}

feature "reactor-core" {
  name = "Reactor",
  text = "For 3 AP, it is shut down.",
  symbol = "Rx",
  ink = "yellow",
  icon = "battery",
}

marker "radiation-marker" {
  name = "Radiation",
  text = "It covers the whole tile.",
  symbol = "%",
  ink = "yellow",
  icon = "radiation",
}

kind "reactor_gauge" {
  is = "tracker",
  unique = true,
  fields = {
    state = { one_of("sound", "leaking", "shut down"), default = "sound" },
    square = { "integer[]", default = {}, doc = "The reactor's column and row, which outlast its tile." },
    chips = { "integer", default = 0, doc = "How many have been spent on its doors." },
    paid = { "boolean", default = false, doc = "A chip has been spent in this round." },
  },
}

---@return tile
local function reactor_tile()
  return rooms.tile_at(table.unpack(find("reactor").square))
end

---@return barrier[]
local function seals()
  return list.filter(all "seal", function(seal)
    return seal.room:has "reactor-core"
  end)
end

event "contaminate" {
  fields = { tile = "tile" },
  resolve = function(e)
    create("radiation-marker", e.tile)
    say("Radiation fills the {}.", e.tile:title())
  end,
}

---Has the players mark clean tiles next to those that were marked before. Walls do not stop it.
---@param count integer
local function spread(count)
  local clean = list.filter(all "tile", function(tile)
    return not tile:has "radiation-marker"
      and can.contaminate { tile = tile }
      and list.find(tile:neighbours(), function(other)
        return other:has "radiation-marker"
      end)
  end)
  for wanted = count, 1, -1 do
    local tile = #clean <= wanted and clean[1]
      or ask.tile({ question = "radiation" }, "Where does the radiation spread?", clean, "into")
    if tile then
      clean = list.without(clean, tile)
      emit.contaminate { tile = tile }
    end
  end
end

reactor_gauge "reactor" {
  name = "Reactor",
  icon = "radiation",
  automatic = true,
  describe = function(self)
    local bursts = self.state == "sound" and not game.keeper and text(" until darkness {}", game.leak) or ""
    local doors = #seals() > 0 and text(". Its doors need {} more 3-icon chips", CHIPS_TO_OPEN - self.chips) or ""
    return text("Reactor: {}{}{}", self.state, bursts, doors)
  end,
  facts = function(self)
    local will_burst = self.state == "sound" and not game.keeper
    local ink = self.state == "leaking" and "red" or "green"
    return {
      { "State", { self.state, ink = ink, note = will_burst and text("bursts at darkness {}", game.leak) } },
      #seals() > 0 and { "Doors", { value = self.chips, max = CHIPS_TO_OPEN, note = "3-icon chips spent" } },
    }
  end,

  before "build_house" {
    run = function(self, e)
      for square, placing in ipairs(e.listed) do
        if placing.tile == "reactor-room" then
          self.square = { plans.position(square) }
          return
        end
      end
      -- The six inner squares count in reading order.
      local place = roll("d6", nil, "reactor-location") - 1
      self.square = { 2 + place % 3, 2 + place // 3 }
      e.pinned = list.join(e.pinned, { { tile = "reactor-room", column = self.square[1], row = self.square[2] } })
    end,
  },

  -- The showdown's darkness track is another one, and has no such space.
  after "darken" {
    name = "Burst",
    when = function(self)
      return self.state == "sound" and game.darkness >= game.leak and not game.keeper
    end,
    run = function(self)
      say "The reactor bursts."
      self.state = "leaking"
      emit.contaminate { tile = reactor_tile() }
      spread(1)
    end,
  },

  after "end of upkeep" {
    name = "Spread",
    when = function(self)
      return self.state == "leaking" and not game.keeper
    end,
    run = function()
      spread(SPREAD)
    end,
  },

  before "start of round" {
    run = function(self)
      self.paid = false
    end,
  },
}

action "unseal" {
  label = "Spend the {} on the reactor's doors (2 AP)",
  cost = 2,
  when = function(survivor)
    local beside = list.find(seals(), function(seal)
      return list.has(seal.at.sides, survivor.cell)
    end)
    if not beside then
      return false, "no locked door of the reactor is here"
    end
    return not find("reactor").paid, "the doors take one chip a round"
  end,
  args = {
    pick("chip", function(survivor)
      return survivor:contents "chip"
    end),
  },
  can = function(_, chip)
    return #chip.icons == 3, "it takes 3-icon chips"
  end,
  run = function(survivor, chip)
    local reactor = find "reactor"
    say("{} spends the {} on the reactor's doors.", survivor, chip)
    destroy(chip)
    reactor.chips, reactor.paid = reactor.chips + 1, true
    if reactor.chips == CHIPS_TO_OPEN then
      say "The reactor's doors open."
      for _, seal in ipairs(seals()) do
        seal:lift()
      end
      emit.look {}
    end
  end,
}

---@param survivor survivor
local function reward(survivor)
  ---@return table[]
  local function options()
    local skills = list.filter(survivor:learnable(), function(skill)
      return can.learn { who = survivor, skill = skill }
    end)
    return list.map(skills, function(skill)
      return { value = skill, label = definition(skill).name }
    end)
  end
  local about, prompt = { question = "free-skill", who = survivor }, text("Which skill does {} gain?", survivor)
  local skill = ask.one(survivor, about, prompt, options, { verb = "gain" })
  if skill then
    emit.learn { who = survivor, skill = skill }
  end
end

action "shut-down" {
  label = "Shut the reactor down (3 AP)",
  cost = 3,
  when = function(survivor)
    if not survivor.cell:has "reactor-core" then
      return false, "the reactor is not here"
    end
    return find("reactor").state ~= "shut down", "it is shut down"
  end,
  run = function(survivor)
    say("{} shuts the reactor down.", survivor)
    find("reactor").state = "shut down"
    destroy(survivor.tile:contents "radiation-marker")
    for _, member in ipairs(all "survivor") do
      reward(member)
    end
  end,
}

return { tile = reactor_tile, CHIPS_TO_OPEN = CHIPS_TO_OPEN, check_leak = check_leak }
