item "brass-key" { name = "Brass Key", stand_in = true }
