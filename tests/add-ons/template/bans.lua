require "bans/bans" "move kill draw"
