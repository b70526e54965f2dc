-- How the greedy bot answers the questions inside a rule. Those that are not here are left to `score`.
local ask = require "questions"
local plan = require "bots/plan"
local rooms = require "rooms"
local showdown = require "showdown"
local worth = require "bots/worth"

---Each is given the option and what the question is about.
---@type table<string, fun(option: any, about: table): number|false>
local ANSWERS = {}

---@param questions string
---@param answer fun(option: any, about: table): number|false
local function to(questions, answer)
  for question in questions:gmatch "%S+" do
    ANSWERS[question] = answer
  end
end

---An answer that goes by a table of words.
---@param ranks table<string, number>
---@return fun(word: string): number
local function ranked(ranks)
  return function(word)
    return ranks[word] or 0
  end
end

to("come-back rescuer fight-order camera-order camera-facing aims push-on", function()
  return 1
end)

-- Cards and chips

---What a card is worth to a survivor. Whoever is nearest to opening a door of the room collects its icons.
---@param item item
---@param survivor survivor
---@return number
local need = cached(function(item, survivor)
  local total, others = worth.card(item, survivor), list.without(survivor:contents "item", item)
  for _, lock in ipairs(occupants(survivor, "lock")) do
    local lacking = lock:has "chip" and worth.lacking(lock:has("chip").icons, others) or {}
    local supplied = #lacking - #worth.lacking(lacking, { item })
    if supplied > 0 then
      local opener = list.best(survivor.cell:contents "survivor", function(other)
        return -#lock:missing(other)
      end)[1]
      if opener == survivor and plan.can_open(lock) and plan.wants(lock) then
        return total + 8 * supplied
      end
    end
  end
  return total
end)

to("spare-weapon", function(survivor, about)
  local own, spare = definition(survivor.weapon), definition(about.weapon)
  return own.range == spare.range and spare.dice - own.dice - 0.5
end)

to("keep-find", function(item, about)
  return need(item, about.who)
end)

to("deal-find", function(item)
  return item:is "weapon" and item.dice or 1
end)

to("receiver", function(survivor, about)
  return need(about.item, survivor) + math.min(survivor:free_slots(), 1)
end)

to("discard stow", function(item, about)
  return -need(item, about.who)
end)

to("trade", function(thing, about)
  local taker = thing.at == about.who and about.other or about.who
  return thing:is "item" and need(thing, taker) - need(thing, thing.at) - (taker:free_slots() <= 0 and 1.5 or 0)
end)

to("share", function(amount, about)
  return -math.abs(about.who.ap - about.other.ap - 2 * amount)
end)

to("crack", function(colours)
  return #colours + (list.has(plan.code().rest, colours[1]) and 0.5 or 0)
end)

to("another-chip", function(chip)
  return plan.code().next == chip and 1
end)

local SKILLS = { "handgun-expert", "knife-expert", "tech-wizard", "searcher", "deadeye", "virus-resistance" }

to("free-skill", function(skill, about)
  local awaited = list.find(about.who:learnable(), function(other)
    return list.has(SKILLS, other)
  end)
  return list.has(SKILLS, skill) and 9 - 0.1 * list.index(SKILLS, skill) or not awaited and 5
end)

-- Rerolls

---Whether a roll is much worse than most, by its purpose.
---@type table<string, fun(faces: any[]): boolean?>
local IS_BAD = {
  terror = function(faces)
    return faces[1] == "fire" or faces[1] == "creature" and #all "creature" == 0
  end,
  spawn = function(faces)
    local tile = rooms.tile_at(faces[2], faces[1])
    return tile and #tile:all "survivor" > 0
  end,
  ["fire-direction"] = function(faces)
    local tile = all("fire-token")[1].at:beyond(rooms.SIDES[faces[1]])
    return tile and #tile:all "survivor" > 0
  end,
}

to("reroll", function(_, about)
  local is_bad = IS_BAD[about.event.purpose]
  return is_bad and is_bad(about.event.faces) and 1 or -1
end)

to("flare", function(dice)
  return #dice
end)

for _, card in ipairs { "house-map", "fire-alarm", "flare-gun" } do
  extend.hook(card .. "/after-roll") { hint = ask.hint "reroll" }
end

-- Attacking

to("failure", ranked { aim = 2, retreat = 3, knockback = 1 })

