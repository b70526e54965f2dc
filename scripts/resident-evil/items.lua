-- Items and inventories.
local answers = require "bots/answers"

pile "deck-a" { name = "item deck A", icon = "box", face_down = true }
pile "deck-b" { name = "item deck B", icon = "bag", face_down = true }
pile "deck-c" { name = "item deck C", icon = "gem", face_down = true }
pile "item-discards" { name = "item discards" }

kind "item" {
  anonymous = true,
  fields = {
    takes_slots = { "integer", default = 1 },
    supply = { "integer?", doc = "How many copies the box has." },
    use = { "function?", doc = "(self, user, target): what the `use` action does with it." },
  },
  defaults = { deck = "deck-a", icon = "box" },
  methods = {
    ---What it can be used on.
    ---@param user character
    ---@return entity[]
    targets = function(_, user)
      return { user }
    end,

    ---@return boolean
    can_use = function()
      return true
    end,

    ---Its name in an inventory.
    ---@param self item
    ---@return string
    caption = function(self)
      return self.name or self.def
    end,

    ---@param self item
    discard = function(self)
      emit.discard { item = self, from = self.at }
    end,
  },
}

value "takes_slots" { doc = "How many inventory slots a held item fills.", min = 0 }
value "slots" { doc = "A character's inventory limit.", min = 0 }

extend.kind "character" {
  methods = {
    ---@param self character
    ---@return integer
    free_slots = function(self)
      return value.slots(self) - list.sum(self:contents "item", value.takes_slots)
    end,

    ---Gains the top card of an item deck, if it has one.
    ---@param self character
    ---@param deck string
    draw_item = function(self, deck)
      local item = find(deck):draw()
      if not item or item.gone then
        say("{} finds nothing.", self)
      elseif can.gain { who = self, item = item } then
        emit.gain { who = self, item = item }
      else
        say("{} may not take the {}.", self, item)
        item:discard()
      end
    end,

    ---Has the player discard until the inventory is within its limit, or nothing more may be discarded.
    ---@param self character
    make_room = function(self)
      local function excess()
        return list.filter(self:free_slots() < 0 and self:contents "item" or {}, function(item)
          return can.discard { item = item, from = self }
        end)
      end
      while #excess() > 0 do
        local item = choose(self, "The inventory is overfull. Drop what?", excess, {
          verb = "drop",
          hint = answers.drop(self),
        })
        if item then
          say("{} drops the {}.", self, item)
          item:discard()
        end
      end
    end,
  },
}

event "gain" {
  doc = "An item enters an inventory from a deck or from nowhere.",
  fields = { who = "character", item = "item" },
  can = function(e)
    return not e.item.gone, "the {} has left the game", e.item
  end,
  resolve = function(e)
    if e.item.gone then
      e.cancelled = true
      return
    end
    place(e.item, e.who)
    say("{} gets: {}.", e.who, e.item)
    e.who:make_room()
  end,
}

event "discard" {
  fields = { item = "item", from = "entity?" },
  can = function(e)
    return not e.item.gone, "the {} has left the game", e.item
  end,
  resolve = function(e)
    if not e.item.gone then
      place(e.item, find "item-discards")
    end
  end,
}

kind "scenario_item" {
  doc = "A key, or anything else that matters to one scenario only.",
  is = "item",
  defaults = { deck = "deck-b", icon = "key" },
}

kind "special_item" {
  doc = "An item that matters to the campaign. Its `tier` is its layer of item deck C, from 1 on top.",
  is = "item",
  defaults = { deck = "deck-c", supply = 1, icon = "key" },
}

value "heals" { doc = "How many levels a recovery item restores to the character given as the context.", min = 0 }

kind "recovery" {
  is = "item",
  fields = { heals = 0, herb = false },
  defaults = {
    icon = "medkit",
    targets = party,
    can_use = function(self, user, target)
      if target ~= user and not (target:is "character" and value.within_reach(user, target)) then
        return false, "{} is not within reach", target
      end
      return self:can_treat(target, user)
    end,
    use = function(self, user, target)
      self:treat(target, user)
      self:discard()
    end,
  },
  methods = {
    ---Whether it would do a character any good.
    ---@param self recovery
    ---@param patient character
    ---@return boolean, string? reason, any ...
    can_treat = function(self, patient)
      return can.heal { target = patient, amount = self.heals, source = self }
    end,

    ---@param self recovery
    ---@param patient character
    treat = function(self, patient)
      emit.heal { target = patient, amount = value.heals(self, patient), source = self }
    end,
  },
}

kind "ammunition" {
  is = "item",
  fields = {
    loads = { "id:weapon?", doc = "Weapons that are `like` it are loaded too. Left out, it loads any." },
    rounds = "integer",
  },
  defaults = {
    icon = "bullets",
    targets = function(self, user)
      return user:contents(self.loads or "weapon")
    end,
    can_use = function(self, user, weapon)
      if weapon.at ~= user or not weapon:is(self.loads or "weapon") or not weapon.ammo then
        return false, "that cannot be loaded with the {}", self
      end
      return weapon.ammo < weapon.max_ammo, "the {} is full", weapon
    end,
    use = function(self, _, weapon)
      weapon:reload(value.rounds(self, weapon))
      self:discard()
    end,
  },
}

value "rounds" { doc = "How much an ammunition item adds to the weapon given as the context.", min = 0 }

recovery "first-aid-spray" {
  name = "First-Aid Spray",
  icon = "spray",
  ink = "cyan",
  text = "Heals the user or a nearby character by 3, or stands an unconscious one up on Caution.",
  deck = "deck-b",
  heals = 3,
  can_treat = function(self, patient)
    if patient.health == 0 then
      return can.resuscitate { target = patient }
    end
    return can.heal { target = patient, amount = self.heals, source = self }
  end,
  treat = function(self, patient)
    if patient.health == 0 then
      emit.resuscitate { target = patient }
    else
      emit.heal { target = patient, amount = value.heals(self, patient), source = self }
    end
  end,
}

ammunition "handgun-bullets" {
  name = "Handgun Bullets",
  icon = "magazine",
  text = "Adds 8 to a Handgun.",
  loads = "handgun",
  rounds = 8,
}
