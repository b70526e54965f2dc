-- What the card of each kind tells a player who points at it.
local phrases = require "phrases"
local rows = require "card-rows"

---For a kind whose `text` says all.
---@return any[]
local function nothing_more()
  return {}
end

-- Figures

extend.kind "character" { defaults = { facts = rows.character } }
extend.kind "enemy" { defaults = { facts = rows.enemy } }
extend.kind "boss" { defaults = { facts = rows.boss } }

-- Items

extend.kind "item" { defaults = { facts = rows.item } }
extend.kind "weapon" { defaults = { facts = rows.weapon } }

extend.kind "recovery" {
  defaults = {
    facts = function(self)
      return list.join({ self.heals > 0 and { "Heals", self.heals } }, rows.item(self))
    end,
  },
}

extend.kind "ammunition" {
  defaults = {
    facts = function(self)
      local loads = self.loads and phrases.named(self.loads) or "Any weapon"
      return list.join({ { "Loads", loads }, { "Rounds", self.rounds } }, rows.item(self))
    end,
  },
}

-- The board

extend.kind "tile" {
  defaults = {
    tint = function(self)
      return phrases.INKS[self.colour]
    end,
    facts = function(self)
      return list.join(rows.tile(self), self:unexplored() and phrases.encounters(self.colour) or {})
    end,
  },
}

extend.kind "cell" {
  defaults = {
    facts = function(self)
      return { { "Tile", self.tile }, self.capacity == 4 and { "Room for", "4 small, 2 medium or 1 large" } }
    end,
  },
}

extend.kind "door" {
  defaults = {
    icon = "door",
    facts = function(self)
      return {
        { "State", self.open and "Open" or self.lock and "Locked" or "Closed" },
        self.lock and { "Key", phrases.named(self.lock) } or false,
        self.opens_from and { "Opens only from", self.opens_from } or false,
      }
    end,
  },
}

extend.kind "token" { defaults = { facts = rows.token } }

extend.kind "item_token" {
  defaults = {
    facts = function(self)
      return list.join({ { "Search it", text("Draw from the {}", phrases.named(self.draws)[1]) } }, rows.token(self))
    end,
  },
}

extend.kind "objective" {
  defaults = {
    facts = function(self)
      return list.join(rows.token(self), { self.needs and { "Needs", phrases.named(self.needs) } or false })
    end,
  },
}

extend.kind "remains" {
  defaults = {
    facts = function(self)
      return { { "Rises as", phrases.named(self.becomes) } }
    end,
  },
}

extend.kind "container" {
  defaults = {
    facts = function()
      local stored = list.map(find("stored-items"):contents "item", phrases.item)
      return { { "Use", "Store items, or take them out. All boxes share them." }, phrases.listed("Holds", stored) }
    end,
  },
}

extend.kind "desk" {
  defaults = {
    facts = function()
      return {
        { "Use", "Spend an ink ribbon to shuffle the tension discards back in" },
        { "Ink ribbons", game.ribbons },
      }
    end,
  },
}

extend.kind "story" {
  defaults = {
    facts = function()
      return { { "Step on it", "A narrative event happens" } }
    end,
  },
}

extend.token "spawn-point" {
  facts = function()
    return { "Enemies that come to this tile appear here." }
  end,
}

extend.token "stairs" {
  facts = function()
    return { "A character here can spend an action to take them." }
  end,
}

extend.token "exit" {
  facts = function()
    return { "Once all else is done, a character here can spend an action to leave." }
  end,
}

-- Cards and piles

extend.kind "tension" {
  defaults = {
    tint = function(self)
      return phrases.INKS[self.colour]
    end,
    facts = function(self)
      return {
        { "Colour", { phrases.capitalised(self.colour), ink = phrases.INKS[self.colour] } },
        phrases.listed("Effect box", self.marks),
      }
    end,
  },
}

extend.kind "behaviour" { defaults = { facts = nothing_more } }
extend.kind "happening" { defaults = { facts = nothing_more } }
extend.kind "narrative" { defaults = { facts = nothing_more } }
extend.kind "effect" { defaults = { icon = "sparkle", facts = nothing_more } }

extend.kind "pile" {
  defaults = {
    icon = "card",
    facts = function(self)
      return { { "Cards", #self } }
    end,
  },
}

extend.kind "location" {
  defaults = {
    facts = function(self)
      if not self.known then
        return { { "State", "Not found yet" } }
      end
      local state = self:is_won() and "Won" or #self.needs > 0 and "Locked" or "Open"
      return {
        { "State", state },
        { "District", self.district },
        phrases.listed("Needs", list.map(self.needs, phrases.named)),
        self:is_won() and self:is_open() and "It can be played again.",
        self.final and "Winning it wins the campaign.",
      }
    end,
  },
}
