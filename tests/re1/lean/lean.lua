effect "lean-times" {
  modify "rest" { add = -9 },
  modify "encounter_cards" { add = -9 },
  modify "kerosene_limit" { add = -9 },
}
