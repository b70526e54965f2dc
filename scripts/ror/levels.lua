-- The monster track and levelling up.
local row = require "row"
local survivors = require "survivors"

local LEVEL_UPS = 3

extend.kind "game" {
  fields = { track = { "species[]", default = {}, doc = "The monsters on the monster track, from the left." } },
}

value "track_length" { doc = "The spaces of the monster track.", base = 5 }

kind "level_token" {
  unique = true,
  automatic = true,
  fields = {
    state = { one_of("track", "row", "resolved", "gone"), default = "track" },
    uses = { "integer", default = 0, doc = "The level-ups of this stage." },
  },
  methods = {
    ---Its space, while it is on the track: one of the last three.
    ---@param self level_token
    ---@return integer?
    space = function(self)
      return self.state == "track" and value.track_length(game) - LEVEL_UPS + 1 + self.uses or nil
    end,
  },
}

level_token "level-token" {
  name = "Level Up",
  icon = "up",
  text = "Kills fill the monster track. When they reach this token, every living survivor gains a level.",
  after "end of reveal" {
    name = "Taken since the last row",
    when = function(self)
      return self.state == "row"
    end,
    run = row.append,
  },
}

event "fill_track" {
  doc = "A killed monster goes on the track. If that is full, it goes to the supply.",
  fields = { species = "species" },
  can = function()
    return #game.track < value.track_length(game)
  end,
  resolve = function(e)
    local token = find "level-token"
    game.track = list.join(game.track, { e.species })
    if #game.track == token:space() then
      say("That earns a level: Level Up joins the row, last.")
      token.state = "row"
      row.append(token)
    end
  end,
}

event "level_up" {
  fields = { who = "survivor" },
  can = function(e)
    return e.who.level < #e.who.dial.health, "{} is at the top of the dial", e.who
  end,
  resolve = function(e)
    e.who:cap_health()
    local survivor, before = e.who, value.max_health(e.who)
    survivor.level = survivor.level + 1
    local most = value.max_health(survivor)
    survivor.health = survivor.health + (most > before and 1 or 0)
    local sentence = "{} reaches level {}: damage {}, move {}, health {}/{}."
    say(sentence, survivor, survivor.level, value.damage(survivor), value.movement(survivor), survivor.health, most)
  end,
}

phase "level-up" {
  when = function(entry)
    return entry:is "level_token"
  end,
  run = function(token)
    token.state, token.uses = "resolved", token.uses + 1
    tally("level-ups", 1)
    for _, survivor in ipairs(survivors.living()) do
      emit.level_up { who = survivor }
    end
  end,
}

phase "check-track" {
  run = function()
    local token = find "level-token"
    if token.state == "resolved" or #game.track >= value.track_length(game) then
      say("The monster track is emptied.")
      game.track = {}
    end
    if token.state == "resolved" then
      token.state = token.uses < LEVEL_UPS and "track" or "gone"
      say(
        token.state == "gone" and "That was this stage's last level." or "The next level takes {} kills.",
        token:space()
      )
    end
  end,
}
