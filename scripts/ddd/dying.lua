-- A death happens once. Its `before` hooks run while the victim is still in play, and may set off damage that comes
-- back to the victim, perhaps by way of other deaths. So each death lists, as `amid`, those that it interrupts.
local dying = {}

---The figures whose death is under way, innermost last. One that a hook has cancelled does not count.
---@param name string the event of such a death
---@return any[]? victims nothing, if there is none
function dying.victims(name)
  local e = current(name)
  if not e then
    return nil
  end
  return e.cancelled and e.amid or list.join(e.amid, { e.target })
end

---Whether a figure's death is under way.
---@param name string the event of such a death
---@param figure entity
---@return boolean
function dying.includes(name, figure)
  return list.has(dying.victims(name) or {}, figure)
end

---The declaration of the field `amid`.
---@param sort string
---@return table
function dying.field(sort)
  return { sort .. "[]", default = {}, doc = "Those to whom this was already happening when it began." }
end

return dying
