-- Standing decks: those that are made once from all that the box has, and last for a whole campaign.

local RARE = { "boolean", default = false, doc = "It stays out of a standing deck until a scenario lists it." }
extend.kind "item" { fields = { rare = RARE } }
extend.kind "tension" { fields = { rare = RARE } }

extend.kind "scenario" {
  fields = {
    standing_decks = { "boolean", default = false, doc = "It uses the title's standing decks, to which [piles] adds." },
  },
}

extend.kind "game" {
  fields = {
    stocked = { "boolean", default = false, doc = "The standing decks have been made." },
    finds = { "item[]", default = {}, doc = "What has been drawn from item deck B in this scenario." },
  },
}

value "standing_deck" { doc = "Whether a pile is a standing deck.", base = false }
value "refills" { doc = "Whether an empty item deck is made afresh from its own discarded cards.", base = false }

---Shuffles each tier on its own, with the lowest on top.
---@param deck pile
local function shuffle_by_tier(deck)
  local cards = list.sorted(deck:contents(), function(card)
    return card.tier or math.huge
  end)
  for _, card in ipairs(cards) do
    place(card, deck, "bottom")
  end
  local first = 1
  for last, card in ipairs(cards) do
    if last == #cards or cards[last + 1].tier ~= card.tier then
      deck:shuffle(first, last)
      first = last + 1
    end
  end
end

---Adds the box's copies of each card, rare ones apart. A card that the deck already has is left at that number.
---@param deck pile
local function stock(deck)
  for _, id in ipairs(definitions "entity") do
    local card = definition(id)
    for _ = 1, card.deck == deck.id and not card.rare and not deck:has(id) and card.supply or 0 do
      create(id, deck)
    end
  end
  shuffle_by_tier(deck)
end

extend.kind "pile" {
  methods = {
    ---Shuffles an item deck's own cards back in from the item discards.
    ---@param self pile
    take_back = function(self)
      for _, card in ipairs(find("item-discards"):contents()) do
        if card.deck == self.id then
          place(card, self)
        end
      end
      self:shuffle()
    end,
  },
}

rule "standing-decks" {
  before "set_up" {
    name = "Make the decks",
    when = function()
      return game.scenario.standing_decks and not game.stocked
    end,
    run = function()
      game.stocked = true
      for _, deck in ipairs(list.filter(all "pile", value.standing_deck)) do
        stock(deck)
      end
    end,
  },

  instead "exhausted" {
    name = "Refill",
    when = function(_, e)
      return value.refills(e.pile)
    end,
    run = function(_, e)
      e.pile:take_back()
    end,
  },

  after "draw" {
    name = "Note a find",
    pile = "deck-b",
    when = function(_, e)
      return e.card and game.campaign
    end,
    run = function(_, e)
      game.finds = list.join(game.finds, { e.card })
    end,
  },
}
