-- This title's side of the rules for narrative events. The cards are in cards/narrative.lua.

extend.kind "narrative" {
  fields = { recycles = { "boolean", default = false, doc = "Once resolved, it is shuffled back into the deck." } },
}

extend.value "narrator" {
  base = function(character)
    return active() or character
  end,
}

rule "recycled-events" {
  after "narrate" {
    when = function(_, e)
      return e.card and e.card.recycles
    end,
    run = function(_, e)
      local deck = find "narrative-deck"
      create(e.card.def, deck)
      deck:shuffle()
    end,
  },
}

check "narrative-token" {
  fatal = true,
  run = function(report)
    for _, token in ipairs(all "story") do
      if not token.tells then
        report(token.def, "the narrative token at {} draws no card; name the brief's event with `tells`", token.cell.id)
      end
    end
  end,
}
