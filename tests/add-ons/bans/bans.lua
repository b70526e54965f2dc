-- `apply("ban-move", game, { only = { to = b1 } })` forbids every `move` to b1.

kind "ban" {
  is = "effect",
  fields = { only = { "table", default = {}, doc = "The fields that an event must have to be forbidden." } },
}

---@param self ban
---@param e table
---@return boolean
local function matches(self, e)
  for field, wanted in pairs(self.only) do
    if e[field] ~= wanted then
      return false
    end
  end
  return true
end

---Declares the ban `ban-EVENT` for each of some events.
---@param events string their names, parted by spaces
return function(events)
  for name in events:gmatch "%S+" do
    ban("ban-" .. name) { forbid(name) { reason = "it is banned", when = matches } }
  end
end
