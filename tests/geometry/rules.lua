-- Figures, tiles and dice of every shape, in a rule set with nothing to do but wait or throw.

local function ids_of(things)
  return list.map(things, function(thing)
    return thing.id
  end)
end

extend.kind "game" {
  methods = {
    -- The ids as one string, in the order given.
    route = function(_, things)
      return table.concat(ids_of(things), " ")
    end,
    -- The same in the order of the alphabet, for queries that promise none.
    set = function(_, things)
      local ids = ids_of(things)
      table.sort(ids)
      return table.concat(ids, " ")
    end,
  },
}

kind "figure" { fields = { moved_by = "string?" }, defaults = { size = 1 } }
kind "hero" { is = "figure", unique = true }
kind "monster" { is = "figure" }
kind "item" { anonymous = true }
kind "marker" { fields = { aim = "cell?" } }

hero "ann" { name = "Ann" }
hero "bob" { name = "Bob" }

monster "rat" { facing = "north" }
monster "ogre" { footprint = "XX/XX", facing = "north" }
monster "wagon" { footprint = "XX/XX/XX", facing = "north" }
monster "crab" { footprint = "X./@X", facing = "north" }
monster "blob" { footprint = "@X/X.", facing = "north" }
monster "snake" { footprint = { { 0, 0 }, { 1, 0 } }, facing = "east" }

marker "crate" { symbol = "c" }

item "boots" { modify "step_cost" { of = "holder", max = 1 } }
item "wings" { modify "can_pass" { of = "holder", set = true } }

item "snare" {
  after "move" {
    who = "holder",
    when = function(_, e)
      return e.in_passing
    end,
    run = function(_, e)
      e.stop = true
    end,
  },
}

cell "pit" { name = "Pit" }

rule "pits" {
  modify "can_stand" {
    of = "figure",
    when = function(_, _, place)
      return place:is "pit"
    end,
    set = false,
  },
}

rule "friends" {
  modify "can_pass" {
    of = "hero",
    when = function(_, _, other)
      return other:is "hero"
    end,
    set = true,
  },
}

rule "tracks" {
  after "move" {
    run = function(_, e)
      e.who.moved_by = e.how
    end,
  },
}

tile "hall" {
  floor_plan = {
    map = "XXX/XM.",
    walls = { "a1|b1" },
    exits = { "c1 east", "west" },
    cells = { M = { name = "Mud", move_cost = 2 } },
    pieces = { crate = { "b1" } },
  },
}
tile "yard" { floor_plan = { map = "XX/XX", exits = true } }
tile "spur" { floor_plan = { map = "XXM", exits = true, cells = { M = { name = "Mud" } } } }
tile "stable" {
  floor_plan = {
    map = "XXX/XXX/XXX",
    doors = { "c1|c2" },
    links = { "a1>c3" },
    pieces = { wagon = { "a1" }, rat = { { at = "c1", facing = "east" } }, crate = { { at = "c2", aim = "c3" } } },
  },
}
tile "house" {
  floor_plan = {
    map = "AAB/CDB/CEE",
    walls = { "a2|b2" },
    doors = { "b1|c1" },
    exits = { "c3 east" },
    cells = { D = { name = "Well" } },
  },
}

die "attack" { faces = { { "hit", "hit", "surge" }, { hit = 2, range = 5 }, {}, "hit", 3 } }

ruleset "geometry" { seats = "hero", party = { "ann", "bob" } }
phase "game" { actions = true, team = party }

action "throw" {
  shared = true,
  run = function()
    local face = roll "attack"
    say("{} shows {} hits.", face, count_symbols(face, "hit"))
  end,
}
