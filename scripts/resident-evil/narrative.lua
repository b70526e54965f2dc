-- Narrative events. A title has them if its scenarios lay out their tokens, or a rule raises `narrate`.
local answers = require "bots/answers"

pile "narrative-deck" { name = "narrative deck", icon = "book", face_down = true }

---One way for a narrative event to go.
---@class choice
---@field id string
---@field label string
---@field run fun(self: narrative, character: character)
---@field can? fun(self: narrative, character: character): boolean whether it can be resolved in full
---@field hint? number|fun(character: character): number

kind "narrative" {
  doc = "A narrative event. Once resolved it leaves the game, unless it has been placed or applied.",
  anonymous = true,
  fields = {
    supply = { "integer?", doc = "How many copies the box has." },
    run = { "function?", doc = "(self, character): what it does, before any choice." },
    choices = { "table[]", default = {}, doc = "Each has `id`, `label` and `run`, and may have `can` and `hint`." },
  },
  defaults = { deck = "narrative-deck", icon = "book" },
}

value "narrator" { doc = "Who decides a narrative event that a character has set off.", base = "team" }

---@param card narrative
---@param character character
local function decide(card, character)
  local options = {}
  for number, choice in ipairs(card.choices) do
    options[number] = { id = choice.id, label = choice.label, value = number }
  end
  local number = choose(value.narrator(character), text("{}: what now?", card), options, {
    can = function(number)
      local test = card.choices[number].can
      return not test or test(card, character), "that cannot be resolved in full"
    end,
    hint = answers.narrative(card, character),
  })
  if number then
    say("{}.", card.choices[number].label)
    card.choices[number].run(card, character)
  end
end

event "narrate" {
  doc = "A narrative event is resolved: the `card` given, or else the top one of the deck.",
  fields = { who = "character", card = "narrative?" },
  resolve = function(e)
    local card = e.card or find("narrative-deck"):draw()
    if not card or card.gone then
      say "Nothing comes of it."
      return
    end
    e.card = card
    say(card.text and "Narrative event: {}. {}" or "Narrative event: {}.", card, card.text)
    if card.run then
      card:run(e.who)
    end
    decide(card, e.who)
    if not card.at then
      destroy(card)
    end
  end,
}

kind "trigger" {
  doc = "A token that is removed, and has its effect, when a character comes into its square.",
  is = "token",
  fields = { run = { "function", doc = "(self, character): what it does." } },
  -- After the tile's encounter.
  after "move" {
    name = "Stepped on",
    who = "character",
    priority = "just-behind",
    when = function(self, e)
      return e.who.at == self.at and e.who:standing()
    end,
    run = function(self, e)
      destroy(self)
      self:run(e.who)
    end,
  },
}

kind "story" {
  is = "trigger",
  fields = { tells = { "id:narrative?", doc = "Of a fixed event: what happens. Left out, a card is drawn." } },
  defaults = {
    icon = "question",
    ink = "magenta",
    run = function(self, character)
      emit.narrate { who = character, card = self.tells and create(self.tells) }
    end,
  },
}

story "narrative-event" { name = "Narrative event", symbol = "?" }
