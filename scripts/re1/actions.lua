-- This title's side of the rules for actions.

-- The unconscious are traded with instead.
remove.action "search-fallen"

value "use_cost" { doc = "The actions that a character spends to use the item given as the context.", base = 1 }

extend.action "use" {
  cost = function(character, item)
    return value.use_cost(character, item)
  end,
}

rule "handling-items" {
  modify "reaches_round_corners" { set = true },
  modify "mixes_herbs" { set = true },

  modify "trades_with" {
    set = function(_, other)
      return other.cell ~= nil
    end,
  },

  forbid "use_item" {
    reason = "only ammunition and recovery items are used this way",
    when = function(_, e)
      return not e.item:is "ammunition" and not e.item:is "recovery"
    end,
  },
}
