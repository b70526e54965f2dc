-- Not a rule: how the bots judge a position.

extend.value "score" {
  base = function()
    local bull = find "bull"
    -- A bot looks at most one turn ahead, so a good place to strike from must be worth something in itself.
    local standing = list.sum(party(), function(hero)
      local steps_short = math.max(0, (distance(hero, bull) or 0) - hero.range)
      return hero.health - steps_short - value.armour(bull, hero)
    end)
    return standing - bull.health
  end,
}
