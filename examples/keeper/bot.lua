-- Not a rule: how a bot judges a position.

---@return number
local function heroes_standing()
  return game.haul
    + list.sum(party(), function(hero)
      -- The last points of health are the dearest.
      return -12 / (hero.health + 0.5)
    end)
end

---A bot looks at most one turn ahead, so a card that lies in wait must be worth something in itself.
---@return number
local function menace()
  return list.sum(all "card", function(card)
    local bite = card:is "monster" and card.wounds + 1 or card.wounds
    return (bite + 0.5) * card.cell.gold / 5
  end)
end

extend.value "score" {
  base = function(seat)
    if seat == find "keeper" then
      return menace() - heroes_standing()
    end
    return heroes_standing()
  end,
}
