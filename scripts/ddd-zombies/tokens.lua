-- The four sets of ten spawn tokens. The book advises one whole set, or a few from several.
local SET = 10

option "disco-dolls" { default = 2, doc = "How many Disco Doll tokens join the spawn pool, up to 10." }
option "guts-zombies" { default = 2, doc = "How many Guts tokens join the spawn pool, up to 10." }
option "chunk-zombies" { default = 2, doc = "How many Chunk tokens join the spawn pool, up to 10." }
option "plain-zombies" { default = 0, doc = "How many further tokens of ordinary zombies join it, up to 10." }

kind "special_horde" {
  is = "horde",
  fields = { leader = "id:walker", option = { "string", doc = "The option that says how many there are." } },
  defaults = {
    copies = 0,

    ---@param self special_horde
    ---@return string[]
    figures = function(self)
      say("The token shows a {}.", definition(self.leader).name)
      return list.join({ self.leader }, list.times("zombie", roll("d4", nil, "its horde")))
    end,
  },
}

special_horde "disco-doll-token" { name = "Disco Doll token", leader = "disco-doll", option = "disco-dolls" }
special_horde "guts-token" { name = "Guts token", leader = "guts-zombie", option = "guts-zombies" }
special_horde "chunk-token" { name = "Chunk token", leader = "chunk-zombie", option = "chunk-zombies" }
special_horde "plain-token" { name = "Zombie token", leader = "zombie", option = "plain-zombies", stand_in = true }

rule "special-tokens" {
  before "shuffle_decks" {
    run = function()
      for _, id in ipairs(definitions "special_horde") do
        local option = definition(id).option
        local count = game[option:gsub("-", "_")]
        if count < 0 or count > SET then
          error(text("the option `{}` must be from 0 to {}, not {}", option, SET, count), 0)
        end
        for _ = 1, count do
          create(id, find "spawn-pool")
        end
      end
    end,
  },
}
