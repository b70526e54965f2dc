-- Damage to survivors, healing, armor and death.
local row = require "row"
local survivors = require "survivors"

value "max_armor" { base = 3 }

-- Items see to this as they come and go. Whatever else lowers a maximum is noticed by the next turn or wound.
rule "lowered-maximum" {
  after "expire" {
    quiet = true,
    run = function()
      for _, survivor in ipairs(party()) do
        survivor:cap_health()
      end
    end,
  },
}

event "gain_armor" {
  fields = { target = "ally", amount = 1, card = "entity?" },
  can = function(e)
    return e.target.in_play and e.target.armor < value.max_armor(e.target), "{} can hold no more armor", e.target
  end,
  resolve = function(e)
    e.target.armor = math.max(0, math.min(value.max_armor(e.target), e.target.armor + e.amount))
    say("{} has {} armor.", e.target, e.target.armor)
  end,
}

event "heal" {
  fields = { target = "survivor", amount = 1, source = "entity?", card = "entity?" },
  can = function(e)
    if e.target.dead then
      return false, "{} is dead", e.target
    end
    return e.target.health < value.max_health(e.target), "{} is not hurt", e.target
  end,
  resolve = function(e)
    if e.amount <= 0 or e.target.dead then
      e.cancelled = true
      return
    end
    local most = value.max_health(e.target)
    e.target.health = math.min(most, e.target.health + e.amount)
    say("{} heals to {}/{}.", e.target, e.target.health, most)
  end,
}

---Whether some damage would do anything.
---@param e event.damage
---@return boolean
local function hurts(e)
  return not e.target.dead and e.amount > 0 and not dying(e.target)
end

event "damage" {
  doc = "A monster or a location damages a survivor. Afterwards, `lost` is the health that it cost.",
  fields = { target = "survivor", amount = "integer", source = "entity", lost = 0 },
  can = hurts,
  resolve = function(e)
    local survivor, armor = e.target, e.target.armor
    survivor:cap_health()
    e.lost = math.min(survivor.health, math.max(0, e.amount - armor))
    survivor.health, survivor.armor = survivor.health - e.lost, math.max(0, armor - 1)
    tally("damage-taken", e.lost, survivor)
    local sentence = armor > 0 and "{1} deals {2} to {3}, less {5} for armor ({4} health left)."
      or "{1} deals {2} to {3} ({4} health left)."
    say(sentence, e.source, e.amount, survivor, survivor.health, math.min(armor, e.amount))
    if survivor.health == 0 then
      emit.death { target = survivor, source = e.source }
    end
  end,
}

-- A `before` hook may use the damage up, or fell its target. This goes first, so that no other `instead` is spent.
rule "spent-damage" {
  instead "damage" {
    name = "No damage is left",
    priority = "before-replacements",
    quiet = true,
    when = function(_, e)
      return not hurts(e)
    end,
    run = function(_, e)
      say("{} takes no damage.", e.target)
    end,
  },
}

---Takes a survivor's cards and personal tokens out of play. Setting the survivor aside silences their items too.
---@param survivor survivor
local function clean_up(survivor)
  row.remove(survivor)
  for _, card in ipairs(survivor:contents "skill") do
    card.owner = survivor
    place(card, find "discarded-skills")
  end
  for _, marker in ipairs(all "marker") do
    if marker.owner == survivor and marker.personal then
      destroy(marker)
    end
  end
  survivor.card, survivor.icons, survivor.effect_left, survivor.armor = nil, {}, false, 0
  place(survivor)
end

event "death" {
  fields = { target = "survivor", source = "entity" },
  death_of = "target",
  can = function(e)
    return not e.target.dead, "{} is dead already", e.target
  end,
  resolve = function(e)
    if e.target.dead then
      e.cancelled = true
      return
    end
    local survivor, cell = e.target, e.target.cell
    say("{} dies.", survivor)
    tally("deaths", 1, cell)
    survivor.dead, survivor.health = true, 0
    if #survivors.living() == 0 then
      local cause = e.source:is "location" and "dangerous ground" or definition(e.source.def).name
      emit.stage_over { won = false, reason = text("The last survivor fell to {}.", cause) }
    end
    clean_up(survivor)
  end,
}

-- This waits for all who die of one blow, so that no drone helps one of them, or comes when nobody is left.
rule "survivor-drones" {
  after "death" {
    priority = "just-ahead",
    run = function(_, e)
      emit.launch { id = e.target.becomes, at = last_known(e.target, "cell"), pilot = e.target }
    end,
  },
}
