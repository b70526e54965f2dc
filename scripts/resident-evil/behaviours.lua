-- Resolving behaviour cards: how a boss moves and attacks.
local reactions = require "reactions"

check "behaviours" {
  run = function(report)
    local decks = {}
    for _, boss in ipairs(list.map(definitions "boss", definition)) do
      decks = list.join(decks, { boss.behaviours }, boss.later_decks)
    end
    for _, id in ipairs(#all "boss" > 0 and definitions "behaviour" or {}) do
      if not list.has(decks, definition(id).deck) then
        report(all("boss")[1].def, "no boss brings `{}`; its `deck` must be a boss's `behaviours` or `later_decks`", id)
      end
    end
    for _, boss in ipairs(all "boss") do
      if #find(boss.behaviours) == 0 then
        report(boss.def, "`{}` has no cards; give a `behaviour` the deck `{}`", boss.def, boss.behaviours)
      end
    end
  end,
}

event "behaviour" {
  doc = "A behaviour card is resolved. Afterwards `thwarted` tells that it had an attack, and none could be made.",
  fields = { boss = "boss", card = "behaviour", who = "character", thwarted = false },
  resolve = function(e)
    say("{}: {}. {}", e.boss, e.card, e.card.text)
    local tried, attacked = false, false
    for _, line in ipairs(e.card.lines) do
      if not e.boss.in_play then
        return
      elseif line == "move" then
        emit.boss_move { boss = e.boss, prey = e.who }
      elseif type(line) == "function" then
        line(e.boss, e.who)
      else
        tried = true
        attacked = #emit.boss_attack({ boss = e.boss, attack = line }).targets > 0 or attacked
      end
    end
    e.thwarted = tried and not attacked
  end,
}

event "boss_move" {
  doc = "A boss moves towards its prey. If that is a character who has fallen, the nearest foe stands in.",
  fields = {
    boss = "boss",
    prey = "entity",
    squares = { "integer?", doc = "Left out, its movement." },
    relentless = { "boolean", default = false, doc = "It goes on after it has pushed its prey." },
  },
  resolve = function(e)
    local boss, prey = e.boss, e.prey
    if not boss.in_play then
      e.cancelled = true
      return
    end
    local way = { avoid = value.confined(boss) and edges(boss.tile) or nil }
    if prey:is "character" and not list.has(boss:foes(), prey) then
      prey = reactions.settle(nearest(boss, boss:foes(), way), boss)
    end
    for _ = 1, prey and (e.squares or value.boss_movement(boss)) or 0 do
      local to = reactions.next_square(boss, prey, way, true)
      if not to then
        return
      end
      local arrives = to == prey.cell
      if fits(boss, to) then
        move(boss, to)
      else
        emit.shove { boss = boss, to = to }
      end
      if arrives and not e.relentless then
        return
      end
    end
  end,
}

event "shove" {
  doc = "A boss enters a square that has no room for it, and every other model there is pushed.",
  fields = { boss = "boss", to = "cell" },
  resolve = function(e)
    if e.boss.gone then
      e.cancelled = true
      return
    end
    local models = list.filter(e.to:contents(), function(other)
      return other.size > 0
    end)
    place(e.boss, e.to)
    say("{} forces its way into {}.", e.boss, e.to)
    for _, model in ipairs(models) do
      push(model, model:is "character" and model or active() or "team")
    end
  end,
}

value "boss_targets" {
  doc = "Whom a boss may pick, of the characters in range that are the context. The active one always comes first.",
  base = function(_, in_range)
    return in_range
  end,
}

event "boss_attack" {
  doc = "An attack line. A `before` hook may fill `targets`; afterwards it lists those who were attacked.",
  fields = { boss = "boss", attack = "table", targets = { "character[]", default = {} } },
  resolve = function(e)
    if #e.targets == 0 then
      local in_range = list.filter(e.boss:foes(), function(character)
        return e.boss:reaches(character, e.attack.range)
      end)
      e.targets = e.attack.all and in_range
        or list.has(in_range, active()) and { active() }
        or { reactions.settle(value.boss_targets(e.boss, in_range), e.boss) }
    end
    if #e.targets == 0 then
      say "Nobody is in range."
    end
    for _, target in ipairs(e.targets) do
      emit.enemy_attack { enemy = e.boss, target = target, attack = e.attack }
    end
  end,
}
