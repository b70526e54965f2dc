-- This title's side of the rules for actions.

-- A card may be dropped in any phase of its holder's turn.
extend.value "may_discard" { base = true }
