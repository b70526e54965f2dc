effect "lean-times" {
  modify "attack_dice" { add = -9 },
  modify "attack_cost" { add = -9 },
  modify "slots" { add = -9 },
  modify "camera_dice" { add = -9 },
  modify "entry_damage" { add = -9 },
  modify "action_points" { add = -9 },
  modify "movement" { add = -9 },
  modify "attack" { add = -9 },
}
