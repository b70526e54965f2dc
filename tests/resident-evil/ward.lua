-- No enemy in the box is known to be weak to fire.
enemy "ivy" { like = "zombie", name = "Ivy", hit_points = 20, weak_to_fire = 2, stand_in = true }
enemy "dummy" { like = "zombie", name = "Dummy", hit_points = 20, movement = 0, stand_in = true }

effect "two-levers" { name = "Two levers", modify "can_be_won" { set = false }, stand_in = true }
