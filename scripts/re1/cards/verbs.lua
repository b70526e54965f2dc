-- What this title's cards and briefs do, in parts that they can put together.
local standing = require("resident-evil/characters").standing
local verbs = {}

---@alias deed fun(card: entity, character: character)

---Several things, one after another.
---@param ... deed
---@return deed
function verbs.both(...)
  local deeds = { ... }
  return function(card, character)
    for _, deed in ipairs(deeds) do
      deed(card, character)
    end
  end
end

---Something befalls everyone who stands on the character's tile, and those whom it fells fall together.
---@param deed deed
---@return deed
function verbs.on_the_tile(deed)
  return function(card, character)
    at_once(function()
      for _, other in ipairs(standing(character.tile:all "character")) do
        deed(card, other)
      end
    end)
  end
end

---The danger level rises, or falls.
---@param amount integer
---@return fun()
function verbs.danger(amount)
  return function()
    emit.danger { amount = amount }
  end
end

---Enemies appear on the character's tile.
---@param id string
---@param count? integer
---@return deed
function verbs.spawn(id, count)
  return function(_, character)
    emit.spawn { enemy = id, count = count, near = character }
  end
end

---@param amount integer
---@return deed
function verbs.hurt(amount)
  return function(card, character)
    emit.damage { target = character, amount = amount, source = card }
  end
end

---@param amount integer
---@return deed
function verbs.heal(amount)
  return function(card, character)
    emit.heal { target = character, amount = amount, source = card }
  end
end

---The character draws from item deck A.
---@param count integer
---@return deed
function verbs.loot(count)
  return function(_, character)
    for _ = 1, count do
      character:draw_item "deck-a"
    end
  end
end

---Each weapon of the character's that is not full gains some rounds.
---@param rounds integer
---@return deed
function verbs.reload(rounds)
  return function(_, character)
    for _, weapon in ipairs(character:contents "weapon") do
      if weapon.ammo and weapon.ammo < weapon.max_ammo then
        weapon:reload(rounds)
      end
    end
  end
end

---The character must evade, or takes 1.
---@param card entity
---@param character character
function verbs.dodge(card, character)
  character:dodge(card)
end

---The character draws an encounter card.
---@param character character
function verbs.encounter(_, character)
  character:draw_encounters(1)
end

---@param character character
function verbs.narrative(_, character)
  emit.narrate { who = character }
end

---@return boolean
function verbs.has_narrative()
  return #find "narrative-deck" > 0
end

---@param character character
function verbs.mission(_, character)
  emit.mission { who = character }
end

---Whether there is a mission card to draw, and somebody to send.
---@return boolean
function verbs.has_mission()
  return #find "mission-deck" > 0 and list.find(find("reserve"):contents(), value.available) ~= nil
end

---The Zombies on tiles with no character leave the board.
function verbs.lure_away()
  local strays = list.filter(all "zombie", function(zombie)
    return #zombie.tile:all "character" == 0
  end)
  say("Lured away: {}.", strays)
  destroy(strays)
end

return verbs
