-- This title's terrain elements: barricades, corpses, the item box and explosive barrels. Fire is in fire.lua.
local reactions = require "resident-evil/reactions"

-- Barricades. The two sides of one token, so a barricade is an archway that is closed.

extend.door "archway" {
  to_open = "Clear the barricade {}",
  describe = function(self)
    return not self.open and "barricade" or nil
  end,
}

door "barricade" {
  like = "archway",
  text = "A wall, until an action makes it an archway.",
  open = false,
  symbol = "x",
  icon = "barrier",
}

event "barricade" {
  doc = "A special rule turns an archway into a barricade.",
  fields = { archway = "door", by = "character?" },
  resolve = function(e)
    e.archway.open, e.archway.symbol = false, definition("barricade").symbol
    say("The archway {} is barricaded.", e.archway)
  end,
}

rule "barricades" {
  forbid "door" {
    name = "Not a door",
    reason = "only a character can clear a barricade",
    door = "archway",
    when = function(_, e)
      return not e.by
    end,
  },

  instead "door" {
    name = "Cleared",
    door = "archway",
    run = function(_, e)
      e.door.open, e.door.symbol = true, definition("archway").symbol
      say("{} clears the barricade {}, which leaves an archway.", e.by, e.door)
    end,
  },
}

-- Corpses and the item box

remains "corpse" {
  name = "Corpse",
  text = "After an action that ends here, the encounter die's symbol turns one corpse in the square into a Zombie.",
  becomes = "zombie",
  supply = 10,
}

extend.value "corpses_spill" { base = true }

extend.value "rising" {
  base = function(_, corpses)
    return { corpses[1] }
  end,
}

extend.value "box_is_full" {
  base = function(store)
    return #store >= (game.solo and 24 or 8)
  end,
}

-- Explosive barrels

kind "explosive" {
  is = "token",
  fields = {
    blast = { "integer", doc = "Its damage to enemies in its own square." },
    splash = { "integer", doc = "Its damage to enemies in adjacent squares." },
  },
}

explosive "barrel" {
  name = "Explosive barrel",
  text = "An attack hits it with no roll. It deals 3 to enemies in its square, and 1 to those in adjacent ones.",
  symbol = "o",
  icon = "barrel",
  ink = "yellow",
  size = 1,
  blast = 3,
  splash = 1,
  stand_in = { "blast", "splash" },
}

event "explode" {
  doc = "A barrel explodes, and harms enemies only. Afterwards `struck` lists them.",
  fields = { barrel = "explosive", by = "character?", struck = { "enemy[]", default = {} } },
  resolve = function(e)
    local barrel = e.barrel
    local cell = barrel.cell
    if not cell then
      e.cancelled = true
      return
    end
    say("The barrel at {} explodes.", cell)
    destroy(barrel)
    -- It is an attack, so it reaches a boss only if it is set off from the boss's own tile.
    e.struck = list.filter(all("enemy", reach(cell, 1)), function(enemy)
      return not (e.by and enemy:is "boss" and enemy.tile ~= e.by.tile)
    end)
    at_once(function()
      for _, enemy in ipairs(e.struck) do
        emit.damage { target = enemy, amount = enemy.at == cell and barrel.blast or barrel.splash, source = barrel }
      end
    end)
  end,
}

-- It is an attack, so it spends a round and makes noise.
action "detonate" {
  label = function(_, barrel, weapon)
    return text("Attack the barrel at {} with the {}", barrel.cell, weapon)
  end,
  args = {
    pick("explosive", function(character)
      return visible(character, "explosive")
    end),
    pick("weapon", function(character)
      return character:contents "weapon"
    end),
  },
  can = function(character, barrel, weapon)
    local allowed, why = can.explode { barrel = barrel, by = character }
    if not allowed then
      return false, why
    end
    return weapon:can_attack(character, barrel, 1)
  end,
  run = function(character, barrel, weapon)
    say("{} attacks the barrel with the {}.", character, weapon)
    weapon.ammo = weapon.ammo and weapon.ammo - 1
    reactions.noise(character, emit.explode({ barrel = barrel, by = character }).struck)
  end,
}
