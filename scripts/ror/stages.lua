-- The order of hooks on one event, from first to last. A hook that names no stage has the priority 0.

hook_stage "before-replacements" {
  priority = 1000,
  doc = "Ends an event that has nothing left to do, so that no card is spent on it.",
}
hook_stage "just-ahead" { priority = 1, doc = "Before the usual hooks." }
hook_stage "just-behind" { priority = -1, doc = "After the usual hooks." }
hook_stage "wounds-fading" { priority = -8, doc = "Monsters lose their damage." }
hook_stage "winding-down" { priority = -9, doc = "Unspent icons lapse, and a storm that is due breaks." }
