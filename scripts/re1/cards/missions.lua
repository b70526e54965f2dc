-- This title's 22 mission cards. The book shows only Supply Run.
local reserve = require "reserve"
local verbs = require "cards/verbs"

local danger = verbs.danger

mission "supply-run" {
  name = "Supply Run",
  text = "Draw up to five cards. Then reveal an item A for each clue: ammunition and recovery items go into the item "
    .. "box, and the rest are shuffled back.",
  draws = 5,
  up_to = true,
  recycles = true,
  supply = 2,
  stand_in = { "text", "recycles" },
  run = function(self, agent)
    local deck, rest = find "deck-a", {}
    for _ = 1, self:count "clue" do
      local item = deck:draw()
      if item and (item:is "ammunition" or item:is "recovery") then
        place(item, find "stored-items")
        say("{} puts the {} into the item box.", agent, item)
      else
        rest[#rest + 1] = item
      end
    end
    for _, item in ipairs(rest) do
      place(item, deck)
      say("{} has to leave the {} behind.", agent, item)
    end
    deck:shuffle()
  end,
}

---A mission's remaining text that takes some of a symbol.
---@param count integer
---@param symbol string
---@param reward fun(self: mission, agent: agent)
---@return fun(self: mission, agent: agent)
local function with(count, symbol, reward)
  return function(self, agent)
    if self:count(symbol) >= count then
      reward(self, agent)
    else
      say("{} comes back with nothing to show.", agent)
    end
  end
end

---Ends a long mission that has done its work.
---@param mission mission
local function return_exhausted(mission)
  say("{} returns to the reserve, exhausted.", mission.agent)
  mission.agent.exhausted = true
  mission:close()
end

mission "search-party" {
  name = "Search Party",
  text = "Draw four cards. With two clues, draw from the survivor deck.",
  draws = 4,
  recycles = true,
  supply = 3,
  stand_in = true,
  run = with(2, "clue", reserve.find_survivor),
}

mission "clear-the-halls" {
  name = "Clear the Halls",
  text = "Draw five cards. Then the danger level falls by 1. If it is abandoned, the level rises by 1.",
  draws = 5,
  supply = 2,
  stand_in = true,
  run = danger(-1),
  abandoned = danger(1),
}

mission "board-the-windows" {
  name = "Board the Windows",
  text = "Draw three cards. Then this character is exhausted, and with a clue the danger level falls by 1.",
  draws = 3,
  supply = 2,
  stand_in = true,
  run = function(self, agent)
    agent.exhausted = true
    say("{} is exhausted.", agent)
    with(1, "clue", danger(-1))(self, agent)
  end,
}

mission "boiler-room" {
  name = "Boiler Room",
  text = "Draw up to four cards. For each clue, each player's character gains 1 kerosene.",
  draws = 4,
  up_to = true,
  recycles = true,
  supply = 2,
  stand_in = true,
  run = function(self)
    for _, character in ipairs(party()) do
      character:gain_kerosene(self:count "clue")
    end
  end,
}

mission "medical-room" {
  name = "Medical Room",
  text = "Draw three cards. With a S.T.A.R.S. symbol, a First-Aid Spray goes into the item box.",
  draws = 3,
  supply = 2,
  stand_in = true,
  run = with(1, "stars", function()
    say("A {} goes into the item box.", create("first-aid-spray", find "stored-items"))
  end),
}

mission "scout-ahead" {
  name = "Scout Ahead",
  text = "A long mission. While it is in play, an amber or red token draws one encounter card fewer.",
  long = true,
  supply = 1,
  stand_in = true,
  modify "encounter_cards" { add = -1, min = 1 },
}

mission "covering-fire" {
  name = "Covering Fire",
  text = "A long mission. The next enemy to hit a character takes 1. Then this character returns, exhausted.",
  long = true,
  recycles = true,
  supply = 1,
  stand_in = true,
  after "enemy_attack" {
    hit = true,
    run = function(self, e)
      say("{} opens fire.", self.agent)
      return_exhausted(self)
      emit.damage { target = e.enemy, amount = 1, source = self }
    end,
  },
}

mission "burial-detail" {
  name = "Burial Detail",
  text = "Draw up to four cards. With two clues, every corpse on the board is burnt.",
  draws = 4,
  up_to = true,
  recycles = true,
  supply = 1,
  stand_in = true,
  run = with(2, "clue", function(_, agent)
    say("{} burns every corpse.", agent)
    destroy(all "corpse")
  end),
}

mission "decoy-run" {
  name = "Decoy Run",
  text = "Draw four cards. Then the Zombies on tiles with no character leave the board. If it is abandoned, two "
    .. "Zombies appear on the active character's tile.",
  draws = 4,
  recycles = true,
  supply = 1,
  stand_in = true,
  run = verbs.lure_away,
  abandoned = function(self)
    verbs.spawn("zombie", 2)(self, active() or party()[1])
  end,
}

mission "raid-the-armoury" {
  name = "Raid the Armoury",
  text = "Draw up to six cards. With three clues, each weapon that a character holds gains 3.",
  draws = 6,
  up_to = true,
  supply = 1,
  stand_in = true,
  run = with(3, "clue", function(self)
    for _, character in ipairs(party()) do
      verbs.reload(3)(self, character)
    end
  end),
}

mission "map-the-wing" {
  name = "Map the Wing",
  text = "Draw three cards. With a clue, the tension discards are shuffled back into their deck.",
  draws = 3,
  supply = 1,
  stand_in = true,
  run = with(1, "clue", function(_, agent)
    say("{} has found a short cut: the tension discards are shuffled back.", agent)
    find("tension-deck"):shuffle_in(find "tension-discards")
  end),
}

mission "distress-call" {
  name = "Distress Call",
  text = "Draw four cards. With a S.T.A.R.S. symbol, draw from the survivor deck. With none, or if it is abandoned, "
    .. "the danger level rises by 1.",
  draws = 4,
  supply = 1,
  stand_in = true,
  run = function(self)
    if self:count "stars" > 0 then
      reserve.find_survivor()
    else
      emit.danger { amount = 1 }
    end
  end,
  abandoned = danger(1),
}

mission "on-watch" {
  name = "On Watch",
  text = "A long mission. The next red tension card is discarded with no effect. Then this character returns, "
    .. "exhausted.",
  long = true,
  supply = 1,
  stand_in = true,
  instead "tension_card" {
    when = function(_, e)
      return e.card.colour == "red"
    end,
    run = function(self)
      say("{} shouts a warning in time.", self.agent)
      return_exhausted(self)
    end,
  },
}

mission "hold-the-stairs" {
  name = "Hold the Stairs",
  text = "A long mission. The next time that the danger level would rise, it does not. Then this character returns, "
    .. "exhausted.",
  long = true,
  supply = 1,
  stand_in = true,
  instead "danger" {
    when = function(_, e)
      return e.amount > 0
    end,
    run = function(self)
      say("{} holds them back: the danger level stays.", self.agent)
      return_exhausted(self)
    end,
  },
}
