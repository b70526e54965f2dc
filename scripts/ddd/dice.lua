-- The dice. The book's "(X2)" counts faces.
die "survivor" { faces = { "success", "success", "aim", "knockback", "retreat", "failure" } }
die "creature" { faces = { "damage", "heavy", "reinforcement", "bite", "entrap", "fear" } }
die "terror" { faces = { "reaction", "reaction", "horde", "horde", "creature", "fire" } }
die "d4" { faces = { 1, 2, 3, 4 } }
die "d6" { faces = { 1, 2, 3, 4, 5, 6 } }

local dice = { MOST = 4 }

---Rolls survivor dice, but never more than the box holds.
---@param count integer
---@param purpose string
---@param by? survivor left out when a room's survivors roll together
---@return string[]
function dice.survivors(count, purpose, by)
  return count > 0 and roll(list.times("survivor", math.min(count, dice.MOST)), by, purpose) or {}
end

return dice
