-- Special rule: calling the dogs.

objective "whistling-post" {
  name = "Terrace rail",
  icon = "dog",
  text = "Two dogs bound up, and a collar comes off in the scuffle.",
  task = "blow the Dog Whistle",
  needs = "dog-whistle",
  stand_in = true,
  run = function(_, character)
    emit.spawn { enemy = "cerberus", count = 2, near = character }
    emit.gain { who = character, item = create "helmet-key" }
  end,
  modify "obtainable" {
    when = function(_, _, id)
      return id == "helmet-key"
    end,
    set = true,
  },
}
