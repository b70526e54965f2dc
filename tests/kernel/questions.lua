-- For questions.test.

charm "menu" {
  action "dine" {
    run = function(self)
      game:note(choose(self.at, "Which dish?", { "soup", "pie" }))
      game:note(roll "d6")
      game:note(choose(self.at, "Which drink?", { "tea", "milk" }))
    end,
  },
  action "hunt" {
    run = function(self)
      local function beasts()
        return all "beast"
      end
      game:note(choose(self.at, "Hunt what?", beasts, { verb = "chase" }) or "nothing")
    end,
  },
  action "herd" {
    run = function(self)
      for _, chosen in ipairs(choose_some(self.at, "Herd which?", all "beast", { min = 2, max = 2 })) do
        game:note(chosen)
      end
    end,
  },
}

charm "riddle" {
  before "roll" {
    run = function(self)
      game:note(choose(self.at, "Which way?", { "up", "down" }))
    end,
  },
}

charm "potion" {
  action "drink" {
    anytime = true,
    run = function(self)
      self.at.health = self.at.health + 1
      destroy(self)
    end,
  },
}
