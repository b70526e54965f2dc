-- The multitracker's clock: the cycle of events, and the darkness track.

option "extra-round" { doc = "There is one more round after the one in which darkness reaches its last space." }

kind "tracker" {
  doc = "A board beside the house. Its `describe` is a line of the status, and its `facts` are a panel.",
}

kind "multitracker" {
  is = "tracker",
  unique = true,
  fields = {
    events = { "string[]", default = { "zombies", "fire", "darkness" } },
    fire_space = 3,
    last_space = 5,
  },
}

multitracker "house-side" { name = "Multitracker", automatic = true, stand_in = { "fire_space" } }

extend.kind "game" {
  fields = {
    darkness = 1,
    event_space = { "integer", default = 0, doc = "The place in the cycle of the event that happened last." },
    last_round = { "integer?", doc = "The round by whose end someone must be in the lab." },
  },
}

local darkness = {}

---The side of the multitracker that is up.
---@return multitracker
function darkness.tracker()
  return all("multitracker")[1]
end

---@return string
function darkness.next_event()
  local events = darkness.tracker().events
  return events[game.event_space % #events + 1]
end

---Whether the players may choose to move the marker that far.
---@param spaces integer
---@return boolean, string
function darkness.can_pay(spaces)
  return game.darkness + spaces <= darkness.tracker().last_space, "darkness cannot pass its last space"
end

---@param spaces integer
function darkness.advance(spaces)
  for _ = 1, spaces do
    emit.darken {}
  end
end

event "darken" {
  doc = "The darkness marker moves one space.",
  fields = {},
  can = function()
    return darkness.can_pay(1)
  end,
  resolve = function()
    local tracker = darkness.tracker()
    game.darkness = game.darkness + 1
    say("Darkness grows to {} of {}.", game.darkness, tracker.last_space)
    if game.darkness == tracker.fire_space then
      emit.outbreak {}
    elseif game.darkness == tracker.last_space then
      emit.darkness_falls {}
    end
  end,
}

event "darkness_falls" {
  doc = "The marker has reached the last space.",
  fields = {},
  resolve = function()
    game.last_round = game.round + (game.extra_round and 1 or 0)
    say("Someone must be in the lab by the end of round {}.", game.last_round)
  end,
}

local EVENTS = { zombies = "spawn_roll", fire = "spread", darkness = "darken" }

phase "event" {
  run = function()
    local event = darkness.next_event()
    game.event_space = game.event_space % #darkness.tracker().events + 1
    say("Event: {}.", event)
    emit[EVENTS[event]] {}
  end,
}

rule "darkness" {
  after "eliminate" {
    name = "A survivor is lost",
    when = function()
      return not game.keeper
    end,
    run = function()
      darkness.advance(1)
    end,
  },
  after "destroy_tile" {
    name = "A room is lost",
    when = function()
      return not game.keeper
    end,
    run = function()
      darkness.advance(1)
    end,
  },
  after "end of round" {
    name = "Out of time",
    when = function()
      return game.round == game.last_round and not game.keeper
    end,
    run = function()
      finish("lost", "Darkness fell before anyone reached the lab.")
    end,
  },
}

return darkness
