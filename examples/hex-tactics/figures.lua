-- The figures: adventurers on one side, and the guards on the other.

kind "figure" {
  fields = {
    health = 4,
    initiative = { "integer", default = 50, doc = "The lowest acts first." },
    move = { "integer", default = 2, doc = "What it may spend on one move." },
    strength = { "integer", default = 2, doc = "The damage of its attack, before the die." },
    range = { "integer", default = 0, doc = "How far it shoots, or 0 for melee." },
    flying = false,
    jumping = false,
    muddled = { "boolean", default = false, doc = "It attacks at a disadvantage until its next turn is over." },
  },
  defaults = {
    size = 1,
    describe = function(self)
      return text(self.muddled and "health {}, muddled" or "health {}", self.health)
    end,
    facts = function(self)
      return {
        { "Health", { value = self.health, max = definition(self.def).health, ink = "red" } },
        { "Initiative", self.initiative },
        { "Move", self.move, self.flying and "flying", self.jumping and "jumping" },
        { "Strength", self.strength },
        { "Range", self.range > 0 and self.range or "melee" },
      }
    end,
  },
}

kind "adventurer" { is = "figure", defaults = { ink = "cyan" } }
kind "hero" { is = "adventurer", unique = true, fields = { actions = 0 } }

kind "monster" {
  is = "figure",
  fields = {
    targets = { "integer", default = 1, doc = "How many it attacks: 0 for none, 6 for all. An area counts as one." },
    area = { "table", default = {}, doc = "Axial offsets: from its own hex in melee, and from anywhere at range." },
  },
  defaults = { ink = "red" },
}

adventurer "character" {
  name = "Traveller",
  text = "Takes no turns, but the guards attack it.",
  symbol = "t",
  icon = "person",
}

monster "guard" { name = "Guard", symbol = "g", icon = "sword" }

monster "halberdier" {
  like = "guard",
  name = "Halberdier",
  text = "Strikes two hexes in a line.",
  symbol = "h",
  icon = "spear",
  health = 6,
  initiative = 60,
  area = { { 0, -1 }, { 0, -2 } },
}

monster "archer" {
  like = "guard",
  name = "Archer",
  text = "Shoots at two adventurers.",
  symbol = "a",
  icon = "bow",
  initiative = 35,
  strength = 1,
  range = 3,
  targets = 2,
}

monster "hound" {
  like = "guard",
  name = "Hound",
  text = "Jumps.",
  symbol = "d",
  icon = "dog",
  health = 3,
  initiative = 15,
  move = 3,
  jumping = true,
}
