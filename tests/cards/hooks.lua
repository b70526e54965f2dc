-- For hooks.test.

local function says(words)
  return function(self)
    game.said = game.said .. text(words, self) .. " "
  end
end

extend.kind "game" { fields = { said = { "string", default = "" } } }

charm "wand" { name = "Wand", counters = { charge = 2 }, after "ping" { cost = { charge = 1 }, run = says "zap" } }
charm "tome" { name = "Tome", after "ping" { cost = { mana = 2, gold = 1 }, may = true, run = says "spell" } }
charm "flask" {
  name = "Flask",
  after "ping" {
    cost = {
      can = function(self)
        return not self.at.down, "{} is down", self.at
      end,
      pay = function(self)
        place(self, find "spent")
      end,
      may = "Drink?",
    },
    run = says "gulp",
  },
}
charm "sentry" { before "ping" { quiet = true, when = dying, run = says "halt" } }
charm "toll" { before "action" { cost = 1, run = says "toll" } }

charm "doubler" {
  before "add_counters" {
    target = "holder",
    when = function(_, e)
      return e.amount > 0
    end,
    run = function(_, e)
      e.amount = 2 * e.amount
    end,
  },
}

hook_stage "early" { before = "usual" }
hook_stage "less-early" { after = "early" }
hook_stage "late" { priority = -5 }
charm "clock" {
  after "ping" { name = "Late", priority = "late", run = says "late" },
  after "ping" { name = "Usual", run = says "usual" },
  after "ping" { name = "Less early", priority = "less-early", run = says "less-early" },
  after "ping" { name = "Early", priority = "early", run = says "early" },
  after "ping" { name = "One", priority = 1, run = says "one" },
}

charm "bell" { name = "Bell", after "ping" { run = says "{}" } }
card "chime" { name = "Chime", after "ping" { run = says "chime" } }
card "shield" { name = "Shield", before "ping" { may = true, run = says "shield" } }
beast "squire" {
  name = "Squire",
  before "ping" {
    run = function()
      choose("team", "Which way?", { "left", "right" })
    end,
  },
}

charm "fury" { modify "power" { of = "holder", multiply = 1.4 } }
charm "zeal" { modify "power" { of = "holder", multiply = 1.15 } }
charm "third" { modify "power" { of = "holder", multiply = 1 / 3 } }
charm "tenth" { modify "power" { of = "holder", add = 0.1 } }
beast "mimic" {
  modify "power" {
    of = "self",
    set = function(self)
      return value.power(list.without(all "mimic", self)[1])
    end,
  },
}
