-- The order of hooks on one event, from first to last. A hook that names no stage has the priority 0.

hook_stage "before-replacements" {
  priority = 1000,
  doc = "Ends an event that has nothing left to do, so that no card is spent on it.",
}
hook_stage "ahead-of-cards" { priority = 10, doc = "Laying out, announcing, and endings that no card may forestall." }
hook_stage "sharing-gear" { priority = 5, doc = "At set-up, the gear that the party shares out." }
hook_stage "adding-gear" { priority = 4, doc = "At set-up, a mode's extra gear." }
hook_stage "just-ahead" { priority = 1, doc = "Before the usual hooks." }
hook_stage "just-behind" { priority = -1, doc = "After the usual hooks." }
hook_stage "last-hopes" { priority = -2, doc = "After a fall, giving up on those whom nothing can save." }
hook_stage "hiding-tiles" { priority = -5, doc = "Before set-up, taking up what has yet to be explored." }
hook_stage "judging-goals" { priority = -10, doc = "Whether the scenario is won, once all else has happened." }
