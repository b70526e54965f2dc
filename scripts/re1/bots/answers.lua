-- The hints of the questions that this title's rules ask. The rules require this file, so it must require none of them.
local answers = {}

---@param mission mission
---@return fun(id: string): number
function answers.mission_step(mission)
  return function(id)
    return id == "draw" and mission.agent.health - 1.5 or id == "finish" and 0.2 or 0
  end
end

---@param agent agent
---@return number
function answers.who_is_sent(agent)
  return agent.health
end

---@param newcomer character
---@return fun(item: item): number
function answers.take_over(newcomer)
  return function(item)
    return value.worth(item, newcomer)
  end
end

---@param old character
---@return fun(other: character): number
function answers.switch(old)
  return function(other)
    return other.health - old.health - 1.5
  end
end

---A Spray is kept for someone who is badly hurt.
---@param use { item: recovery, target: character }
---@return number
function answers.last_treatment(use)
  return (use.item:is "first-aid-spray" and 1.5 or 4.5 - use.item.heals) - use.target.health
end

return answers
