-- Special rule: the one who needs the Serum.
local reserve = require "re1/reserve"

objective "poisoned-comrade" {
  name = "Poisoned comrade",
  icon = "person",
  text = "The Serum works.",
  task = "give the Serum",
  needs = "serum",
  stand_in = true,
  run = reserve.find_survivor,
}
