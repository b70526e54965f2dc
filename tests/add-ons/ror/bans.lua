require "bans/bans" "move travel attack hit heal gain_armor gain_gold turn_up reset gain"
