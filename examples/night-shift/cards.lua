tension "call-bell" {
  name = "Call Bell",
  colour = "amber",
  text = "Choose: answer it, and have 1 action fewer in your next turn; or let it ring, and a Zombie appears.",
  run = function(_, character)
    if confirm(character, "Answer the call bell?", { hint = 1 }) then
      say("{} answers the bell.", character)
      apply("called-away", character)
    else
      emit.spawn { enemy = "zombie", near = character }
    end
  end,
}

effect "called-away" {
  name = "Called Away",
  text = "The bearer has 1 action fewer in their next turn.",
  lasts = "own next turn",
  modify "actions" { of = "holder", add = -1 },
}
