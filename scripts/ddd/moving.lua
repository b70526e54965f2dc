-- Moving from room to room.

event "enter" {
  doc = "A figure has come into a room, by any means.",
  fields = { who = "figure", room = "cell", how = "string" },
}

-- The rules tell of each move themselves, so that a horde takes one line of the log.
extend.event "move" {
  resolve = function(e)
    if not e.who.in_play then
      e.cancelled = true
      return
    end
    place(e.who, e.to)
  end,
}

rule "entering" {
  after "move" {
    run = function(_, e)
      emit.enter { who = e.who, room = e.to, how = e.how }
    end,
  },
}

value "stride" { doc = "How many rooms one move action covers: 1 or 2.", base = 1 }

---@param room cell
---@return boolean, string, cell
local function is_clear(room)
  return not room:has "monster", "there are monsters in the {}, and only a retreat leads away from them", room
end

---@param survivor survivor
---@param first cell
---@return cell[]
local function second_steps(survivor, first)
  return value.stride(survivor) > 1 and is_clear(first) and list.without(adjacent(first), survivor.cell) or {}
end

action "move" {
  label = function(_, first, second)
    return second and text("Move through the {} to the {}", first, second) or text("Move to the {}", first)
  end,
  args = { pick("cell", adjacent, touches), pick("cell?", second_steps) },
  when = function(survivor)
    return is_clear(survivor.cell)
  end,
  can = function(survivor, first, second)
    local allowed, why = can.move { who = survivor, from = survivor.cell, to = first }
    if not (allowed and second) then
      return allowed, why
    end
    return can.move { who = survivor, from = first, to = second }
  end,
  run = function(survivor, first, second)
    survivor:step(first)
    if second and survivor.cell == first and second.in_play and is_clear(first) then
      survivor:step(second)
    end
  end,
}
