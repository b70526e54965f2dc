-- A card joins the Common deck. `rulekeeper doc item` lists what it may have.

common "cargo-net" {
  name = "Cargo Net",
  text = "You may hold 2 more items.",
  category = "utility",
  modify "slots" { of = "holder", add = 2 },
}
