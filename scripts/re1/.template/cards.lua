-- A card joins the encounter deck of every scenario. `rulekeeper doc encounter_card` lists what it may have.

encounter_card "the-butler" {
  name = "The Butler",
  text = "A Zombie appears, and this character gains 1 kerosene.",
  symbols = { "clue", "item" },
  entries = {
    { spawn = "zombie" },
    {
      run = function(_, character)
        character:gain_kerosene(1)
      end,
    },
  },
}
