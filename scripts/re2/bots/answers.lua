-- The hints of the questions that this title's rules ask. The rules require this file, so it must require none of them.
local answers = {}

-- What a yes is worth. A bot keeps its continues, since one spent after a failure restores as much.
answers.CONTINUE_TO_RESTORE = -1
answers.CONTINUE_TO_RETRY = 1

extend.value "could_use" {
  base = function(character, id)
    local card = definition(id)
    return card.universal or list.has(character.weapons, card.loads or id)
  end,
}

---A result goes to the worst enemy that the earlier ones have not killed.
---@param shares table<enemy, table[]> the results that each enemy has been given so far
---@return fun(enemy: enemy): number
function answers.blast(shares)
  return function(enemy)
    local damage = list.sum(shares[enemy] or {}, function(result)
      return result.damage or 0
    end)
    return enemy.wounds + damage < enemy.hit_points and enemy.threat or 0
  end
end

---@param character character
---@return number
function answers.who_takes_spray(character)
  return character:free_slots() > 0 and 1 / (1 + #character:contents "first-aid-spray") or 0
end

---@param dead character
---@return fun(): number
function answers.replace(dead)
  return function()
    return #dead:contents "weapon" <= 2 and 1 or -1
  end
end

---@param character character
---@return fun(answer: string): number
function answers.in_the_dark(character)
  return function(answer)
    return (answer == "wait") == (#character:stirs() > 0 or #all "boss" > 0) and 1 or 0
  end
end

return answers
