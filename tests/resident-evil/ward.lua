-- What the cases on this map need.

enemy "dummy" { like = "zombie", name = "Dummy", hit_points = 20, movement = 0, stand_in = true }

effect "two-levers" { name = "Two levers", modify "can_be_won" { set = false }, stand_in = true }
