-- This game has no template of its own, so this card brings its own deck.
-- `rulekeeper doc` lists the kinds, events and values that the game declares.

pile "omen-deck" { name = "omen deck", face_down = true }

kind "omen" {
  doc = "The players may draw one at any time. It stays in play.",
  anonymous = true,
  defaults = { deck = "omen-deck" },
}

omen "clear-skies" { name = "Clear Skies", text = "Nothing goes wrong yet." }

rule "omens" {
  after "draw" {
    card = "omen",
    run = function(_, e)
      say("The omen is {}. {}", e.card, e.card.text)
    end,
  },
}

action "omen" {
  label = "Draw an omen",
  anytime = true,
  shared = true,
  when = function()
    return #find "omen-deck" > 0
  end,
  run = function()
    find("omen-deck"):draw(game)
  end,
}
