-- Attacks and damage, which are the same for both sides.

die "fortune" { faces = { -1, 0, 0, 0, 1, 1 } }

local attacks = {}

---Whether a target is in range and in sight. Range is counted round walls, and ignores all else.
---@param figure figure
---@param target entity
---@return boolean, string?
function attacks.reaches(figure, target)
  local near, why = within(figure, target, math.max(figure.range, 1))
  if not near then
    return false, why
  end
  return sees(figure, target)
end

event "attack" {
  doc = "An attack adds the fortune die to its amount. At a disadvantage, it adds the lower of two.",
  fields = { who = "figure", target = "figure", amount = "integer" },
  can = function(e)
    return e.target.in_play, "{} is gone", e.target
  end,
  resolve = function(e)
    say("{} attacks {}.", e.who, e.target)
    local luck = roll("fortune", e.who)
    local point_blank = e.who.range > 0 and touches(e.who, e.target)
    if point_blank or e.who.muddled then
      luck = math.min(luck, roll("fortune", e.who))
    end
    emit.damage { target = e.target, amount = math.max(e.amount + luck, 0) }
  end,
}

event "damage" {
  doc = "A figure loses health, and falls if it has none left.",
  fields = { target = "figure", amount = "integer" },
  resolve = function(e)
    e.target.health = e.target.health - e.amount
    say("{} takes {} damage.", e.target, e.amount)
    if e.target.health <= 0 then
      emit.fall { target = e.target }
    end
  end,
}

event "fall" {
  doc = "A figure leaves the board for good.",
  fields = { target = "figure" },
  death_of = "target",
  resolve = function(e)
    say("{} falls.", e.target)
    destroy(e.target)
  end,
}

return attacks
