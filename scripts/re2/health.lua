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

value "can_be_won" {
  doc = "Whether a scenario can still be completed without the dead character given as the context.",
  base = true,
}

-- One whom a boss knocks out, and who then dies for want of a Spray, has died of the boss's attack too.
rule "boss-casualties" {
  modify "death_loses" {
    when = function(_, character)
      return character.felled_by and character.felled_by:is "boss" and value.can_be_won(game.scenario, character)
    end,
    set = false,
  },
}

action "search-fallen" {
  label = "Search {}, who has fallen",
  args = {
    pick("character", function(character)
      return list.filter(character.at:contents "character", function(other)
        return other.health == 0
      end)
    end, function(character)
      return false, "it takes an unconscious or dead character in {}", character.at
    end),
  },
  can = function(character, fallen)
    if not fallen:has "item" then
      return false, "{} holds nothing", fallen
    end
    return character:free_slots() > 0, "{}'s inventory is full", character
  end,
  run = function(character, fallen)
    local function belongings()
      return character:free_slots() > 0 and fallen:contents "item" or {}
    end
    local item = choose(character, "Take what?", belongings, { verb = "take" })
    while item do
      place(item, character)
      say("{} takes the {} from {}.", character, item, fallen)
      item = choose(character, "Take what else?", belongings, { verb = "take", none = "Done" })
    end
    character:make_room()
  end,
}
