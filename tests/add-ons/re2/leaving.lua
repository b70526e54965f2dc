behaviour "last-resort" {
  deck = "birkin-deck",
  set_aside = true,
  lines = {
    function()
      destroy(current("behaviour").card)
    end,
  },
}
