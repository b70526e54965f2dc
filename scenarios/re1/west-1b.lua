-- Special rule: the piano.

objective "piano" {
  name = "Piano",
  icon = "note",
  text = "A wall slides up as the last chord fades.",
  task = "play the piano",
  needs = "music-notes",
  stand_in = true,
}
