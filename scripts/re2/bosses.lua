-- This title's bosses. Their reference cards are printed; what their behaviour cards do is not.

extend.value "confined" { base = true }

extend.kind "behaviour" {
  fields = { hatches = { "boolean", default = false, doc = "It bears the mark that sets off G-Imago tokens." } },
}

-- The G-Mutant.

pile "g-mutant-deck" { name = "G-Mutant's deck", face_down = true, discards = "g-mutant-discards" }
pile "g-mutant-discards" { name = "G-Mutant's discards" }

boss "g-mutant" {
  name = "G-Mutant",
  text = "After an attack card on which it could not attack, it moves. "
    .. "When a marked card is drawn, each character takes 1 for each G-Imago that they hold, and loses them.",
  symbol = "G",
  icon = "tentacle",
  movement = 1,
  hit_points = 25,
  behaviours = "g-mutant-deck",
  weak_to_fire = 1,
  stand_in = { "size", "weak_to_fire" },
  after "behaviour" {
    name = "Lumbering on",
    boss = "self",
    thwarted = true,
    run = function(self, e)
      emit.boss_move { boss = self, prey = e.who }
    end,
  },
  before "behaviour" {
    name = "G-Imago",
    boss = "self",
    when = function(_, e)
      return e.card.hatches
    end,
    run = function(self)
      for _, character in ipairs(party()) do
        local brood = character:contents "g-imago"
        if #brood > 0 then
          say("The G-Imagos on {} bite, and drop off.", character)
          destroy(brood)
          emit.damage { target = character, amount = #brood, source = self }
        end
      end
    end,
  },
}

effect "g-imago" {
  name = "G-Imago",
  icon = "bug",
  text = "It deals its bearer 1 when the G-Mutant draws a marked card.",
  lasts = "this scenario",
  stand_in = { "text" },
}

---@param character character
local function infest(character)
  if character:standing() then
    apply("g-imago", character)
    say("A G-Imago clings to {}.", character)
  end
end

behaviour "heavy-swipe" {
  name = "Heavy Swipe",
  text = "It moves, then attacks at range 1 for 1 damage and a push. Evade: middle.",
  deck = "g-mutant-deck",
  supply = 3,
  lines = { "move", { range = 1, damage = 1, push = true, evade = "middle" } },
  stand_in = true,
}

behaviour "crushing-weight" {
  name = "Crushing Weight",
  text = "It attacks everyone at range 1 for 2 damage. Evade: middle.",
  deck = "g-mutant-deck",
  supply = 1,
  lines = { { range = 1, all = true, damage = 2, evade = "middle" } },
  stand_in = true,
}

behaviour "bile" {
  name = "Bile",
  text = "It attacks at range 2 for 1 damage and poison. Evade: low.",
  deck = "g-mutant-deck",
  supply = 1,
  lines = { { range = 2, damage = 1, poison = true, evade = "low" } },
  stand_in = true,
}

behaviour "spit-brood" {
  name = "Spit Brood",
  text = "Marked. The active character takes a G-Imago, and then it moves.",
  deck = "g-mutant-deck",
  supply = 2,
  hatches = true,
  lines = {
    function(_, character)
      infest(character)
    end,
    "move",
  },
  stand_in = true,
}

behaviour "swarm" {
  name = "Swarm",
  text = "Marked. Each character on its tile evades, needing low, or takes a G-Imago.",
  deck = "g-mutant-deck",
  supply = 1,
  hatches = true,
  lines = {
    function(boss)
      for _, character in ipairs(boss:foes()) do
        if not emit.evade({ who = character }).passed then
          infest(character)
        end
      end
    end,
  },
  stand_in = true,
}

-- Birkin. The box's 11 cards are read as a deck of 9, and the 2 that his rules call for by name.

pile "birkin-deck" { name = "Birkin's deck", face_down = true, discards = "birkin-discards" }
pile "birkin-discards" { name = "Birkin's discards" }

extend.kind "boss" {
  fields = { mutated = { "boolean", default = false, doc = "It has changed into its second form." } },
}

boss "birkin" {
  name = "Birkin Stage Three",
  text = "He moves towards the active character after each attack on him. After an attack card on which he could not "
    .. "attack, Reflex Slash resolves. At his first 0 he goes to 25 health, and Decapitation joins his deck.",
  symbol = "B",
  icon = "brute",
  movement = 1,
  hit_points = 20,
  behaviours = "birkin-deck",
  stand_in = { "size" },
  after "attack" {
    name = "Pursuit",
    target = "self",
    run = function(self, e)
      emit.boss_move { boss = self, prey = e.who }
    end,
  },
  after "behaviour" {
    name = "Reflex Slash",
    boss = "self",
    thwarted = true,
    when = function(_, e)
      return not e.card:is "reflex-slash"
    end,
    run = function(self, e)
      self:perform("reflex-slash", e.who)
    end,
  },
  instead "kill" {
    name = "Mutation",
    target = "self",
    when = function(self)
      return not self.mutated
    end,
    run = function(self)
      self.mutated, self.hit_points, self.wounds = true, 25, 0
      local deck = find(self.behaviours)
      create("decapitation", deck)
      deck:shuffle()
      say("{} mutates, and rises with {} health. Decapitation is shuffled into his deck.", self, self:health_left())
    end,
  },
}

behaviour "rending-claws" {
  name = "Rending Claws",
  text = "He attacks at range 1 for 1 damage and a push. Evade: low.",
  deck = "birkin-deck",
  supply = 3,
  lines = { { range = 1, damage = 1, push = true, evade = "low" } },
  stand_in = true,
}

behaviour "whirling-arms" {
  name = "Whirling Arms",
  text = "He attacks everyone at range 1 for 1 damage. Evade: middle.",
  deck = "birkin-deck",
  supply = 2,
  lines = { { range = 1, all = true, damage = 1, evade = "middle" } },
  stand_in = true,
}

behaviour "pounce" {
  name = "Pounce",
  text = "He moves twice, then attacks at range 1 for 2 damage. Evade: low.",
  deck = "birkin-deck",
  supply = 1,
  lines = { "move", "move", { range = 1, damage = 2, evade = "low" } },
  stand_in = true,
}

behaviour "stalk" {
  name = "Stalk",
  text = "He moves.",
  deck = "birkin-deck",
  supply = 2,
  lines = { "move" },
  stand_in = true,
}

behaviour "knitting-flesh" {
  name = "Knitting Flesh",
  text = "He regains 2 health, up to what his dial started on.",
  deck = "birkin-deck",
  supply = 1,
  lines = {
    function(boss)
      boss.wounds = math.max(0, boss.wounds - 2)
      say("{} has {} health.", boss, boss:health_left())
    end,
  },
  stand_in = true,
}

behaviour "reflex-slash" {
  name = "Reflex Slash",
  text = "He moves, then attacks at range 1 for 1 damage. Evade: low.",
  deck = "birkin-deck",
  supply = 1,
  set_aside = true,
  lines = { "move", { range = 1, damage = 1, evade = "low" } },
  stand_in = { "lines", "set_aside" },
}

behaviour "decapitation" {
  name = "Decapitation",
  text = "He attacks at range 1, and a hit kills. Evade: low.",
  deck = "birkin-deck",
  supply = 1,
  set_aside = true,
  lines = { { range = 1, effect = "killed", evade = "low" } },
  stand_in = { "lines" },
}
