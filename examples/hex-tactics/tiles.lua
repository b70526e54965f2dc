-- The map tiles, with the terrain that is printed on them.

local TERRAIN = {
  O = { terrain = "obstacle", name = "Crates", symbol = "#", ink = "grey" },
  T = { terrain = "trap", name = "Trap", symbol = "^", ink = "magenta" },
  D = { terrain = "difficult", name = "Mud", symbol = "~", ink = "yellow" },
}

tile "yard" {
  name = "Yard",
  floor_plan = { map = "XXDXXX/XXOXTX/XXDXXX/XXXTXX/XXDXOX", cells = TERRAIN },
}

tile "hall" {
  name = "Hall",
  floor_plan = { map = "XXDXX/XTXOX/XXXXX/XXTXX/XODXX", cells = TERRAIN },
}
