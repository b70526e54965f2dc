require "bans/bans" "special_attack heal door"
