-- This title's side of the rules for set-up.

extend.kind "scenario" {
  fields = {
    priority_items = { "id:item[]", default = {}, doc = "Cards of the item decks that lie in the bottom half." },
  },
}

check "priority-items" {
  fatal = true,
  run = function(report)
    for _, id in ipairs(game.scenario.priority_items) do
      if not (find("deck-a"):has(id) or find("deck-b"):has(id)) then
        report("priority_items", "the priority item `{}` is in neither item deck; add it under [piles]", id)
      end
    end
  end,
}

rule "priority-items" {
  -- Of an odd number of other cards, the top half takes the spare one.
  after "shuffle_items" {
    name = "Into the bottom half",
    run = function(_, e)
      local buried = list.filter(e.deck:contents(), function(card)
        return list.has(game.scenario.priority_items, card.def)
      end)
      for _, card in ipairs(buried) do
        place(card, e.deck, "bottom")
      end
      if #buried > 0 then
        e.deck:shuffle((#e.deck - #buried + 1) // 2 + 1, #e.deck)
      end
    end,
  },
}
