-- The Poison condition.

extend.event "poison" {
  can = function(e)
    return e.target.health > 0 and not e.target.poisoned
  end,
  resolve = function(e)
    e.target.poisoned = true
    say("{} is poisoned.", e.target)
  end,
}

-- The amount is a lost icon; 1 is a guess. Those who have left the board are safe.
event "poison_strikes" {
  doc = "A tension card or an encounter shows the poison symbol.",
  resolve = function()
    at_once(function()
      for _, character in ipairs(party()) do
        if character.poisoned and character:standing() then
          say("The poison works on {}.", character)
          emit.damage { target = character, amount = 1 }
        end
      end
    end)
  end,
}

event "cure" {
  fields = { target = "character" },
  can = function(e)
    return e.target.poisoned, "{} is not poisoned", e.target
  end,
  resolve = function(e)
    e.target.poisoned = false
    say("{} is no longer poisoned.", e.target)
  end,
}

local function end_poison(_, e)
  e.target.poisoned = false
end

rule "poison" {
  after "knock_out" { run = end_poison },
  after "death" { run = end_poison },
}
