-- What the scripts of list.txt work on. Each is written into attack.lua, beside a copy of this file.

extend.kind "game" { fields = { round = 0 } }
kind "piece" { fields = { note = "string?" } }
piece "thing" {}
piece "listener" { after "ping" { run = function() end } }
effect "aura" { lasts = "next game", modify "mirror" { add = 1 } }
tile "plain" { rooms = { { north = "way", east = "way", south = "way", west = "way" } } }

event "ping" {}
event "echo" {
  resolve = function()
    emit.echo {}
  end,
}

value "mirror" {
  base = function()
    return value.mirror(game) + 1
  end,
}

step "grow" { run = function() end }
step "again" {
  run = function()
    later "again"
  end,
}

phase "game" {
  actions = true,
  team = function()
    return { game }
  end,
}