to("hit-target", function(monster)
  return monster:is "nemesis" and 3.5 or worth.menace(monster.cell) - (monster.floored and 0.5 or 0)
end)

-- A kill is for good, so the knockback clears the way to it.
to("attack-order", ranked { knockback = 1 })

-- Odd markers go where the bot strikes last.
to("odd-marker", function(at, about)
  return ranked { blue = -2, red = -1 }(about.nemesis.zones[at].colour)
end)

-- A nemesis is slowed first, to save the corners.
to("hit-location", function(at, about)
  local colour = about.target.zones[at].colour
  return (colour == "blue" and about.target:is "nemesis" and 3 or colour == "red" and 2 or 0)
    - 0.1 * about.target.left[at]
end)

-- What is pushed away comes back, and is out of reach meanwhile. It is only done to clear the room, or to kill.
to("knockback", function(monster, about)
  if monster:is "nemesis" then
    local pressing = showdown.markers_in(1) < 6
      and list.find(monster.cell:contents "survivor", function(survivor)
        return survivor.ap > 0
      end)
    return not pressing and monster.cell ~= game.lab and 0.7
  end
  local fire = list.find(adjacent(monster), monster.cell.burning)
  local weapon = about.attack.weapon
  local kills = monster.floored or fire or weapon and weapon:is "baseball-bat"
  return monster:is "walker" and (monster.floored and 2 or kills and 1 or 0.5)
end)

to("push", function(room, about)
  if about.target:is "nemesis" then
    return select(2, nearest(room, showdown.standing_corners())) or 0
  end
  return room.tile:heat() - #room:contents "survivor"
end)

---What a survivor gains by a free step into another room.
---@param survivor survivor
---@param room cell
---@return number
local function refuge(survivor, room)
  local here = survivor.cell
  if #all "nemesis" > 0 then
    return plan.vantage(survivor, room) - plan.vantage(survivor, here) - value.hazard(survivor, room)
  end
  local company = #room:contents "survivor" - #here:contents "survivor" + 1
  local respite = (#here:contents "monster" - #room:contents "monster") / survivor.energy
  return 0.5 * plan.progress(survivor, room) + company + respite - value.hazard(survivor, room)
end

to("retreat", function(survivor)
  return select(
    2,
    list.best(adjacent(survivor), function(room)
      return refuge(survivor, room)
    end)
  )
end)

to("flight", function(room, about)
  return refuge(about.who, room)
end)

-- Being attacked

to("defense", ranked { heavy = 5, entrap = 4, bite = 3, damage = 2, reinforcement = 1 })

-- If everyone can flee, the other dice find nobody.
to("face-order", function(face, about)
  local all_flee = list.count(about.faces, "fear") >= #about.attack.room:contents "survivor"
  return face ~= "fear" and 0 or all_flee and 1 or -1
end)

to("lose-marker", ranked { 3, 2, 1 })

to("damage heavy", function(survivor, about)
  return -worth.harm(survivor, about.question == "heavy" and 2 or 1)
end)

to("bite", function(survivor)
  local exposed = not survivor:has "virus-resistance"
  return exposed
      and -#survivor:contents "virus-token" * (survivor == game.keeper and 9 or 3) + 0.1 * survivor:free_slots()
    or 1
end)

to("entrap robbed", function(survivor)
  return -list.sum(survivor:contents "item", function(item)
    return value.worth(item, survivor)
  end)
end)

to("fear", function(survivor)
  return -survivor.energy
end)

-- Placing monsters

to("spawn-room horde-nearby monster-route nemesis-route", function(room)
  return room.tile:heat() - worth.menace(room) + 0.1 * #room:contents "survivor"
end)

to("reinforcement alerted-horde", function(room)
  return -#room:contents "monster" - 2 * #room:contents "spawn-token"
end)

to("team-order", function(room)
  return #room:contents "monster" + 0.1 * plan.steps(room, plan.goal())
end)

value "preference" {
  doc = [[How much a bot wants an answer; `nil` has it look ahead. The subject is the option, and the context is the
    asking rule's `about`: the `question`'s name and whatever else bears on it.]],
  base = function(option, about)
    local answer = ANSWERS[about.question]
    return answer and answer(option, about)
  end,
}
