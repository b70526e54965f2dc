-- This title's narrative cards, of which the book shows the first two, and the events that several briefs share.
local reserve = require "reserve"

---@param id string
---@param label string
---@param run fun(self: narrative, character: character)
---@return choice
local function way(id, label, run)
  return { id = id, label = label, run = run }
end

local LEAVE = way("leave", "Leave it", function() end)

---@param cards integer
---@return choice
local function grab(cards)
  local label = ("Take %d of item deck A, and evade once for each"):format(cards)
  return way("take-" .. cards, label, function(self, character)
    for _ = 1, cards do
      character:draw_item "deck-a"
    end
    for _ = 1, cards do
      character:dodge(self)
    end
  end)
end

narrative "dangerous-puzzle" {
  name = "Dangerous Puzzle",
  text = "Three niches slide open, and gas hisses in. Each failed evade deals 1.",
  supply = 2,
  stand_in = { "choices" },
  choices = { grab(1), grab(2), grab(3), LEAVE },
}

narrative "kerosene-container" {
  name = "Kerosene Container",
  text = "There is fuel to spare in this drum, but the cap will not come off quietly.",
  supply = 2,
  recycles = true,
  stand_in = { "recycles" },
  choices = {
    {
      id = "fill",
      label = "Fill up with kerosene, and draw an encounter card for each token",
      can = function(_, character)
        return character.kerosene < value.kerosene_limit(character)
      end,
      run = function(_, character)
        character:draw_encounters(character:gain_kerosene())
      end,
    },
    LEAVE,
  },
}

---Declares an invented card.
---@param id string
---@param name string
---@param story string
---@param choices choice[]
local function card(id, name, story, choices)
  narrative(id) { name = name, text = story, choices = choices, supply = 2, stand_in = true }
end

local WORSE = way("leave", "Leave it: danger +1", function()
  emit.danger { amount = 1 }
end)

card("muffled-shouts", "Muffled Shouts", "Someone is shut in a closet, and not alone in this wing.", {
  way("rescue", "Break it open: two Zombies appear, and a survivor joins the reserve", function(_, character)
    emit.spawn { enemy = "zombie", count = 2, near = character }
    reserve.find_survivor()
  end),
  WORSE,
})

card("pile-of-bodies", "Pile of Bodies", "They are still warm, and their nails have grown.", {
  {
    id = "burn",
    label = "Burn them: spend 1 kerosene, and danger -1",
    can = function(_, character)
      return character.kerosene > 0
    end,
    run = function(_, character)
      character.kerosene = character.kerosene - 1
      emit.danger { amount = -1 }
    end,
  },
  WORSE,
})

card("sinking-ceiling", "Sinking Ceiling", "A cache lies on a ledge, and the ceiling has begun to grind down.", {
  way("dash", "Dash in: draw two items A, and take 1 damage", function(self, character)
    character:draw_item "deck-a"
    character:draw_item "deck-a"
    emit.damage { target = character, amount = 1, source = self }
  end),
  LEAVE,
})

card("herb-planter", "Herb Planter", "The leaves are fresh, but the tendrils turn to follow you.", {
  way("pick", "Pick them: heal 2, and draw an encounter card", function(self, character)
    emit.heal { target = character, amount = 2, source = self }
    character:draw_encounters(1)
  end),
  LEAVE,
})

card("broken-shutter", "Broken Shutter", "Something is snuffling at the gap.", {
  way("fix", "Nail it shut: a Cerberus appears, and danger -1", function(_, character)
    emit.spawn { enemy = "cerberus", near = character }
    emit.danger { amount = -1 }
  end),
  WORSE,
})

card("field-radio", "Field Radio", "The battery will last for one call.", {
  way("call", "Call the others: draw a mission card", function(_, character)
    emit.mission { who = character }
  end),
  way("talk", "Talk them through first aid: everyone in the reserve heals 2", function()
    for _, agent in ipairs(find("reserve"):contents()) do
      reserve.heal(agent, 2)
    end
  end),
})

-- Events for a narrative token's `tells`. They have no `supply`, so they are in no deck.

narrative "a-friendly-face" {
  name = "A Friendly Face",
  text = "One of the team has been holding out here, and joins the reserve.",
  stand_in = true,
  run = reserve.find_survivor,
}

narrative "she-is-here" {
  name = "She Is Here",
  text = "Chains scrape over the boards. Lisa Trevor appears on this tile.",
  stand_in = true,
  run = function(_, character)
    emit.spawn { enemy = "lisa", near = character }
  end,
}
