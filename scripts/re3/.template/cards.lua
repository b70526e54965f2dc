-- A card joins the tension deck of every scenario. `rulekeeper doc tension` lists what it may have.

tension "smouldering-wreck" {
  name = "Smouldering Wreck",
  colour = "amber",
  text = "A fire breaks out in this character's square. Band 3: the danger level rises by 1.",
  marks = { "hand" },
  run = function(_, character)
    emit.ignite { at = character.cell }
  end,
  escalates = {
    [3] = function()
      emit.danger { amount = 1 }
    end,
  },
}
