-- The Teleporter Event and boss monsters.
local monsters = require "monsters"

-- What the back of a boss card shows. It is the card's `tier`, which the players know while it is face-down.
local BACK = { small = 1, medium = 2, large = 3, small_medium = 4, small_large = 5, medium_large = 6 }
local SHOWN =
  { { "small" }, { "medium" }, { "large" }, { "small", "medium" }, { "small", "large" }, { "medium", "large" } }

pile "boss-deck" { name = "boss deck", face_down = true }

kind "boss" {
  is = "foe",
  unique = true,
  defaults = {
    text = "Kill it to win the stage. It cannot be pushed or pulled, and a stun deals it 1 damage instead.",
    ink = "red",
    disc = true,
    describe = function(self)
      return text("{}/{} health", self:health_left(), value.toughness(self))
    end,
    fall = function(self)
      emit.stage_over { won = true, reason = text("{} is defeated.", self) }
    end,
  },
  fields = {
    health = "integer",
    health_each = { "integer", doc = "More health for each player." },
    cards = "id:tactic[]",
    set_up = { "table", default = {}, doc = "Lines as on a card, for when it arrives." },
    rank = 4,
    levels = 0,
    tactics = { "id:pile", default = "boss-deck" },
    card = "tactic?",
  },
  methods = { put_card_away = monsters.put_card_away },

  modify "opponents" {
    name = "The back of the top card",
    set = function(self)
      local top = find(self.tactics):contents()[1]
      return list.join({ self }, list.map(top and SHOWN[top.tier] or {}, find))
    end,
  },

  forbid "shove" { target = "self", reason = "a boss cannot be pushed or pulled" },

  instead "stun" {
    target = "self",
    run = function(self, e)
      say("{} shrugs off the stun.", self)
      emit.hit { target = self, amount = 1, by = e.by }
    end,
  },

  forbid "use" {
    reason = "the boss stands on it",
    when = function(self, e)
      return e.feature.at == self.at
    end,
  },

  instead "advance" {
    name = "Clockwise",
    who = "self",
    run = function(self, e)
      local circuit = game.scenario.circuit
      for _ = 1, e.steps do
        place(self, circuit[list.index(circuit, self.at) % #circuit + 1])
        say("{} moves to {}.", self, self.at)
      end
      e.moved = e.steps > 0
    end,
  },
}

discovery "teleporter" {
  name = "Teleporter",
  text = "Complete every objective around it to call the boss. Weather +1.",
  symbol = "T",
  icon = "portal",
  copies = 0,
  modify "weather_icons" {
    add = 1,
    when = function(self)
      return not self.at:has "boss"
    end,
  },
}

event "teleporter_event" {
  fields = { teleporter = "discovery" },
  resolve = function(e)
    local boss = create(game.scenario.boss, e.teleporter.at)
    say("The teleporter is charged. {} arrives on {} with {} health.", boss, boss.at, boss:health_left())
    tally("bosses-met", 1)
    for _, id in ipairs(boss.cards) do
      create(id, find(boss.tactics))
    end
    find(boss.tactics):shuffle()
    monsters.perform(boss, boss.set_up)
  end,
}

---@param location location
---@return boolean
local function is_open(location)
  return not location.completed
end

phase "check-teleporter" {
  run = function()
    local teleporter = all("teleporter")[1]
    if teleporter and #all "boss" == 0 and not list.find(cells_of(teleporter), is_open) then
      emit.teleporter_event { teleporter = teleporter }
    end
  end,
}

return { BACK = BACK }
