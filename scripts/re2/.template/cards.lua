-- A card joins the tension deck of every scenario. `rulekeeper doc tension` lists what it may have.

tension "scent-of-blood" {
  name = "Scent of Blood",
  colour = "amber",
  text = "Enemies move 1 square further in the next turn.",
  lasts = "next turn",
  modify "movement" { of = "enemy", add = 1 },
}
