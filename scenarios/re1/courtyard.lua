-- Special rule: the dogs.

rule "loose-dogs" {
  after "tension_card" {
    name = "A howl answers",
    when = function(_, e)
      return list.has(e.card.marks, "fang") and can.spawn { enemy = "cerberus", near = e.who }
    end,
    run = function(_, e)
      say "A howl answers from the hedges."
      emit.spawn { enemy = "cerberus", near = e.who }
    end,
  },
}
