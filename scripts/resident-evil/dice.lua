-- The books name the kinds of face, but not how many of each a die has.
-- `low`, `middle` and `top` are evades; `hit` and `strong` are the two kinds of hit.
die "blue" { faces = { "low", "middle", "top", "hit", "strong", "miss" }, stand_in = true }
die "red" { faces = { "hit", "hit", "strong", "strong", "miss", "miss" }, stand_in = true }
