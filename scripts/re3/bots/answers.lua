-- The hints of the questions that this title's rules ask. The rules require this file, so it must require none of them.
local answers = {}

-- What a yes is worth.
answers.ANSWER_THE_CRY = 1

---@return number
function answers.change_character()
  return -1
end

---@return number
function answers.take_the_eagle()
  return 1
end

---It is named in the rule, because `extend.action` does not reach an action inside a kind.
---@return number
function answers.unlock()
  return 5
end

---@param weapon weapon
---@return fun(item: ammunition): number
function answers.reload(weapon)
  return function(item)
    return (weapon.ammo == 0 or weapon.max_ammo - weapon.ammo >= item.rounds) and 1 or -1
  end
end

return answers
