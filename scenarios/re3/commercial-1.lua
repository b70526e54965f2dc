-- The fixed event.

narrative "trapped-waiter" {
  name = "The Trapped Waiter",
  text = "He bolts as soon as the beam is lifted, and his shouts bring two Zombies. This character draws an item A.",
  stand_in = true,
  run = function(_, character)
    emit.spawn { enemy = "zombie", count = 2, near = character }
    character:draw_item "deck-a"
  end,
}
