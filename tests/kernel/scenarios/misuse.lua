-- Charms that do what few cards should.

charm "slam" { after "end of turn" {
  actor = "holder",
  run = function()
    abort_phase "turn"
  end,
} }

charm "garble" { before "harm" {
  run = function(_, e)
    e.amount = "two"
  end,
} }

charm "mirror" { modify "speed" {
  add = function(_, who)
    return value.speed(who)
  end,
} }

charm "sneak" { forbid "harm" {
  when = function(_, e)
    e.amount = 4
    return false
  end,
} }

charm "redirect" { before "action:strike" {
  run = function(_, e)
    e.target = find "wolf2"
  end,
} }
