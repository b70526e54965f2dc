-- `set game.house { confined = true }` answers one of the family's values as a title might.

local VALUES = [[
  bands_stack box_is_full boxed_sprays_count can_be_won confined corpses_spill danger_bands danger_limit
  effect_box leaves_nobody_behind mixes_herbs other_work proficient pushed_first reaches_round_corners
  refills replayable spends_keys tension_draws death_loses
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

-- `give game watch-attack` keeps how many such events there have been, and what came of the latest.
kind "watch" { is = "effect", fields = { seen = 0, last = { "table", default = {} } } }

for name, field in pairs { attack = "struck", behaviour = "thwarted", enemy_attack = "hit", enter = "tile" } do
  watch("watch-" .. name) {
    after(name) {
      run = function(self, e)
        self.seen, self.last = self.seen + 1, { [field] = e[field] }
      end,
    },
  }
end
