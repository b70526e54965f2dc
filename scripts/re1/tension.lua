-- This title's side of the rules for the tension deck and the danger level. The cards are in cards/tension.lua.

-- The dial's length and its tiers are guesses.
extend.value "danger_limit" { base = 22 }
extend.value "danger_bands" { base = { 7, 16 } }
extend.value "band_word" { base = "tier" }
extend.value "bands_stack" { base = true }

extend.value "ribbons" {
  base = function()
    return #party() <= 3 and 1 or 2
  end,
}

rule "mansion-tension" {
  modify "reshuffles" {
    name = "The first scenario",
    when = function()
      return game.campaign and game.attempts == 1
    end,
    set = true,
  },

  instead "unresolvable" {
    name = "No third draw",
    replacement = true,
    run = function()
      say "It cannot be resolved either."
    end,
  },
}
