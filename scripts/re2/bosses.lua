-- This title's bosses.

boss "g-mutant" { name = "G-Mutant", symbol = "G", movement = 1, hit_points = 25 }
boss "birkin" { name = "Birkin Stage Three", symbol = "B", movement = 1, hit_points = 20 }
