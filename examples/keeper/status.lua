-- The status display. It runs on a copy in which the viewer's unknowns are guesses, so it asks `is_known` first.

local barrow = require "barrow"

---@param card card?
---@return string
local function name_of(card)
  if not card then
    return "empty"
  elseif not is_known(card) then
    return "a face-down card"
  end
  return text(card.concealed and "{}, face down" or "{}", card)
end

---@return string[]
local function status()
  local keeper, hand = find "keeper", find "hand"
  local lines = { text("Round\t{} of {}\thaul {} of {}", game.round, game.scenario.rounds, game.haul, barrow.goal()) }
  for _, vault in ipairs(barrow.vaults()) do
    table.insert(lines, text("{} ({})\tgold {}\t{}", vault.tile, vault.id, vault.gold, name_of(vault:has "card")))
  end
  for _, hero in ipairs(party()) do
    table.insert(
      lines,
      text("{}\thealth {}\tpace {}{}", hero, hero.health, hero.pace, hero.jostled and ", jostled" or "")
    )
  end
  local quarry = is_known(keeper, "quarry") and (keeper.quarry or "nobody") or "secret"
  table.insert(lines, text("{}\tcards {}\tquarry {}", keeper, #hand, quarry))
  local seen = list.filter(hand:contents(), function(card)
    return is_known(card)
  end)
  if #seen > 0 then
    table.insert(lines, text("In hand\t{}", seen))
  end
  return lines
end

return status
