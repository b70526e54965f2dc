-- This title's 25 narrative cards, of which the book shows the first two, and the events that briefs share.
local reserve = require "reserve"
local verbs = require "cards/verbs"

local both, danger, spawn = verbs.both, verbs.danger, verbs.spawn

---@param id string
---@param label string
---@param run deed
---@param can? fun(self: narrative, character: character): boolean
---@return choice
local function way(id, label, run, can)
  return { id = id, label = label, run = run, can = can }
end

local LEAVE = way("leave", "Leave it", function() end)

---@param cards integer
---@return choice
local function grab(cards)
  local label = ("Take %d of item deck A, and evade once for each"):format(cards)
  return way("take-" .. cards, label, function(self, character)
    verbs.loot(cards)(self, character)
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
---@param supply integer
---@param id string
---@param name string
---@param story string
---@param choices choice[]
local function card(supply, id, name, story, choices)
  narrative(id) { name = name, text = story, choices = choices, supply = supply, stand_in = true }
end

local WORSE = way("leave", "Leave it: danger +1", danger(1))

---A choice that costs kerosene.
---@param tokens integer
---@param label string
---@param run? deed
---@return choice
local function burn(tokens, label, run)
  local function pay(_, character)
    character.kerosene = character.kerosene - tokens
  end
  return way("burn", label, both(pay, run), function(_, character)
    return character.kerosene >= tokens
  end)
end

card(2, "muffled-shouts", "Muffled Shouts", "Someone is shut in a closet, and not alone in this wing.", {
  way(
    "rescue",
    "Break it open: two Zombies appear, and a survivor joins the reserve",
    both(spawn("zombie", 2), reserve.find_survivor)
  ),
  WORSE,
})

card(2, "pile-of-bodies", "Pile of Bodies", "They are still warm, and their nails have grown.", {
  burn(1, "Burn them: spend 1 kerosene, and danger -1", danger(-1)),
  WORSE,
})

card(2, "sinking-ceiling", "Sinking Ceiling", "A cache lies on a ledge, and the ceiling has begun to grind down.", {
  way("dash", "Dash in: draw two items A, and take 1 damage", both(verbs.loot(2), verbs.hurt(1))),
  LEAVE,
})

card(2, "herb-planter", "Herb Planter", "The leaves are fresh, but the tendrils turn to follow you.", {
  way("pick", "Pick them: heal 2, and draw an encounter card", both(verbs.heal(2), verbs.encounter)),
  LEAVE,
})

card(2, "broken-shutter", "Broken Shutter", "Something is snuffling at the gap.", {
  way("fix", "Nail it shut: a Cerberus appears, and danger -1", both(spawn "cerberus", danger(-1))),
  WORSE,
})

card(2, "field-radio", "Field Radio", "The battery will last for one call.", {
  way("call", "Call the others: draw a mission card", verbs.mission),
  way("talk", "Talk them through first aid: everyone in the reserve heals 2", function()
    for _, agent in ipairs(find("reserve"):contents()) do
      reserve.heal(agent, 2)
    end
  end),
})

card(1, "keepers-diary", "Keeper's Diary", "He wrote down where they get in. Behind you, the wardrobe creaks.", {
  way("read", "Read to the end: danger -1, and a Zombie appears in your square", function(_, character)
    emit.danger { amount = -1 }
    emit.spawn { enemy = "zombie", at = character.cell }
  end),
  LEAVE,
})

local DELAY = 8

local function lose_time()
  for _ = 1, DELAY do
    find("tension-deck"):draw(find "tension-discards")
  end
end

card(1, "combination-safe", "Combination Safe", "Three wheels, and no hint of the number.", {
  way(
    "crack",
    "Try them all: discard 8 tension cards, and draw two items A",
    both(lose_time, verbs.loot(2)),
    function()
      return #find "tension-deck" > DELAY
    end
  ),
  way("pry", "Force it: draw an item A and an encounter card", both(verbs.loot(1), verbs.encounter)),
  LEAVE,
})

card(1, "trail-of-blood", "Trail of Blood", "It ends at one of the team, who will not last the hour.", {
  way("tend", "Discard a recovery item: a survivor joins the reserve", function(_, character)
    local item = choose(character, "Give up what?", character:contents "recovery", { verb = "use" })
    say("{} gives up the {}.", character, item)
    item:discard()
    reserve.find_survivor()
  end, function(_, character)
    return character:has "recovery" ~= nil and #find "survivor-deck" > 0
  end),
  WORSE,
})

card(1, "reloading-bench", "Reloading Bench", "There is powder and brass to hand, but the press squeals.", {
  way(
    "work",
    "Work it: each of your weapons gains 3, and two Zombies appear",
    both(verbs.reload(3), spawn("zombie", 2))
  ),
  LEAVE,
})

card(1, "adders", "Adders", "They drop from the beams in a knot, and spread over the floor.", {
  burn(1, "Drive them off: spend 1 kerosene"),
  way("dash", "Run through them: everyone on this tile must evade, or takes 1", verbs.on_the_tile(verbs.dodge)),
})

card(1, "servants-bell", "Servants' Bell", "The cord rings in a far wing. Not all that hears it will go that way.", {
  way(
    "pull",
    "Pull it: the Zombies on tiles with no character leave, and a Cerberus appears",
    both(verbs.lure_away, spawn "cerberus")
  ),
  LEAVE,
})

card(1, "reddening-skin", "Reddening Skin", "The body in the armchair is flushed, and steam is rising from it.", {
  burn(2, "Soak it and set it alight: spend 2 kerosene"),
  way("face", "Stand your ground: a Crimson Head appears", spawn "crimson-head"),
  WORSE,
})

card(1, "bolted-room", "Bolted Room", "A lamp, a cot and a sound door. The night will not wait for you.", {
  way("rest", "Rest: everyone on this tile heals 3, and danger +1", both(verbs.on_the_tile(verbs.heal(3)), danger(1))),
  LEAVE,
})

card(1, "mounted-shotgun", "Mounted Shotgun", "It rests on two hooks, and the hooks are wired to the wall.", {
  way("lift", "Lift it down: gain a Shotgun, and take 2 damage", function(self, character)
    emit.gain { who = character, item = create "shotgun" }
    verbs.hurt(2)(self, character)
  end),
  LEAVE,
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
  run = spawn "lisa",
}
