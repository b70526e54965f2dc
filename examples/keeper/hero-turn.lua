-- A hero's turn: one raid, or a rest.

local barrow = require "barrow"

local PLACE_IN_LINE = { rush = 1, guard = 2, sneak = 3, none = 4 }

---@param hero hero
local function scout(hero)
  local card = choose(hero, "Look at which card?", barrow.face_down_cards(), { verb = "look" })
  if card then
    disclose(card, hero)
    say("The {} peers into the {}, and sees {}.", hero, card.tile, card)
  end
end

---Turns up a card and deals with it.
---@param hero hero
---@param card card
---@return boolean passed whether the way to the gold is clear
local function face(hero, card)
  card.concealed = false
  say("The {} meets: {}.", hero, card)
  if card:is "trap" then
    emit.wound { target = hero, amount = card.wounds, source = card }
  else
    ---@cast card monster
    local total = roll("d6", hero) + hero.might + (barrow.gains_by(hero, "guard") and 2 or 0)
    if total < card.strength then
      say("The {} is driven back, with {} against {}.", hero, total, card.strength)
      emit.wound { target = hero, amount = card.wounds, source = card }
      return false
    end
    say("The {} slays the {}.", hero, card)
  end
  place(card, find "spent")
  return true
end

---@param hero hero
---@param vault cell
local function loot(hero, vault)
  local gold = vault.gold + (barrow.gains_by(hero, "rush") and 1 or 0)
  game.haul, vault.gold = game.haul + gold, 0
  say("The {} carries off {} gold.", hero, gold)
  if game.haul >= barrow.goal() then
    finish("won", "The heroes are away with the gold.", party())
  end
end

phase "turn" {
  each = function()
    return list.sorted(party(), function(hero)
      return PLACE_IN_LINE[hero.pace]
    end)
  end,
  run = function(hero)
    if barrow.gains_by(hero, "sneak") then
      scout(hero)
    end
  end,
  actions = true,
}

action "raid" {
  phase = "turn",
  label = "Raid {}",
  args = { pick("cell", barrow.vaults) },
  can = function(_, vault)
    return vault.gold > 0, "it has been emptied"
  end,
  run = function(hero, vault)
    place(hero, vault)
    say("The {} raids the {}.", hero, vault.tile)
    local card = vault:has "card"
    if not card or face(hero, card) then
      loot(hero, vault)
    end
    end_phase "turn"
  end,
}

action "rest" {
  phase = "turn",
  label = "Rest: heal 2, and spy on the Keeper's hand",
  run = function(hero)
    hero.health = math.min(hero.health + 2, definition(hero.def).health)
    say("The {} rests, and spies on the Keeper's hand.", hero)
    tell(hero, "The Keeper holds: {}.", look_at(hero, find "hand"))
    end_phase "turn"
  end,
}
