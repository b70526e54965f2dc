-- This title's side of the rules for actions.

-- The unconscious are traded with instead.
remove.action "search-fallen"

value "use_cost" {
  doc = "The actions that a character spends to use the item given as the context.",
  base = 1,
  min = 0,
}

extend.action "use" {
  cost = function(character, item)
    return value.use_cost(character, item)
  end,
}

extend.value "reaches_round_corners" { base = true }
extend.value "mixes_herbs" { base = true }

extend.value "trades_with" {
  base = function(other)
    return other.cell ~= nil
  end,
}

rule "handling-items" {
  forbid "use_item" {
    reason = "only ammunition and recovery items are used this way",
    when = function(_, e)
      return not e.item:is "ammunition" and not e.item:is "recovery"
    end,
  },
}
