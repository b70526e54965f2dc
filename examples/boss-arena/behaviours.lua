-- The behaviour deck: all that the Bull does.

kind "behaviour" {
  anonymous = true,
  fields = { act = { "function", doc = "What the boss does: `card:act(boss)`." } },
  defaults = { deck = "behaviours" },
}

-- Templates are drawn facing north, with an `@` for each of the Bull's squares.
local CONE = [[
XXXXXX
.XXXX.
..XX..
..@@..
..@@..
]]
local HORNS = "XX/@@/@@"
local HOOVES = ".@@./.@@./XXXX"

---Turns the Bull to the nearest hero. It hunts by ear, so a pillar hides nobody.
---@param bull boss
---@return hero
local function face_prey(bull)
  local prey = choose("team", "Whom does the Bull go for?", (nearest(bull, party())))
  ---@cast prey hero
  rotate(bull, prey)
  return prey
end

---Walks the Bull up to the nearest hero, as far as its speed pays for, and leaves it facing that hero.
---@param bull boss
local function advance(bull)
  local prey = face_prey(bull)
  if touches(bull, prey) then
    return
  end
  local affordable = costs_from(bull, { mover = bull, limit = bull.speed })
  local route = list.filter(path(bull, prey, { mover = bull }) or {}, function(cell)
    return affordable[cell] ~= nil
  end)
  walk(bull, route)
  rotate(bull, prey)
end

---Everything of a sort that a template covers, as the Bull now faces.
---@param shape string
---@param bull boss
---@param sort string
---@return any[]
local function under(shape, bull, sort)
  return all(sort, template_at(shape, bull))
end

---Hurts a hero, who is then thrown away from the Bull.
---@param bull boss
---@param hero hero
---@param amount integer
---@param steps integer
local function toss(bull, hero, amount, steps)
  emit.damage { target = hero, amount = amount, by = bull }
  displace(hero, { away_from = bull, steps = steps })
end

behaviour "breath" {
  name = "Furnace Breath",
  text = "It faces the nearest hero: 2 damage to each that it sees in a cone 3 long.",
  act = function(_, bull)
    face_prey(bull)
    for _, hero in ipairs(under(CONE, bull, "hero")) do
      if sees(bull, hero, all "pillar") then
        emit.damage { target = hero, amount = 2, by = bull }
      end
    end
  end,
}

behaviour "charge" {
  name = "Charge",
  text = "It faces the nearest hero and runs 4: 3 damage and a toss of 2 to each ahead. A pillar deals it 3.",
  act = function(_, bull)
    face_prey(bull)
    displace(bull, { along = bull.facing, steps = 4, how = "charge" })
    for _, hero in ipairs(under(HORNS, bull, "hero")) do
      toss(bull, hero, 3, 2)
    end
    if #under(HORNS, bull, "pillar") > 0 then
      say("The Bull rams a pillar.")
      emit.damage { target = bull, amount = 3 }
    end
  end,
}

behaviour "stamp" {
  name = "Stamp",
  text = "It walks 2 towards the nearest hero: 1 damage and a toss of 1 to each beside it.",
  act = function(_, bull)
    advance(bull)
    for _, hero in ipairs(party()) do
      if touches(bull, hero) then
        toss(bull, hero, 1, 1)
      end
    end
  end,
}

behaviour "kick" {
  name = "Kick",
  text = "2 damage and a toss of 2 to each hero just behind it. Then it walks 2 towards the nearest.",
  act = function(_, bull)
    for _, hero in ipairs(under(HOOVES, bull, "hero")) do
      toss(bull, hero, 2, 2)
    end
    advance(bull)
  end,
}
