-- This title's special attacks, which are made only when a tension card calls for them.
local reactions = require "resident-evil/reactions"

extend.kind "enemy" {
  fields = {
    called_attack = { "table?", doc = "Its special attack: a profile with `name`, and maybe `move`." },
  },
}

event "special_attack" {
  doc = "An enemy makes its special attack: any move that it has, and then the attack if someone is in range.",
  fields = { enemy = "enemy" },
  can = function(e)
    return e.enemy.in_play and e.enemy.called_attack ~= nil, "{} has no special attack", e.enemy
  end,
  resolve = function(e)
    local enemy, special = e.enemy, e.enemy.called_attack
    say("{} uses {}.", enemy, special.name)
    if special.move then
      emit.approach { enemy = enemy, squares = special.move ~= true and special.move or nil }
    end
    local target = reactions.settle(enemy:victims(special), enemy)
    if target then
      emit.enemy_attack { enemy = enemy, target = target, attack = special }
    else
      say "Nobody is in range."
    end
  end,
}

---The enemies that could answer a card's call.
---@param card special_call
---@param character character
---@return enemy[]
local function called(card, character)
  return list.filter(all(card.calls, linked(character)), function(enemy)
    return can.special_attack { enemy = enemy }
  end)
end

-- A card that calls for a special attack names the enemy, and needs no code.
kind "special_call" {
  doc = "The closest such enemy on the drawer's or a linked tile makes its special attack.",
  is = "tension",
  fields = { calls = "id:enemy" },
  defaults = {
    can = function(self, character)
      return #called(self, character) > 0
    end,
    run = function(self, character)
      local closest = list.best(called(self, character), function(enemy)
        return -(distance(enemy, character) or math.huge)
      end)
      emit.special_attack { enemy = choose(character, "Which one makes its special attack?", closest) }
    end,
  },
}
