-- `rulekeeper new pack --for` this game starts from the files of this folder.

treasure "boots" {
  name = "Boots",
  text = "Walk 1 step further.",
  modify "movement" { of = "holder", add = 1 },
}
