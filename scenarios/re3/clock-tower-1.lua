-- Special rule: the bell. One character fits the gears, but the other may be anyone's.

objective "bell" {
  name = "Bell",
  icon = "clock",
  text = "It rings out over the city.",
  task = "ring the bell",
  needs = "gold-gear",
  stand_in = true,
  forbid "action:operate" {
    reason = "nobody holds the Silver Gear",
    when = function()
      return #all("silver-gear", party()) == 0
    end,
  },
}
