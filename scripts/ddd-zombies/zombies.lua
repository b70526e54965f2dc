-- The three special zombies. Each is `like` the ordinary one, and changes the whole horde that it is in.

extend.kind "walker" { fields = { special = false } }

walker "disco-doll" {
  like = "zombie",
  special = true,
  name = "Disco Doll",
  text = "Its horde moves 3 rooms.",
  symbol = "Zd",
  icon = "runner",
  movement = 3,
}

walker "guts-zombie" {
  like = "zombie",
  special = true,
  name = "Guts Zombie",
  text = "One bite of its horde's attack cannot be cancelled by the defense.",
  symbol = "Zg",
  icon = "crawler",
  before "defend" {
    when = function(self, e)
      return list.has(e.attackers, self) and list.has(e.faces, "bite") and not list.has(e.certain, "bite")
    end,
    run = function(_, e)
      e.faces, e.certain = list.without(e.faces, "bite"), list.join(e.certain, { "bite" })
      say "No defense stops the Guts Zombie's bite."
    end,
  },
}

walker "chunk-zombie" {
  like = "zombie",
  special = true,
  name = "Chunk Zombie",
  text = "Its horde falls only to attacks from its own room.",
  symbol = "Zc",
  icon = "golem",
  forbid "hit" {
    target = "walker",
    when = function(self, e)
      local is_pushed_into_fire = e.how == "fire" and e.by ~= nil
      return e.target.cell == self.cell and e.how ~= "close" and not is_pushed_into_fire
    end,
    reason = "a Chunk's horde falls only in close combat",
  },
}

---@param e table a `hit` or a `knockback`
---@return boolean
local function is_shielded(_, e)
  return e.target.special
    and list.find(e.target.cell:contents "walker", function(zombie)
      return not zombie.special
    end) ~= nil
end

rule "bodyguards" {
  forbid "hit" { target = "walker", when = is_shielded, reason = "the ordinary zombies must fall first" },
  forbid "knockback" { target = "walker", when = is_shielded, reason = "the ordinary zombies are in the way" },
}
