local probes = require "bans/probes"

probes.lessen("damage", "amount")
probes.count "damage"
probes.count "kill"
