-- The tension deck.

pile "tension-deck" { name = "tension deck", icon = "hourglass", face_down = true, discards = "tension-discards" }
pile "tension-discards" { name = "tension discards" }

kind "tension" {
  doc = "A tension card. One that `lasts`, or that `run` places somewhere, stays in play and is discarded later.",
  anonymous = true,
  fields = {
    colour = one_of("green", "amber", "red"),
    supply = { "integer?", doc = "How many copies the box has." },
    can = { "function?", doc = "(self, character): whether it can be resolved." },
    lies_on = { "'drawer'|'tile'?", doc = "Where a card that `lasts` is put: with its drawer, or on their tile." },
    run = { "function?", doc = "(self, character): what it does when that character draws it." },
  },
  defaults = { deck = "tension-deck", symbol = "!", icon = "warning", ink = "magenta" },
  methods = {
    ---@param self tension
    discard = function(self)
      if not self.gone then
        place(self, find "tension-discards")
      end
    end,
  },
}

-- A card that only brings enemies names them, and needs no code.
kind "ambush" {
  doc = "Enemies appear on the spawn points of the drawer's tile.",
  is = "tension",
  fields = {
    brings = "id:enemy",
    count = 1,
    together = { "boolean", default = false, doc = "All use the nearest spawn point." },
  },
  defaults = {
    can = function(self, character)
      return can.spawn { enemy = self.brings, near = character }
    end,
    run = function(self, character)
      emit.spawn { enemy = self.brings, count = self.count, near = character, together = self.together }
    end,
  },
}

tension "all-clear" { name = "All Clear", icon = "tick", colour = "green", text = "Nothing happens." }

value "tension_draws" { doc = "How many cards a character draws in a Tension Phase.", base = 1, min = 0 }

event "tension_rises" {
  doc = "A character draws the cards of their Tension Phase. A boss replaces this.",
  fields = { who = "character" },
  resolve = function(e)
    for _ = 1, value.tension_draws(e.who) do
      later("draw-tension", e.who)
    end
  end,
}

step "draw-tension" {
  run = function(character, replacement)
    local card = find("tension-deck"):draw()
    if card then
      say(
        card.text and not card:is "all-clear" and "Tension: {} ({}). {}" or "Tension: {}.",
        card,
        card.colour,
        card.text
      )
      if #card.marks > 0 then
        say("Its effect box shows: {}.", card.marks)
      end
      emit.tension_card { card = card, who = character, replacement = replacement }
      if not card.at then
        card:discard()
      end
    end
  end,
}

event "tension_card" {
  doc = "A tension card that has been drawn is resolved. Cancelled, it is discarded with no effect.",
  fields = {
    card = "tension",
    who = "character",
    replacement = { "boolean", default = false, doc = "It was drawn for one that could not be resolved." },
  },
  resolve = function(e)
    local card = e.card
    if card.gone then
      e.cancelled = true
      return
    end
    if card.can and not card:can(e.who) then
      emit.unresolvable { card = card, who = e.who, replacement = e.replacement }
      return
    end
    if card.lasts then
      apply(card)
    end
    if card.lies_on then
      place(card, card.lies_on == "tile" and e.who.tile or e.who)
    end
    if card.run then
      card:run(e.who)
    end
    for band in pairs(card.escalates) do
      emit.escalate { card = card, who = e.who, band = band }
    end
  end,
}

event "unresolvable" {
  doc = "A tension card cannot be resolved, and more are drawn in its place.",
  fields = { card = "tension", who = "character", replacement = false, draws = 2 },
  resolve = function(e)
    say("It cannot be resolved, so {} more are drawn.", e.draws)
    for _ = 1, e.draws do
      later("draw-tension", e.who, true)
    end
  end,
}

rule "sustained-effects" {
  instead "expire" {
    name = "Discard a tension card",
    entity = "tension",
    run = function(_, e)
      say("{} is over.", e.entity)
      e.entity:discard()
    end,
  },
}

event "add_tension" {
  doc = "Cards that a scenario has set aside are shuffled into the tension deck.",
  fields = { cards = "id:tension[]" },
  can = function(e)
    return #e.cards > 0
  end,
  resolve = function(e)
    local deck = find "tension-deck"
    for _, id in ipairs(e.cards) do
      create(id, deck)
    end
    deck:shuffle()
    say("The tension deck gains {} and is shuffled.", #e.cards == 1 and "a card" or text("{} cards", #e.cards))
  end,
}
