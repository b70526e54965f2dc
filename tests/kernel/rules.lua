-- Three heroes take turns of three actions. The other files add what their .test files need.

---@param words string
---@param word any
---@return string
local function append(words, word)
  return words == "" and tostring(word) or words .. " " .. tostring(word)
end

extend.kind "game" {
  fields = {
    trail = { "string", default = "", doc = "What rules have noted, in order." },
    order = { "string", default = "", doc = "Who has had a turn, in order." },
    box = { "any", doc = "Holds whatever a case stores." },
  },
  methods = {
    note = function(self, word)
      self.trail = append(self.trail, word)
    end,
  },
}
extend.kind "cell" { defaults = { capacity = 2 } }
extend.kind "scenario" { fields = { start = "cell[]?" } }

kind "figure" { fields = { health = 5, speed = 2, energy = 0, asleep = false }, defaults = { size = 1 } }
kind "hero" { is = "figure", unique = true }
kind "beast" { is = "figure" }
kind "charm" { doc = "A card whose copies are numbered." }
kind "card" { doc = "A card whose copies are alike.", anonymous = true }

hero "ann" { name = "Ann" }
hero "bob" { name = "Bob" }
hero "cat" { name = "Cat" }
beast "wolf" { name = "Wolf" }
beast "bear" { name = "Bear", size = 2 }

die "d6" { faces = { 1, 2, 3, 4, 5, 6 } }
die "coin" { faces = { "heads", "tails" } }

ruleset "lab" {
  seats = "hero",
  party = { "ann", "bob", "cat" },
  min_party = 1,
  owners = { "hero", "charm", "beast", "rule" },
}

phase "game" {
  run = function()
    for seat, member in ipairs(party()) do
      place(member, game.scenario.start and game.scenario.start[seat] or game)
    end
  end,
  parts = { "round" },
}
phase "round" { repeats = true, parts = { "turn" } }
phase "turn" {
  each = party,
  when = function(actor)
    return not actor.asleep
  end,
  run = function(actor)
    actor.energy = 3
    game.order = append(game.order, actor)
  end,
  actions = true,
  points = "energy",
  done = function(actor)
    return actor.energy == 0
  end,
}

event "ping" {
  doc = "Does nothing but leave a note.",
  fields = { tag = "string?" },
  resolve = function()
    game:note "ping"
  end,
}

event "harm" {
  fields = { target = "figure", amount = 1, source = "figure?" },
  can = function(e)
    return e.target.in_play, "{} is not in play", e.target
  end,
  resolve = function(e)
    e.target.health = e.target.health - e.amount
    if e.target.health <= 0 then
      emit.fall { who = e.target }
    end
  end,
}

event "fall" {
  fields = { who = "figure" },
  can = function(e)
    return e.who.in_play
  end,
  resolve = function(e)
    game:note("fell:" .. e.who)
    destroy(e.who)
  end,
}

action "rest" {
  cost = 0,
  fallback = true,
  run = function()
    end_phase "turn"
  end,
}

action "ping" {
  run = function()
    emit.ping {}
    game:note "done"
  end,
}

action "strike" {
  args = { pick "beast" },
  can = function(_, target)
    return not target.asleep, "{} is asleep", target
  end,
  run = function(actor, target)
    emit.harm { target = target, amount = 2, source = actor }
  end,
}

action "throw" {
  run = function(actor)
    game:note(roll("d6", actor))
  end,
}
