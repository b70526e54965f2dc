-- Attacks by enemies, and evading them.
local answers = require "bots/answers"

local GRADES = { low = 1, middle = 2, top = 3 }
local NEEDS = { "low", "middle", "top" }

event "evade" {
  doc = "An evade roll. Afterwards `passed` tells how it went.",
  fields = { who = "character", need = { one_of("low", "middle", "top"), default = "low" }, passed = false },
  resolve = function(e)
    local faces = roll(list.times("blue", value.evade(e.who)), e.who, "evade")
    e.passed = list.find(faces, function(face)
      return (GRADES[face] or 0) >= GRADES[e.need]
    end) ~= nil
    say(e.passed and "{} evades, needing {}." or "{} fails to evade, needing {}.", e.who, e.need)
  end,
}

extend.kind "character" {
  methods = {
    ---Makes an evade roll against something that is no attack, and takes 1 damage if it fails.
    ---@param self character
    ---@param source entity
    ---@param need? "low"|"middle"|"top"
    ---@return boolean passed
    dodge = function(self, source, need)
      local passed = not self:standing() or emit.evade({ who = self, need = need }).passed
      if not passed then
        emit.damage { target = self, amount = 1, source = source }
      end
      return passed
    end,
  },
}

---The evade that an attack needs. It starts from the biggest enemy in range, and each other one raises it.
---@param attacker enemy
---@param target character
---@return string
local function need_against(attacker, target)
  local biggest, others = attacker.size, 0
  local in_sequence = current "reaction"
  for _, enemy in ipairs(all "enemy") do
    if biggest + others >= #NEEDS then
      break
    end
    local attack = enemy ~= attacker and (in_sequence and value.reaction_attack(enemy) or enemy.attack)
    if attack and enemy:reaches(target, attack.range, attack) and enemy.reacts then
      biggest, others = math.max(biggest, enemy.size), others + 1
    end
  end
  return NEEDS[math.min(#NEEDS, biggest + others)]
end

---@param e event.enemy_attack
---@return boolean
local function both_stand(e)
  return e.enemy.in_play and e.target:standing()
end

event "enemy_attack" {
  doc = "An enemy attacks a character. Afterwards `hit` tells how it went.",
  fields = {
    enemy = "enemy",
    target = "character",
    attack = { "table?", doc = "Left out, the enemy's basic attack." },
    unavoidable = false,
    hit = false,
  },
  can = both_stand,
  resolve = function(e)
    if not both_stand(e) then
      e.cancelled = true
      return
    end
    local attack = e.attack or e.enemy.attack
    local unavoidable = e.unavoidable or attack.unavoidable
    say(unavoidable and "{} attacks {}, who cannot evade." or "{} attacks {}.", e.enemy, e.target)
    e.hit = unavoidable
      or not emit.evade({ who = e.target, need = attack.evade or need_against(e.enemy, e.target) }).passed
    if e.hit then
      emit.enemy_hit { enemy = e.enemy, target = e.target, attack = attack }
      for _, enemy in ipairs(e.target:standing() and value.pushes_back(e.target, e.enemy) or {}) do
        emit.push_back { who = e.target, enemy = enemy }
      end
    end
  end,
}

event "enemy_hit" {
  doc = "An enemy's attack takes effect on a character. One whom it fells is not pushed.",
  fields = { enemy = "enemy", target = "character", attack = "table" },
  resolve = function(e)
    emit.damage { target = e.target, amount = e.attack.damage or 0, source = e.enemy }
    if e.attack.effect then
      emit.outright { target = e.target, source = e.enemy, effect = e.attack.effect }
    end
    if e.attack.push and e.target:standing() then
      push(e.target, e.target, { hint = answers.square(e.target) })
    end
  end,
}

event "push_back" {
  doc = "A character who was hit may push an enemy out of their square.",
  fields = { who = "character", enemy = "enemy" },
  can = function(e)
    return e.who:standing() and e.enemy.at == e.who.at
  end,
  resolve = function(e)
    push(e.enemy, e.who, { may = true, hint = answers.square(e.enemy) })
  end,
}

value "pushes_all" { doc = "Whether a failed evade lets a character push every enemy in their square.", base = false }

value "pushes_back" {
  doc = "The enemies that a character may push after being hit by the enemy given as the context.",
  base = function(character, attacker)
    -- An attack that allows no evade roll cannot have been a failed one.
    local e = current "enemy_attack"
    local rolled = not (e and (e.unavoidable or (e.attack or e.enemy.attack).unavoidable))
    return rolled and value.pushes_all(character) and character.at:contents "enemy" or { attacker }
  end,
}
