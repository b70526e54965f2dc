-- What this title adds to the panels beside the board.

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
      local cell, following = { short_name(id), icon = "lock", ink = "grey" }, scenarios[place + 1]
      if place <= #game.completed then
        cell.icon, cell.ink = "tick", "green"
      elseif place == #game.completed + 1 then
        cell.icon, cell.ink, cell.marked = "pin", "yellow", true
      end
      cell.joins = following and { short_name(following) }
      route[place] = cell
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
