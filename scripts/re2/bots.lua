-- Hints for the greedy bot, for this title's own actions.

extend.action "search-fallen" {
  hint = function(_, fallen)
    return (fallen:has "scenario_item" or fallen:has "first-aid-spray") ~= nil and 5
  end,
}
