-- Special attacks. A symbol in the effect box sets off one of an enemy's `specials`.

extend.kind "enemy" {
  fields = {
    specials = {
      "table[]",
      default = {},
      doc = "Profiles with a `name`, each made while its `mark` is in the effect box.",
    },
  },
}

local REQUIRED = { name = "string", mark = "string", range = "number" }

-- A profile is a plain table, so one with no mark would just never be used.
check "specials" {
  run = function(report)
    for _, id in ipairs(definitions "enemy") do
      for _, special in ipairs(definition(id).specials) do
        for key, sort in pairs(REQUIRED) do
          if type(special[key]) ~= sort then
            report("name", "each of the `specials` of `{}` needs `{}`, a {}", id, key, sort)
          end
        end
      end
    end
  end,
}

extend.kind "tension" { fields = { marks = { "string[]", default = {}, doc = "The symbols in its effect box." } } }

value "effect_box" {
  doc = "The symbols that set off special attacks now. A title says which card shows them.",
  base = {},
}

value "reaction_attack" {
  doc = "The profile that an enemy attacks with in the Reaction Phase. A provoked attack is always the basic one.",
  base = function(enemy)
    local marks = during "reactions" and enemy.specials[1] and value.effect_box(game)
    if marks and marks[1] then
      for _, special in ipairs(enemy.specials) do
        if list.has(marks, special.mark) then
          return special
        end
      end
    end
    return enemy.attack
  end,
}

-- Early, so that the log names the attack before a title's assault moves the enemy.
rule "special-attacks" {
  before "enemy_attack" {
    name = "Announce",
    priority = "ahead-of-cards",
    when = function(_, e)
      return e.attack and e.attack.mark
    end,
    run = function(_, e)
      say("{} uses {}.", e.enemy, e.attack.name)
    end,
  },
}

event "assault" {
  doc = "An enemy is put in a character's square, or beside it if that is full. A title says when.",
  fields = { enemy = "enemy", target = "character" },
  can = function(e)
    return e.enemy.in_play and e.target.cell ~= nil and e.enemy.at ~= e.target.at
  end,
  resolve = function(e)
    local enemy, to = e.enemy, e.target.cell
    if not fits(enemy, to) then
      local squares = list.filter(adjacent(to), function(square)
        return square == enemy.cell or can.move { who = enemy, from = enemy.cell, to = square, how = "assault" }
      end)
      to = choose(active() or "team", text("Where does {} land?", enemy), squares, { verb = "at" })
    end
    if to and to ~= enemy.cell then
      move(enemy, to, "assault")
    end
  end,
}
