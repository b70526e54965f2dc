-- This title's side of the rules for actions.

rule "reach-needs-sight" {
  modify "within_reach" {
    when = function(_, character, other)
      return other.cell and not sees(character, other)
    end,
    set = false,
  },
}
