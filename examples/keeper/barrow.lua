-- Words that the other files share.

local barrow = {}

---@return cell[]
function barrow.vaults()
  return list.filter(all "cell", function(cell)
    return cell.income > 0
  end)
end

---@return card[]
function barrow.face_down_cards()
  return list.filter(all "card", function(card)
    return card.concealed
  end)
end

---The gold with which the heroes win.
---@return integer
function barrow.goal()
  return game.scenario.share * #party()
end

---Whether a hero has the benefit of this pace.
---@param hero hero
---@param pace string
---@return boolean
function barrow.gains_by(hero, pace)
  return hero.pace == pace and not hero.jostled
end

return barrow
