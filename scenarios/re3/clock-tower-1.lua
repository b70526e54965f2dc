-- The bell. The goal's `fetch` sees to it that the Silver Gear is found too.

objective "bell" {
  name = "Bell",
  text = "It rings out over the city.",
  task = "ring the bell",
  needs = "gold-gear",
  stand_in = true,
}
