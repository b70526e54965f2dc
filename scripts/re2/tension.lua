-- This title's tension cards: 30 green, 15 amber and 12 red. How many there are of each card is a guess.
-- The amber and the red ones are in the folder `tension`.

extend.tension "all-clear" { supply = 30 }

extend.kind "tension" { fields = { poison = { "boolean", default = false, doc = "It bears the poison symbol." } } }

rule "poison-symbol" {
  after "tension_card" {
    when = function(_, e)
      return e.card.poison
    end,
    run = function()
      emit.poison_strikes {}
    end,
  },
}
