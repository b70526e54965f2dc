-- This title's rules for the unconscious and the dead.

-- "The remaining survivors" are the conscious, so the victim's own Spray does not count. Nor does the item box.
extend.value "spray_sources" {
  base = function()
    local survivors = list.filter(party(), function(character)
      return character.health > 0
    end)
    return list.join(survivors, { find "deck-a", find "deck-b" })
  end,
}
