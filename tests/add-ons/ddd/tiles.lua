tile "garage" {
  section = "corner",
  supply = 4,
  rooms = { { east = "open", south = "open", features = { "terminal" } } },
}
