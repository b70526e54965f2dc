-- Items and inventories.

pile "deck-a" { name = "item deck A", face_down = true }
pile "deck-b" { name = "item deck B", face_down = true }
pile "item-discards" { name = "item discards" }

kind "item" {
  anonymous = true,
  fields = {
    takes_slots = { "integer", default = 1 },
    use = { "function?", doc = "(self, user, target): what the `use` action does with it." },
  },
  defaults = { deck = "deck-a" },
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
value "slots" { doc = "A character's inventory limit." }

extend.kind "character" {
  methods = {
    ---@param self character
    ---@return integer
    free_slots = function(self)
      return value.slots(self) - list.sum(self:contents "item", value.takes_slots)
    end,

    ---Has the player discard until the inventory is within its limit.
    ---@param self character
    make_room = function(self)
      local function excess()
        return self:free_slots() < 0 and self:contents "item" or {}
      end
      while self:free_slots() < 0 do
        local item = choose(self, "The inventory is overfull. Drop what?", excess, { verb = "drop" })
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
  resolve = function(e)
    place(e.item, e.who)
    say("{} gets: {}.", e.who, e.item)
    e.who:make_room()
  end,
}

event "discard" {
  fields = { item = "item", from = "entity?" },
  resolve = function(e)
    place(e.item, find "item-discards")
  end,
}

kind "recovery" {
  is = "item",
  fields = { heals = "integer", herb = false },
  defaults = {
    targets = party,
    can_use = function(self, user, target)
      if target ~= user and not (target:is "character" and value.within_reach(user, target)) then
        return false, "{} is not within reach", target
      end
      return can.heal { target = target, amount = self.heals, source = self }
    end,
    use = function(self, _, target)
      emit.heal { target = target, amount = self.heals, source = self }
      self:discard()
    end,
  },
}

kind "ammunition" {
  is = "item",
  fields = { loads = { "id:weapon", doc = "Weapons that are `like` it are loaded too." }, rounds = "integer" },
  defaults = {
    targets = function(self, user)
      return user:contents(self.loads)
    end,
    can_use = function(self, user, weapon)
      if weapon.at ~= user or not weapon:is(self.loads) then
        return false, "the {} do not load that", self
      end
      return weapon.ammo < weapon.max_ammo, "the {} is full", weapon
    end,
    use = function(self, _, weapon)
      weapon:reload(value.rounds(self, weapon))
      self:discard()
    end,
  },
}

value "rounds" { doc = "How much an ammunition item adds to the weapon given as the context." }

recovery "green-herb" {
  name = "Green Herb",
  text = "Heals the user or a nearby character by 1.",
  heals = 1,
  herb = true,
}

ammunition "handgun-bullets" {
  name = "Handgun Bullets",
  text = "Adds 8 to a Handgun.",
  loads = "handgun",
  rounds = 8,
}
