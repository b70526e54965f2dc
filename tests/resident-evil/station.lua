item "brass-key" { name = "Brass Key", stand_in = true }

pile "hulk-deck" { face_down = true, discards = "hulk-discards" }
pile "hulk-discards" {}

boss "hulk" { name = "Hulk", movement = 1, hit_points = 25, behaviours = "hulk-deck", stand_in = true }
