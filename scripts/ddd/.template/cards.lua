-- A card joins the equipment deck. `rulekeeper doc item` lists what it may have.

item "tool-belt" {
  name = "Tool Belt",
  text = "You have 2 more inventory slots.",
  icons = { "green", "blue" },
  stand_in = false,
  modify "slots" { of = "holder", add = 2 },
}
