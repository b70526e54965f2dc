-- Special rule: the Chief's gun cabinet, and its alarm.

pile "cabinet-shelf" { name = "gun cabinet" }

item_token "gun-cabinet" {
  name = "Gun cabinet",
  symbol = "g",
  icon = "rifle",
  draws = "cabinet-shelf",
  stand_in = true,
}

rule "cabinet-alarm" {
  after "action:search" {
    target = "gun-cabinet",
    run = function(_, e)
      say "An alarm rings through the building."
      emit.spawn { enemy = "zombie", count = 2, near = e.actor }
    end,
  },
}
