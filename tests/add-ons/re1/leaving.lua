mission "one-off" {
  copies = 0,
  draws = 1,
  run = function(self)
    destroy(self)
  end,
}

mission "short-trip" {
  copies = 0,
  recycles = true,
  run = function(self)
    self:close()
  end,
}
