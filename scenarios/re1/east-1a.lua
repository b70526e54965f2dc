-- Special rule: the generator.
local verbs = require "re1/cards/verbs"

objective "generator" {
  name = "Generator",
  icon = "lightning",
  text = "Its roar carries through the house: draw an encounter card.",
  task = "start the generator",
  stand_in = true,
  run = verbs.encounter,
}
