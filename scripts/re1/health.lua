-- This title's rules for the unconscious.

---Whether a boss has felled a character for whom no Spray is left.
---@param character character
---@return boolean
local function is_beyond_reviving(character)
  if not (character.felled_by and character.felled_by:is "boss") then
    return false
  end
  return not list.find(value.spray_sources(character), function(holder)
    return holder:has "first-aid-spray"
  end)
end

extend.value "leaves_nobody_behind" {
  base = function(_, character)
    return not character.dead and not is_beyond_reviving(character)
  end,
}

rule "the-dead-effect" {
  modify "death_loses" {
    priority = "just-ahead",
    when = function(_, character)
      local e = current "outright"
      return e and e.effect == "killed" and e.target == character
    end,
    set = true,
  },
}

-- They are only unconscious, so a Spray that turns up later still stands them up.
rule "boss-victims" {
  instead "death" {
    name = "Not lost for good",
    when = function(_, e)
      return e.target.health == 0 and not value.death_loses(e.target)
    end,
    run = function(_, e)
      say("A boss's victim does not fail the scenario, and {} will come round when it is over.", e.target)
    end,
  },
}
