-- Corpses. A title defines `corpse`.
local answers = require "bots/answers"
local corpses = {}

kind "remains" {
  is = "token",
  fields = {
    becomes = { "id:enemy", doc = "What it rises as." },
    supply = { "integer", doc = "How many the box has." },
  },
  defaults = { size = 1, symbol = "%", icon = "body", ink = "grey" },
  -- The last corpse in a square rolls for them all. What costs nothing, such as dropping a card, is no action.
  after "action" {
    name = "Disturbed",
    when = function(self, e)
      local here = e.actor.at == self.at and self.at:contents "remains"
      return here and here[#here] == self and e.cost > 0 and e.actor:standing()
    end,
    run = function(self, e)
      emit.disturb { who = e.actor, corpses = self.at:contents "remains" }
    end,
  },
}

value "rising" {
  doc = "Which of the corpses given as the context rise when the character has disturbed them.",
  base = function(_, disturbed)
    return disturbed
  end,
}

value "corpses_spill" { doc = "Whether a square's fourth corpse, or one with no room, goes beside it.", base = false }

event "leave_corpse" {
  doc = "A corpse is put on a square, if one is left in the box and the square has room.",
  fields = { at = "cell", corpse = { "id:remains", default = "corpse" } },
  can = function(e)
    if #all(e.corpse) >= definition(e.corpse).supply then
      return false, "no corpse is left in the box"
    end
    if value.corpses_spill(e.at) then
      return true
    end
    return fits(e.corpse, e.at)
  end,
  resolve = function(e)
    local cell = e.at:room_for(e.corpse)
    if cell then
      create(e.corpse, cell)
      say("A corpse lies at {}.", cell)
    end
  end,
}

rule "corpses" {
  modify "takes_spawn" {
    name = "A way through",
    when = function(_, cell, id)
      return #cell:contents "remains" >= 3 and list.has(definitions "remains", id) and value.corpses_spill(cell)
    end,
    set = false,
  },
}

event "disturb" {
  doc = "The encounter die is rolled for some corpses. On the symbol face they rise.",
  fields = { who = "character", corpses = "remains[]" },
  resolve = function(e)
    if roll("encounter", e.who, "corpse") ~= "symbol" then
      say "The dead lie still."
      return
    end
    for _, corpse in ipairs(value.rising(e.who, e.corpses)) do
      emit.rise { corpse = corpse }
    end
  end,
}

event "rise" {
  doc = "A corpse is replaced by an enemy. With no model left for that, it stays as it is.",
  fields = { corpse = "remains" },
  can = function(e)
    if not e.corpse.in_play then
      return false, "the corpse is gone"
    end
    return can.spawn { enemy = e.corpse.becomes, at = e.corpse.cell }
  end,
  resolve = function(e)
    local cell = e.corpse.cell
    if not cell then
      e.cancelled = true
      return
    end
    say("A corpse at {} gets up.", cell)
    destroy(e.corpse)
    emit.spawn { enemy = e.corpse.becomes, at = cell }
  end,
}

---Has some corpses rise. If the box is short of models for them all, the active player picks which do.
---@param fallen remains[]
function corpses.raise(fallen)
  local function can_rise(corpse)
    return can.rise { corpse = corpse }
  end
  local waiting = list.filter(fallen, can_rise)
  while #waiting > 0 do
    local corpse = waiting[1]
    if #waiting > value.models_left(game, corpse.becomes) and not game.quick then
      local squares = list.unique(list.map(waiting, function(other)
        return other.cell
      end))
      local prompt = "There are too few models for every corpse. Where does one rise?"
      local square = choose(active() or "team", prompt, squares, { verb = "at", hint = answers.far_from_the_party })
      corpse = list.find(waiting, function(other)
        return other.cell == square
      end)
    end
    emit.rise { corpse = corpse }
    waiting = list.filter(list.without(waiting, corpse), can_rise)
  end
end

return corpses
