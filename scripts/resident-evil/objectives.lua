-- Objective tokens: something on the board that a character spends an action on. A scenario's `clear` makes it a goal.

kind "objective" {
  is = "token",
  fields = {
    needs = { "id:item?", doc = "An item that the character must hold." },
    run = { "function?", doc = "(self, character): what follows, before the token is removed." },
  },
  defaults = { symbol = "O", icon = "flag", ink = "yellow" },
}

action "operate" {
  label = function(_, objective)
    return objective.task and (objective.task:gsub("^%l", string.upper)) or "Operate the {}"
  end,
  args = {
    pick("objective", function(character)
      return character.at:contents "objective"
    end, function(character)
      return false, "there is no such token in {}", character.at
    end),
  },
  can = function(character, objective)
    local needs = objective.needs
    return not needs or character:has(needs) ~= nil, "it takes the {}", needs and definition(needs).name
  end,
  run = function(character, objective)
    say(objective.text and "{} sees to the {}. {}" or "{} sees to the {}.", character, objective, objective.text)
    if objective.run then
      objective:run(character)
    end
    destroy(objective)
  end,
}

check "objectives" {
  run = function(report)
    local needed = list.map(all "objective", function(objective)
      return objective.needs
    end)
    for _, id in ipairs(needed) do
      if not value.obtainable(game, id) then
        report("[piles]", "an objective needs `{}`, which is in no deck; add it under [piles]", id)
      end
    end
  end,
}
