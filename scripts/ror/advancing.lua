-- How monsters move: along the arrows, or by a leap.
local answers = require "bots/answers"
local survivors = require "survivors"

---One step along the arrows. Returns whether it was taken.
---@param monster monster
---@return boolean
local function follow_arrow(monster)
  local arrows = adjacent(monster, { links = "only" })
  -- An arrow to a full location may be chosen, and raises the weather.
  local allowed = list.filter(arrows, function(cell)
    return not fits(monster, cell) or can.move { who = monster, from = monster.cell, to = cell }
  end)
  if #arrows > 0 and #allowed == 0 then
    return false
  end
  local to = choose("team", text("Which arrow does {} follow?", monster), allowed, {
    verb = "arrow",
    hint = answers.arrow(monster),
  })
  if to and fits(monster, to) then
    return move(monster, to)
  end
  emit.weather { reason = to and text("{} finds {} full", monster, to) or text("{} has no arrow to follow", monster) }
  return false
end

event "advance" {
  doc = "A monster or the boss moves. Afterwards, `moved` says whether it got anywhere.",
  fields = { who = "foe", steps = "integer", moved = false },
  resolve = function(e)
    if not e.who.in_play then
      e.cancelled = true
      return
    end
    local from = e.who.at
    for _ = 1, e.steps do
      local goes_on = follow_arrow(e.who)
      e.moved = e.moved or e.who.at ~= from
      if not (goes_on and e.who.in_play) then
        return
      end
    end
  end,
}

event "leap" {
  doc = "A monster goes straight to the nearest survivor within `steps`. Afterwards, `moved` says whether it did.",
  fields = { who = "foe", steps = "integer", moved = false },
  can = function(e)
    return e.who.in_play and e.who:is "monster", "only a monster on the stage can leap"
  end,
  resolve = function(e)
    local monster, from = e.who, e.who.at
    local places = list.unique(list.map(survivors.within(monster, e.steps), function(survivor)
      return survivor.cell
    end))
    local to = choose("team", text("Where does {} leap?", monster), (nearest(monster, places)), {
      verb = "to",
      hint = answers.arrow(monster),
    })
    if not to or to == from then
      return
    elseif fits(monster, to) then
      move(monster, to, "leap")
    else
      emit.weather { reason = text("{} finds {} full", monster, to) }
    end
    e.moved = monster.at ~= from
  end,
}
