card "knave" { deck = "deck" }
card "deuce" { deck = "deck", copies = 2 }

extend.beast "crow" { health = 1 }
override.charm "bell" { name = "Cracked bell" }
remove.charm "late"
remove.hook "chime/zig"
