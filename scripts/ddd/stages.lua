-- The order of hooks on one event, from first to last. A hook that names no stage has the priority 0.

hook_stage "before-replacements" {
  priority = 1000,
  doc = "Ends an event that has nothing left to do, so that no card is spent on it.",
}
hook_stage "finding-the-lab" { priority = 20, doc = "On entering a room, what the laboratory does." }
hook_stage "spawning-on-entry" { priority = 10, doc = "On entering a room, the monsters that appear." }
