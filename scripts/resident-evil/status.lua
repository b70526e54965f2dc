-- The lines under the map. Tabs part columns.

---@param item item
---@return string
local function caption(item)
  return item:caption()
end

---@return string[]
local function status()
  local lines = list.map(party(), function(character)
    local track = ("#"):rep(character.health) .. ("-"):rep(5 - character.health)
    local items = list.map(character:contents "item", caption)
    local marker = character == active() and ">" or " "
    local where = character.cell or "-"
    return text("{} {}\t{}\t{} {}\t{}", marker, character, where, track, character:condition(), items)
  end)
  local lasting = all "tension"
  local deck = text("  Tension deck: {} cards", #find "tension-deck")
  lines[#lines + 1] = #lasting > 0 and text("{}. In force: {}", deck, lasting) or deck
  return lines
end

return status
