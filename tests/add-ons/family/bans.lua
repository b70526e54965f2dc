require "bans/bans" "move attack draw gain discard escape enemy_attack heal"

effect "chore" { modify "other_work" { set = { "sweep up" } } }
