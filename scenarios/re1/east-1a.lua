-- Special rule: the generator.

objective "generator" {
  name = "Generator",
  icon = "lightning",
  text = "Its roar carries through the house: draw an encounter card.",
  task = "start the generator",
  stand_in = true,
  run = function(_, character)
    character:draw_encounters(1)
  end,
}
