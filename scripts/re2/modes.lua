-- This title's side of easy and solo mode.
local campaign = require "resident-evil/campaign"

rule "solo-bosses" {
  option = "solo",
  modify "boss_health" { add = -10 },
  modify "softened" { set = true },
}

extend.kind "character" {
  fields = { guest = { "boolean", default = false, doc = "Run by a lone player for one scenario only." } },
}

---@return boolean
local function has_guest()
  return #party() == 2 and party()[2].guest
end

rule "second-character" {
  -- A lone character cannot play such a scenario any other way, so this holds in or out of solo mode.
  before "start of scenario" {
    name = "A second character joins",
    when = function()
      return #party() == 1 and game.scenario.min_party == 2
    end,
    run = function()
      local unused = campaign.unused_characters()
      local ids = #unused > 0 and unused or list.without(definitions "character", party()[1].def)
      local id = choose("team", "This scenario takes two. Who joins?", ids, { verb = "with" })
      local second = campaign.recruit(id)
      second.guest = true
      seat { party()[1], second }
      say("{} joins {} for this scenario.", second, party()[1])
    end,
  },

  -- The lone character always has square 1, so there is nothing to ask: the second takes the other.
  modify "start_squares" {
    name = "Square 1",
    when = function(_, character)
      return has_guest() and not character.guest
    end,
    set = function()
      return { game.scenario.start[1] }
    end,
  },
}
