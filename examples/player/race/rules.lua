-- The first runner to cover 12 wins. The outcome is told from the hare's side.
kind "runner" { unique = true, fields = { distance = 0 } }
runner "hare" { name = "Hare" }
runner "tortoise" { name = "Tortoise" }

die "dash" { faces = { 0, 0, 1, 4, 5, 5 } }

ruleset "race" { seats = "runner", party = { "hare", "tortoise" } }
phase "game" { repeats = true, parts = { "turn" } }
phase "turn" { each = party, actions = true }

---@param who runner
---@param steps integer
local function advance(who, steps)
  who.distance = who.distance + steps
  say("{} is at {}.", who, who.distance)
  if who.distance >= 12 then
    finish(who == party()[1] and "won" or "lost")
  end
  end_phase "turn"
end

action "plod" {
  run = function(who)
    advance(who, 2)
  end,
}

action "dash" {
  run = function(who)
    advance(who, roll("dash", who))
  end,
}
