-- The playing area. Sizes are in quarters of a square: small is 1, medium 2 and large 4.
extend.kind "cell" { defaults = { capacity = 4 } }

kind "token" {
  doc = "Anything on the board that is not a figure.",
  anonymous = true,
  fields = {
    once = { "boolean", default = false, doc = "It belongs to the campaign, in which it can be taken only once." },
    task = { "string?", doc = "What is to be done about it, if a scenario's goal is to `clear` it." },
  },
  defaults = { icon = "pin" },
}

kind "item_token" { is = "token", fields = { draws = "id:pile" }, defaults = { icon = "box", ink = "green" } }
item_token "item-a" { name = "Item A", symbol = "a", icon = "box", draws = "deck-a" }
item_token "item-b" { name = "Item B", symbol = "b", icon = "bag", draws = "deck-b" }
item_token "item-c" { name = "Item C", symbol = "c", icon = "gem", draws = "deck-c", once = true, task = "take Item C" }

token "spawn-point" { name = "Spawn point", symbol = "^", icon = "spawn", ink = "grey" }

value "sight_blockers" {
  doc = "The pieces whose squares a figure cannot see through. The context is an enemy's attack profile, if any.",
  base = false,
}

kind "figure" {
  doc = "A character or an enemy.",
  methods = {
    ---Whether something is in sight and at most `range` squares off. With no range, sight is enough.
    ---@param self figure
    ---@param other entity
    ---@param range? integer
    ---@param attack? table the profile that it is looking to attack with
    ---@return boolean, string? reason, any ...
    reaches = function(self, other, range, attack)
      if range == 0 and self.at == other.cell then
        return true
      elseif range ~= 0 then
        local seen, why = sees(self, other, value.sight_blockers(self, attack) or nil)
        if not seen or not range or distance(self, other, { limit = range }) then
          return seen, why
        end
      end
      return false, "{} is out of range", other
    end,
  },
}

event "enter" {
  doc = "A character has come onto another tile, by any kind of move.",
  fields = { who = "character", tile = "tile" },
}

rule "tiles" {
  after "move" {
    name = "Entering a tile",
    who = "character",
    when = function(_, e)
      return e.who.at == e.to and e.to.tile ~= (e.from and e.from.tile)
    end,
    run = function(_, e)
      emit.enter { who = e.who, tile = e.to.tile }
    end,
  },
}
