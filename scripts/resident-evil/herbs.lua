-- Herbs, and mixing them into one item.

recovery "green-herb" {
  name = "Green Herb",
  icon = "herb",
  ink = "green",
  text = "Heals the user or a nearby character by 1.",
  heals = 1,
  herb = true,
}

recovery "red-herb" {
  name = "Red Herb",
  icon = "herb",
  ink = "red",
  text = "Discard it with a Green Herb to heal the user or a nearby character by 3.",
  heals = 3,
  herb = true,
  can_treat = function(self, patient, user)
    if not user:has "green-herb" then
      return false, "it takes a Green Herb too"
    end
    return can.heal { target = patient, amount = self.heals, source = self }
  end,
  treat = function(self, patient, user)
    user:has("green-herb"):discard()
    emit.heal { target = patient, amount = value.heals(self, patient), source = self }
  end,
}

extend.kind "character" {
  methods = {
    ---The herbs and mixtures that a character holds.
    ---@param self character
    ---@return recovery[]
    herbs = function(self)
      return list.filter(self:contents "recovery", function(item)
        return item.herb
      end)
    end,
  },
}

---How much some herbs heal together. A Red Herb adds 2, but only to a Green one.
---@param herbs recovery[]
---@return integer
local function potency(herbs)
  local green = list.find(herbs, function(herb)
    return herb:is "green-herb"
  end)
  local total = 0
  for _, herb in ipairs(herbs) do
    total = total + (not herb:is "red-herb" and herb.heals or green and 2 or 0)
  end
  return total
end

kind "mixture" {
  doc = "Herbs that fill one slot, and are used and discarded together. Its cards are set aside meanwhile.",
  is = "recovery",
  fields = { cards = { "recovery[]", default = {} } },
  defaults = {
    herb = true,
    caption = function(self)
      return text("{} (heals {})", self, self.heals)
    end,
    can_treat = function(self, patient)
      if self.heals == 0 then
        return false, "it takes a Green Herb too"
      end
      return can.heal { target = patient, amount = self.heals, source = self }
    end,
    discard = function(self)
      for _, card in ipairs(self.cards) do
        emit.discard { item = card, from = self.at }
      end
      destroy(self)
    end,
  },
}

mixture "mixed-herbs" {
  name = "Mixed Herbs",
  icon = "plant",
  ink = "green",
  text = "Applies all of its herbs at once.",
  supply = 0,
}

value "mixes_herbs" { doc = "Whether a character may mix herbs, at no cost, in their Action Phase.", base = false }

-- It is open in the middle of an action too, so that a herb which has just been gained need not cost a slot.
action "mix" {
  label = "Mix {} with {}",
  anytime = true,
  when = function(character)
    if character ~= active() or not during "actions" then
      return false, "herbs are mixed in their holder's Action Phase"
    end
    return value.mixes_herbs(character), "herbs are not mixed in this game"
  end,
  args = {
    pick("recovery", function(character)
      return character:herbs()
    end),
    -- Each pair is offered one way round.
    pick("recovery", function(character, first)
      return list.filter(character:herbs(), function(other)
        return other.def > first.def or other.def == first.def and other ~= first
      end)
    end),
  },
  run = function(character, first, second)
    say("{} mixes the {} with the {}.", character, first, second)
    local cards = {}
    for _, herb in ipairs { first, second } do
      if herb:is "mixture" then
        cards = list.join(cards, herb.cards)
        destroy(herb)
      elseif not herb.gone then
        cards = list.join(cards, { herb })
        place(herb)
      end
    end
    create("mixed-herbs", character, { cards = cards, heals = potency(cards) })
  end,
}
