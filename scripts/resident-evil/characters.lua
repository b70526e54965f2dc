-- Characters and their profiles. What happens to their health is in health.lua.
local characters = {}

kind "character" {
  is = "figure",
  unique = true,
  fields = {
    evade = { "integer", doc = "Blue dice in an evade roll." },
    slots = { "integer", doc = "The inventory limit." },
    actions = { "integer", default = 0, doc = "Left in this turn." },
    starts_with = { "id:item[]", default = {}, doc = "The starting items on the profile, if it lists any." },
    escaped = false,
  },
  defaults = { size = 1, icon = "person" },
  methods = {
    ---Whether the character is on the board and conscious. Enemies ignore all others.
    ---@param self character
    ---@return boolean
    standing = function(self)
      return self.health > 0 and self.cell ~= nil
    end,
  },
}

value "evade" { doc = "How many dice a character rolls to evade.", min = 0 }

---Those who are standing, of some characters or else of the party.
---@param among? character[]
---@return character[]
function characters.standing(among)
  return list.filter(among or party(), function(character)
    return character:standing()
  end)
end

return characters
