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
      return list.join({ self.leader }, list.times("zombie", roll("d4", nil, "horde-size")))
    end,
  },
}

special_horde "disco-doll-token" { name = "Disco Doll token", leader = "disco-doll", option = "disco-dolls" }
special_horde "guts-token" { name = "Guts token", leader = "guts-zombie", option = "guts-zombies" }
special_horde "chunk-token" { name = "Chunk token", leader = "chunk-zombie", option = "chunk-zombies" }
special_horde "plain-token" { name = "Zombie token", leader = "zombie", option = "plain-zombies", stand_in = true }

---@param id string a `special_horde`
---@return integer
local function wanted(id)
  return game[definition(id).option:gsub("-", "_")]
end

---@param report fun(place: string?, template: string, ...: any)
local function check_counts(report)
  for _, id in ipairs(definitions "special_horde") do
    if wanted(id) < 0 or wanted(id) > SET then
      report(nil, "the option `{}` must be from 0 to {}, not {}", definition(id).option, SET, wanted(id))
    end
  end
end

check "special-tokens" { fatal = true, run = check_counts }

rule "special-tokens" {
  before "shuffle_decks" {
    run = function()
      for _, id in ipairs(definitions "special_horde") do
        for _ = 1, wanted(id) do
          create(id, find "spawn-pool")
        end
      end
    end,
  },
}

return { check_counts = check_counts }
