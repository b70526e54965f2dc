-- A quiet stage: a case stacks the monster cards that it wants, and asks for an ally drone with `--option ally`.

option "ally" {}

location "ground" { name = "Ground", completed = true }

rule "arena" {
  modify "has_ally" {
    set = false,
    when = function()
      return not game.ally
    end,
  },
  after "end of set-up" {
    run = function()
      for _, id in ipairs { "small-deck", "medium-deck", "large-deck", "spawn-deck" } do
        for _, card in ipairs(find(id):contents()) do
          destroy(card)
        end
      end
    end,
  },
}

tactic "trample" {
  name = "Trample",
  speed = "fast",
  lines = { { move = 1 } },
  if_it_cannot = { { damage = 1, area = "location" } },
}
