-- `set game.house { confined = true }` answers one of the family's values as a title might.

local VALUES = [[
  bands_stack box_is_full boxed_sprays_count can_be_won confined corpses_spill danger_bands danger_limit
  effect_box leaves_nobody_behind mixes_herbs other_work proficient pushed_first reaches_round_corners
  actions death_loses heals refills replayable ribbons spends_keys takes_slots tension_draws way
]]

extend.kind "game" { fields = { house = { "table", default = {}, doc = "For some values, what they are set to." } } }

for name in VALUES:gmatch "%S+" do
  rule("house-" .. name:gsub("_", "-")) {
    modify(name) {
      when = function()
        return game.house[name] ~= nil
      end,
      set = function()
        return game.house[name]
      end,
    },
  }
end

effect "late" { modify "misses_turn" { of = "holder", set = true } }
effect "eager" { modify "reacts_first" { of = "holder", set = 1 } }
effect "rooted" { forbid "move" { reason = "it is rooted", who = "holder" } }
effect "numb" { modify "evade" { of = "holder", add = -9 }, modify "slots" { of = "holder", add = -9 } }

effect "noted" {
  name = "Fuse",
  modify "note" { name = "Its own", of = "self", set = "2 left" },
  modify "note" { name = "Its bearer's", of = "holder", set = "lit" },
}

-- `give game watch-enter` keeps how many such events there have been, and one field of the latest.
kind "watch" { is = "effect", fields = { seen = 0, last = { "table", default = {} } } }

local WATCHED = {
  behaviour = "thwarted",
  damage = "fire",
  enemy_attack = "hit",
  enter = "tile",
  hit = "together",
  tension_card = "replacement",
  unresolvable = "replacement",
}

for name, field in pairs(WATCHED) do
  watch("watch-" .. name) {
    after(name) {
      run = function(self, e)
        self.seen, self.last = self.seen + 1, { [field] = e[field] }
      end,
    },
  }
end

-- `give game forestall-gain` takes away what such an event is about, just before it is resolved.
local REMOVED = { enemy_attack = "enemy", gain = "item", rise = "corpse", shove = "boss", tension_card = "card" }

for name, field in pairs(REMOVED) do
  effect("forestall-" .. name) {
    before(name) {
      run = function(_, e)
        destroy(e[field])
      end,
    },
  }
end

for _, name in ipairs { "death", "heal", "knock_out" } do
  effect("forestall-" .. name) {
    before(name) {
      run = function(_, e)
        e.target.health, e.target.dead = 0, true
      end,
    },
  }
end
