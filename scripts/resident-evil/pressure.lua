-- Special rules by which a brief keeps up with a large party, or with the guns of a standalone game. All are invented.

local LARGE_PARTY = 3

extend.kind "scenario" {
  fields = {
    large_party_rolls = {
      "integer",
      default = 0,
      doc = "How many more times each encounter table is rolled on, with three or four characters. "
        .. "A negative number spares them some of the `standalone_rolls`.",
    },
    large_party_health = { "integer", default = 0, doc = "What a boss's dial gains for each character beyond two." },
    standalone_rolls = {
      "integer",
      default = 0,
      doc = "How many more times each encounter table is rolled on outside a campaign.",
    },
    standalone_cards = { "id:tension[]", default = {}, doc = "What joins the tension deck outside a campaign." },
    standalone_danger = { "integer", default = 0, doc = "The danger level on which it starts outside a campaign." },
  },
}

---@return integer
local function further_rolls()
  local brief = game.scenario
  return (#party() >= LARGE_PARTY and brief.large_party_rolls or 0) + (game.campaign and 0 or brief.standalone_rolls)
end

rule "mounting-pressure" {
  before "set_up" {
    name = "Late in the outbreak",
    priority = "ahead-of-cards",
    when = function()
      return game.scenario.standalone_danger > 0 and not game.campaign
    end,
    run = function()
      emit.danger { amount = game.scenario.standalone_danger }
    end,
  },

  after "set_up" {
    name = "What a campaign would have added",
    when = function()
      return #game.scenario.standalone_cards > 0 and not game.campaign
    end,
    run = function()
      emit.add_tension { cards = game.scenario.standalone_cards }
    end,
  },

  modify "boss_health" {
    name = "A match for many",
    when = function()
      return game.scenario.large_party_health > 0 and #party() >= LARGE_PARTY
    end,
    add = function()
      return game.scenario.large_party_health * (#party() - 2)
    end,
  },

  after "explore" {
    name = "More to come",
    when = function()
      return further_rolls() > 0
    end,
    run = function(_, e)
      for _ = 1, further_rolls() do
        if e.who:standing() then
          say "That is not all: the brief has the table rolled on again."
          emit.encounter_roll { who = e.who, colour = e.tile.colour }
        end
      end
    end,
  },
}
