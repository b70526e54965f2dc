require "bans/bans" "ride defend"
