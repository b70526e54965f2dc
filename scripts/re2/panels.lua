-- What this title adds to the panels beside the board.

local WON = { icon = "tick", ink = "green" }
local PRESENT = { icon = "pin", ink = "yellow" }
local LOCKED = { icon = "lock", ink = "grey" }

---`re2/1a` as `1A`.
---@param id string
---@return string
local function short_name(id)
  return id:match("[^/]*$"):upper()
end

panel "campaign-panel" {
  name = "Campaign",
  replaces_status = true,
  rows = function()
    if not game.playing then
      return {}
    end
    local scenarios, route = game.campaign.scenarios, {}
    for place, id in ipairs(scenarios) do
      local following, is_present = scenarios[place + 1], place == #game.completed + 1
      local look = is_present and PRESENT or place <= #game.completed and WON or LOCKED
      route[place] = {
        short_name(id),
        icon = look.icon,
        ink = look.ink,
        marked = is_present,
        joins = following and short_name(following),
      }
    end
    return {
      route,
      {
        { "Won", value = #game.completed, max = #scenarios, icon = "trophy" },
        { "Continues", value = game.continues, icon = "cycle" },
      },
    }
  end,
}
