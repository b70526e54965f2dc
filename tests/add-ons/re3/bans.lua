require "bans/bans" "explode barricade unlock scenario_over discard"
