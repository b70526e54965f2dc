-- This title's side of the rules for actions.

override.value "may_discard" { doc = "A card may be dropped in any phase of its holder's turn.", base = true }
