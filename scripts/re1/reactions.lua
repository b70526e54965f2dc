-- This title's side of the rules for reactions.

extend.value "effect_box" {
  base = function()
    local card = find("tension-discards"):contents()[1]
    return card and card.marks or {}
  end,
}

-- Out of sequence, the order is free.
extend.value "reacts_first" {
  base = function(enemy)
    return during "reactions" and enemy.threat or 0
  end,
}

-- It is one of a hit's effects, so the enemy arrives in time to be pushed back.
rule "assault" {
  after "enemy_hit" {
    when = function(_, e)
      return e.attack.assault
    end,
    run = function(_, e)
      emit.assault { enemy = e.enemy, target = e.target }
    end,
  },
}

extend.kind "enemy" {
  fields = { unrelenting = { "boolean", default = false, doc = "It moves and links through closed doors." } },
}

local THROUGH_DOORS = { doors = true }

extend.value "way" {
  base = function(enemy)
    return { mover = enemy, doors = enemy.unrelenting }
  end,
}

extend.kind "character" {
  defaults = {
    ---The enemies that react to this character: those on the same and linked tiles, as each of them finds links.
    ---@param self character
    ---@return enemy[]
    stirs = function(self)
      local tiles = linked(self)
      return list.filter(all "enemy", function(enemy)
        return enemy.reacts and list.has(enemy.unrelenting and linked(self, THROUGH_DOORS) or tiles, enemy.tile)
      end)
    end,
  },
}
