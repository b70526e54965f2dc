-- The corner rooms' own functions. Their terminals are in laboratory.lua.

option "terminals-only" { doc = "Harder: corner rooms offer nothing but the terminal." }

extend.kind "cell" { fields = { served = { "boolean", default = false, doc = "It has been used in this round." } } }

kind "facility" {
  doc = "A corner room's own function.",
  is = "feature",
  fields = {
    targets = { "function?", doc = "`function(self, user)`: what it could work on, if it needs anything." },
    can_use = { "function", doc = "`function(self, user, target)`: whether it would do anything, and why not." },
    use = "function",
  },
  defaults = { ink = "cyan" },
}

facility "medic-bay" {
  name = "Medic Bay",
  text = "For 2 AP, heals 2 of the user's wounds.",
  symbol = "Md",
  icon = "medkit",
  can_use = function(self, user)
    return can.heal { target = user, amount = 2, source = self }
  end,
  use = function(self, user)
    emit.heal { target = user, amount = 2, source = self }
  end,
}

facility "ammo-reserve" {
  name = "Ammo Reserve",
  text = "For 2 AP, adds 4 cubes to one of the user's weapons.",
  symbol = "Am",
  icon = "bullets",
  targets = function(_, user)
    return user:contents "weapon"
  end,
  can_use = function(_, _, weapon)
    return can.reload { weapon = weapon, cubes = 4 }
  end,
  use = function(_, _, weapon)
    emit.reload { weapon = weapon, cubes = 4 }
  end,
}

facility "virus-cabinet" {
  name = "Virus Cabinet",
  text = "For 2 AP, removes the user's second virus token.",
  symbol = "Vi",
  icon = "syringe",
  can_use = function(_, user)
    return can.cure { target = user }
  end,
  use = function(_, user)
    emit.cure { target = user }
  end,
}

facility "sprinkler" {
  name = "Sprinkler Control",
  text = "For 2 AP, removes every burn marker from any one room.",
  symbol = "Sp",
  icon = "water",
  targets = function()
    return list.map(all "tile", function(tile)
      return cells_of(tile)[1]
    end)
  end,
  can_use = function(_, _, room)
    return can.douse { tile = room.tile, amount = room.tile:heat() }
  end,
  use = function(_, _, room)
    emit.douse { tile = room.tile, amount = room.tile:heat() }
  end,
}

local corners = { COST = 2 }

---Whether a survivor's room has a terminal or a facility that is still to be used in this round.
---@param survivor survivor
---@param sort string
---@return boolean, string, ...
function corners.offers(survivor, sort)
  if not survivor.cell:has(sort) then
    return false, "there is no {} in this room", sort
  end
  return not survivor.cell.served, "the {} has been used in this round", survivor.cell
end

rule "corner-rooms" {
  before "start of round" {
    run = function()
      for _, terminal in ipairs(all "terminal") do
        terminal.cell.served = false
      end
    end,
  },
  after "set_up" {
    option = "terminals-only",
    run = function()
      destroy(all "facility")
    end,
  },
}

action "operate" {
  label = function(_, facility, target)
    return text(target and "Use the {} on the {} (2 AP)" or "Use the {} (2 AP)", facility, target)
  end,
  cost = corners.COST,
  when = function(survivor)
    return corners.offers(survivor, "facility")
  end,
  args = {
    pick("facility", function(survivor)
      return survivor.cell:contents "facility"
    end),
    pick("entity?", function(survivor, facility)
      return facility.targets and facility:targets(survivor) or {}
    end),
  },
  can = function(survivor, facility, target)
    if facility.targets and not target then
      return false, "the {} needs something to work on", facility
    end
    return facility:can_use(survivor, target)
  end,
  run = function(survivor, facility, target)
    say("{} uses the {}.", survivor, facility)
    survivor.cell.served = true
    facility:use(survivor, target)
  end,
}

return corners
