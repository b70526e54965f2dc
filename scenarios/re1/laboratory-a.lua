-- Special rule: the terminals.
local verbs = require "re1/cards/verbs"

objective "lab-terminal" {
  name = "Terminal",
  icon = "chip",
  text = "One lock lets go, and so does the door of a specimen cell.",
  task = "load the Data Disk",
  needs = "data-disk",
  stand_in = true,
  run = verbs.spawn "crimson-head",
}
