-- The four characters. Only Jill's starting items are pictured; the box's 12 starting cards give all four the same.
local answers = require "bots/answers"
local square_hint = require("resident-evil/bots/answers").square

extend.ruleset "resident-evil" { party = { "jill", "carlos" } }
extend.kind "character" { defaults = { starts_with = { "knife", "handgun", "first-aid-spray" } } }

---Places a character in an adjacent square of their choice.
---@param character character
---@param ability string
---@param none? string the label of the option to stay
local function step_aside(character, ability, none)
  local squares = list.filter(adjacent(character), function(cell)
    return can.move { who = character, from = character.at, to = cell, how = "place" }
  end)
  local settings = { verb = "to", none = none, hint = square_hint(character) }
  local cell = choose(character, ability .. ": step where?", squares, settings)
  if cell then
    move(character, cell, "place")
  end
end

step "reposition" {
  run = function(character)
    if character:standing() then
      step_aside(character, "Reposition", "Stay")
    end
  end,
}

character "jill" {
  name = "Jill",
  icon = "woman",
  ink = "blue",
  text = "Reposition: if her attack roll shows `top`, she may step 1 square afterwards. "
    .. "Last Escape: her first knock-out in a scenario leaves her on Danger in an adjacent square instead.",
  evade = 2,
  slots = 8,
  stand_in = { "text" },
  -- Queued, so that she steps only when all that the attack sets off is over.
  after "attack" {
    name = "Reposition",
    who = "self",
    when = function(_, e)
      return list.has(e.faces, "top")
    end,
    run = function(self)
      later("reposition", self)
    end,
  },
  instead "knock_out" {
    name = "Last Escape",
    target = "self",
    limit = "once per scenario",
    run = function(self, e)
      -- She is no longer falling, so what she steps into can hurt her.
      e.cancelled = true
      self.health = 1
      say("{} makes her last escape: {}.", self, self:condition())
      step_aside(self, "Last Escape")
    end,
  },
}

character "carlos" {
  name = "Carlos",
  icon = "man",
  ink = "green",
  text = "Combat Veteran: after an attack he may use ammunition on that weapon, at no action. "
    .. "Resourceful: gunpowder gives him 1 more round.",
  evade = 2,
  slots = 6,
  stand_in = { "starts_with" },
  after "action" {
    name = "Combat Veteran",
    actor = "self",
    when = function(self, e)
      return (e.action == "attack" or e.action == "detonate") and self:standing()
    end,
    run = function(self, e)
      local weapon = e.args[2]
      ---@return ammunition[]
      local function loads()
        return list.filter(self:contents "ammunition", function(item)
          return can.use_item { who = self, item = item, target = weapon }
        end)
      end
      local item = choose(self, text("Combat Veteran: reload the {}?", weapon:caption()), loads, {
        verb = "feed",
        none = "Not now",
        hint = answers.reload(weapon),
      })
      if item then
        emit.use_item { who = self, item = item, target = weapon }
      end
    end,
  },
  modify "rounds" {
    name = "Resourceful",
    of = "gunpowder",
    when = function(self, _, weapon)
      return weapon.at == self
    end,
    add = 1,
  },
}

character "mikhail" {
  name = "Mikhail",
  icon = "officer",
  ink = "orange",
  text = "Tough: an attack of 2 or more damage deals him 1 less. Battle Hardened: fire burns him only on the symbol.",
  evade = 1,
  slots = 6,
  stand_in = { "starts_with", "text" },
  before "damage" {
    name = "Tough",
    target = "self",
    when = function(_, e)
      return e.amount >= 2 and current "enemy_hit"
    end,
    run = function(self, e)
      e.amount = e.amount - 1
      say("{} is tough, and takes 1 less.", self)
    end,
  },
  modify "burns_on" { name = "Battle Hardened", of = "self", set = { "symbol" } },
}

---@return tension[]
local function amber_discards()
  return list.filter(find("tension-discards"):contents(), function(card)
    return card.colour == "amber"
  end)
end

character "nikolai" {
  name = "Nikolai",
  icon = "agent",
  ink = "cyan",
  text = "Concealed Supplies: he may draw from item deck A as each scenario starts. "
    .. "Supervisor: once a scenario he may shuffle two amber discards back into the tension deck.",
  evade = 2,
  slots = 6,
  stand_in = { "starts_with" },
  after "set_up" {
    name = "Concealed Supplies",
    may = "Concealed Supplies: draw from item deck A?",
    when = function()
      return #find "deck-a" > 0
    end,
    run = function(self)
      self:draw_item "deck-a"
    end,
  },
  action "supervisor" {
    label = "Supervisor: shuffle two amber discards back in",
    anytime = true,
    limit = "once per scenario",
    when = function(self)
      if not self:standing() then
        return false, "{} is not standing", self
      end
      return #amber_discards() >= 2, "it takes two amber cards in the tension discards"
    end,
    run = function(self)
      local deck = find "tension-deck"
      for _ = 1, 2 do
        local card = choose(self, "Shuffle which card back in?", amber_discards, { verb = "return" })
        say("{} shuffles {} back into the tension deck.", self, card)
        place(card, deck)
      end
      deck:shuffle()
    end,
  },
}
