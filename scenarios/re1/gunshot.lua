-- Set-up: fifteen green cards, taken at random from those of the box.

rule "green-cards" {
  before "set_up" {
    run = function()
      local greens = {}
      for _, id in ipairs(definitions "all-clear") do
        greens = list.join(greens, list.times(id, definition(id).supply))
      end
      for _ = 1, 15 do
        local id = random(greens)
        greens = list.without(greens, id)
        create(id, find "tension-deck")
      end
    end,
  },
}
