-- This title's enemies. The book prints their threat, movement, hit points, ranges and special rules.
-- The effects of their attacks and the names of the symbols are guesses.
local reactions = require "resident-evil/reactions"

---Whether the top tension discard shows one of some symbols.
---@param ... string
---@return boolean
local function shows(...)
  local marks = value.effect_box(game)
  return list.find({ ... }, function(mark)
    return list.has(marks, mark)
  end) ~= nil
end

enemy "zombie" {
  name = "Zombie",
  text = "Grab, on a hand: range 1 for 1, and an assault. Tough Hide: when it is killed, it leaves a corpse.",
  symbol = "z",
  icon = "zombie",
  threat = 1,
  hit_points = 1,
  movement = 1,
  attack = { range = 0, damage = 1 },
  specials = { { name = "Grab", mark = "hand", range = 1, damage = 1, assault = true } },
  supply = 15,
  stand_in = { "specials" },
}

enemy "cerberus" {
  name = "Cerberus",
  text = "Leap, on a claw: range 3 for 1, and an assault. Feral: on a fang, it reacts twice in the Reaction Phase.",
  symbol = "d",
  icon = "dog",
  threat = 2,
  hit_points = 1,
  movement = 2,
  attack = { range = 0, damage = 1 },
  specials = { { name = "Leap", mark = "claw", range = 3, damage = 1, assault = true } },
  supply = 4,
  stand_in = { "attack", "specials" },
  -- Its first reaction, be it only joining another's attack, leaves it among those who have yet to react.
  after "reaction" {
    name = "Feral",
    limit = "once per reactions",
    when = function(self, e)
      return during "reactions" and list.has(e.spent or { e.enemy }, self) and shows "fang"
    end,
    run = function(self, e)
      say("{} is feral, and will react again.", self)
      e.spent = list.without(e.spent or { e.enemy }, self)
    end,
  },
}

enemy "hunter" {
  name = "Hunter",
  text = "Spring, on a claw: range 2 for 2, and an assault. Slash, on a skull: range 1, and a hit knocks out. "
    .. "Evasive: when it is hit, the encounter die's symbol spares it all the effects.",
  symbol = "h",
  icon = "crawler",
  size = 2,
  threat = 4,
  hit_points = 3,
  movement = 2,
  attack = { range = 1, damage = 1 },
  specials = {
    { name = "Spring", mark = "claw", range = 2, damage = 2, assault = true },
    { name = "Slash", mark = "skull", range = 1, effect = "unconscious" },
  },
  supply = 4,
  stand_in = { "attack", "specials" },
  -- It has been hit all the same, so the noise does not move it.
  before "hit" {
    name = "Evasive",
    when = function(self, e)
      return e.target == self or e.shares and e.shares[self]
    end,
    run = function(self, e)
      if roll("encounter", self, "evasive") == "symbol" then
        say("{} twists out of the way.", self)
        local shares = {}
        for enemy, results in pairs(e.shares or { [self] = {} }) do
          shares[enemy] = enemy == self and {} or results
        end
        e.shares = shares
      end
    end,
  },
}

---The Crimson Heads that a character's step sets off.
---@param e event.move
---@return enemy[]
local function pursuers(e)
  return list.filter(all("crimson-head", linked(e.who)), function(head)
    return head.at ~= e.from
  end)
end

enemy "crimson-head" {
  name = "Crimson Head",
  text = "Rend, on a hand: range 0 for 2. Relentless: it makes a move reaction after each move action on its own or "
    .. "a linked tile, unless that began in its square. Blood Scent: on a fang or a skull, it moves 1 further in the "
    .. "Reaction Phase.",
  symbol = "k",
  icon = "devil",
  threat = 3,
  hit_points = 2,
  movement = 1,
  attack = { range = 0, damage = 1 },
  specials = { { name = "Rend", mark = "hand", range = 0, damage = 2 } },
  supply = 3,
  stand_in = { "hit_points", "movement", "attack", "specials" },
  after "move" {
    name = "Relentless",
    who = "character",
    how = "walk",
    -- The last of them moves them all, so that the players choose the order.
    when = function(self, e)
      local heads = e.who:standing() and pursuers(e) or {}
      return heads[#heads] == self
    end,
    run = function(_, e)
      local heads = pursuers(e)
      say(#heads == 1 and "{} is relentless." or "{} are relentless.", heads)
      reactions.approach_all(heads)
    end,
  },
  modify "movement" {
    name = "Blood Scent",
    of = "self",
    when = function()
      return during "reactions" and shows("fang", "skull")
    end,
    add = 1,
  },
}

---@return boolean
local function lacks_a_model()
  return #all "crimson-head" >= definition("crimson-head").supply
end

local function take_a_model()
  local heads = all "crimson-head"
  local character = active() or party()[1]
  local closest = nearest(character, heads, { doors = true, links = true })
  local head = choose(character, "Which Crimson Head gives up its model?", #closest > 0 and closest or heads)
  say("{} is taken off the board.", head)
  destroy(head)
end

kind "stalker" { doc = "An enemy of which there is only one.", is = "enemy", unique = true }

stalker "prototype" {
  name = "Crimson Head Prototype",
  text = "Maul, on a hand: range 0 for 3. Swipe, on a claw: range 1 for 2 and a push. "
    .. "Unrelenting: it moves and links through closed and locked doors. "
    .. "Unstable Mutation: it takes a Crimson Head's model, the closest one's if all are in play.",
  symbol = "P",
  icon = "skull",
  threat = 7,
  hit_points = 4,
  movement = 2,
  attack = { range = 0, damage = 2 },
  specials = {
    { name = "Maul", mark = "hand", range = 0, damage = 3 },
    { name = "Swipe", mark = "claw", range = 1, damage = 2, push = true },
  },
  unrelenting = true,
  supply = 1,
  stand_in = { "hit_points", "movement", "attack", "specials" },
  after "spawn" { name = "Unstable Mutation", when = lacks_a_model, run = take_a_model },
  after "lay_card" { name = "Unstable Mutation on a card", when = lacks_a_model, run = take_a_model },
  modify "models_left" {
    name = "One model fewer",
    when = function(_, _, id)
      return id == "crimson-head"
    end,
    add = -1,
  },
}

stalker "lisa" {
  name = "Lisa Trevor",
  text = "Hammer, on a skull: range 1 for 2 and a push. Unrelenting: she moves and links through closed and locked "
    .. "doors. Hideous Shrieks: a character who starts their Tension Phase on her tile draws 1 more card.",
  symbol = "L",
  icon = "ghost",
  size = 2,
  threat = 6,
  hit_points = 3,
  movement = 2,
  attack = { range = 1, damage = 1 },
  specials = { { name = "Hammer", mark = "skull", range = 1, damage = 2, push = true } },
  unrelenting = true,
  supply = 1,
  stand_in = { "size", "hit_points", "movement", "attack", "specials" },
  before "tension_rises" {
    name = "Hideous Shrieks are heard",
    when = function(self, e)
      return e.who.tile == self.tile
    end,
    run = function(self, e)
      say("{} shrieks: {} draws 1 more tension card.", self, e.who)
    end,
  },
  modify "tension_draws" {
    name = "Hideous Shrieks",
    when = function(self, character)
      return character.tile == self.tile
    end,
    add = 1,
  },
}
