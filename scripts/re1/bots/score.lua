-- What this title adds to the family's `score`. Laying a card must be the same gain whatever is on it.
local errands = require "resident-evil/bots/errands"
local worth = require "resident-evil/bots/worth"

---Whether a piece will be one of the family's tasks once its card is laid. The brief lists these, but not their cards.
---@param piece token|enemy
---@return boolean
local function is_task(piece)
  if piece:is "item_token" then
    return errands.may_hide_key(piece --[[@as item_token]])
  end
  return piece:is "objective" or piece:is "puzzle" or list.has(game.scenario.clear, piece.def)
end

---@return integer
local function cards_to_lay()
  return #list.unique(list.map(all "tile", function(tile)
    return tile.hidden and tile.card or nil
  end))
end

extend.rule "mansion-errands" {
  modify "score" {
    name = "What is yet to be found",
    add = function()
      local tasks = list.count(find("unlaid"):contents(), is_task) + #all "puzzle"
      return -worth.TASK * (#party() * tasks + cards_to_lay())
    end,
  },
}
