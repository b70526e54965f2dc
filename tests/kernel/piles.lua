-- For chance.test and packs.test.

pile "deck" { name = "deck", face_down = true, discards = "discards" }
pile "discards" { name = "discards" }
pile "tableau" { live = true }

card "ace" { name = "Ace" }
card "king" { name = "King" }
card "queen" { name = "Queen" }
card "jack" { name = "Jack" }
card "joker" { name = "Joker", deck = "deck" }

charm "loaded" {
  before "roll" {
    run = function(_, e)
      e.dice = list.join(e.dice, { "coin" })
    end,
  },
}
charm "second-chance" {
  after "roll" {
    run = function(_, e)
      reroll(e, { 2 })
    end,
  },
}
