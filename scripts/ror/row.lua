-- Changing the action row while it runs.
local row = {}

---Whether someone's card has yet to be resolved this round.
---@param entry entity
---@return boolean
function row.is_waiting(entry)
  return during "turn" and list.has(queue "turn", entry)
end

---@param entry entity
function row.append(entry)
  game.row = list.join(game.row, { entry })
  if during "turn" then
    set_queue("turn", list.join(queue "turn", { entry }))
  end
end

---@param entry entity
function row.remove(entry)
  game.row = list.without(game.row, entry)
  if during "turn" then
    set_queue("turn", list.without(queue "turn", entry))
  end
end

---Moves a waiting card up, to be resolved next.
---@param entry entity
function row.hurry(entry)
  local waiting = list.join({ entry }, list.without(queue "turn", entry))
  game.row = list.join(list.slice(game.row, 1, #game.row - #waiting), waiting)
  set_queue("turn", waiting)
end

---The survivors in the row, from the left.
---@return survivor[]
function row.survivors()
  return list.filter(game.row, function(entry)
    return entry:is "survivor"
  end)
end

return row
