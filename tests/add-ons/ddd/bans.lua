require "bans/bans" "move attack unlock heal boost learn gain discard crack damage pay spawn hit advance"
