-- What radiation does to monsters.
local cells = require "ddd/cells"

extend.kind "monster" {
  fields = {
    irradiated = false,
    wounded = { "boolean", default = false, doc = "An irradiated zombie that has taken the first of its two hits." },
  },
}

extend.kind "walker" {
  defaults = {
    ---@param self walker
    ---@return any[]
    facts = function(self)
      local hide = { "Mutant", { value = self.wounded and 1 or 2, max = 2, note = "hits to kill, in one turn" } }
      return list.join({ self.irradiated and hide or nil }, cells.monster_rows(self))
    end,
  },
}

---Sets a monster's state, and makes its figure show it.
---@param monster monster
---@param irradiated boolean
---@param wounded boolean
local function become(monster, irradiated, wounded)
  local printed = definition(monster.def)
  monster.irradiated, monster.wounded = irradiated, wounded
  monster.ink = irradiated and "red" or printed.ink
  monster.name = (wounded and "Wounded " or "") .. (irradiated and "Mutant " or "") .. printed.name
end

---@param monster monster
---@return boolean
local function is_irradiated(monster)
  return monster.irradiated
end

---@param group monster[]
local function irradiate(group)
  for _, monster in ipairs(group) do
    if not monster.irradiated then
      say(monster:is "walker" and "A {} mutates." or "{} mutates.", monster)
      become(monster, true, false)
    end
  end
end

---Takes away the first hit of every irradiated zombie.
local function regenerate()
  for _, zombie in ipairs(all "walker") do
    if zombie.wounded then
      say("A {} recovers.", zombie)
      become(zombie, true, false)
    end
  end
end

rule "mutation" {
  -- Ahead of the fire's damage, which an irradiated zombie may survive.
  after "enter" {
    who = "monster",
    priority = "spawning-on-entry",
    when = function(_, e)
      local monster = e.who --[[@as monster]]
      return monster.irradiated or e.room.tile:has "radiation-marker"
    end,
    run = function(_, e)
      irradiate(e.room:contents "monster")
    end,
  },

  before "advance" {
    name = "A horde enters a room as one",
    when = function(_, e)
      return list.find(e.group, is_irradiated)
    end,
    run = function(_, e)
      irradiate(e.group)
    end,
  },

  modify "passage_risk" {
    add = function(_, room, group)
      local mutant = list.find(group, is_irradiated)
      if mutant then
        return #room:contents "monster" - list.count(room:contents "monster", is_irradiated)
      end
      return room.tile:has "radiation-marker" and 1 or 0
    end,
  },

  instead "hit" {
    name = "Tough hide",
    target = "walker",
    when = function(_, e)
      return e.target.irradiated and not e.target.wounded
    end,
    run = function(_, e)
      say("A {} is wounded.", e.target)
      become(e.target, true, true)
    end,
  },
  before "start of reaction" { run = regenerate },
  before "start of nemesis-reaction" { run = regenerate },
  before "start of actions" { name = "Burns do not count towards the next turn", run = regenerate },

  after "power_attack" {
    who = "creature",
    when = function(_, e)
      return e.who.irradiated
    end,
    run = function(_, e)
      e.who:shed(1)
    end,
  },

  after "kill" {
    name = "A board goes back clean",
    target = "creature",
    run = function(_, e)
      become(e.target, false, false)
    end,
  },
}
