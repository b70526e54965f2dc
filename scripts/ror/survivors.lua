-- Survivors and their action cards, which are called skills here.
local answers = require "bots/answers"
local survivors = {}

kind "ally" {
  doc = "A survivor or a drone.",
  fields = {
    armor = 0,
    icons = { "string[]", default = {}, doc = "The actions that it may still take at this moment." },
    using = { "entity?", doc = "The card, or the drone, that those actions come from." },
    effect_left = { "boolean", default = false, doc = "Whether that card's free effect has yet to be used." },
  },
  methods = {
    ---The icon that would pay for an action. A Move/Attack is kept for last.
    ---@param self ally
    ---@param wanted string
    ---@return string?
    icon_for = function(self, wanted)
      local icons = self.icons
      if list.has(icons, wanted) then
        return wanted
      end
      return (wanted == "move" or wanted == "attack") and list.has(icons, "move/attack") and "move/attack" or nil
    end,

    ---@param self ally
    ---@param icon string
    spend = function(self, icon)
      self.icons = list.without(self.icons, icon)
    end,
  },
}

pile "discarded-skills" { name = "survivors' discards" }

kind "survivor" {
  is = "ally",
  unique = true,
  fields = {
    dial = { "table", doc = "The lists `damage`, `move` and `health`, each with one number for every level." },
    skills = { "id:skill[]", doc = "The starting hand." },
    becomes = { "id:drone", doc = "The drone on the back of the info card." },
    level = 1,
    health = 1,
    gold = 0,
    dead = false,
    card = { "skill?", doc = "The card in the action row." },
    moved = { "boolean", default = false, doc = "Whether they have moved in this turn." },
    kills = { "integer", default = 0, doc = "How many monsters they have killed in this turn." },
  },
  methods = {
    ---@param self survivor
    ---@return skill[]
    hand = function(self)
      return list.without(self:contents "skill", self.card)
    end,

    ---@param self survivor
    ---@return skill[]
    discards = function(self)
      return list.filter(find("discarded-skills"):contents(), function(card)
        return card.owner == self
      end)
    end,

    ---Whether the support bonus is active.
    ---@param self survivor
    ---@return boolean
    supported = function(self)
      return self.cell ~= nil and #self.cell:contents "ally" > 1
    end,

    ---Takes away the health that is above the maximum, after that has fallen.
    ---@param self survivor
    cap_health = function(self)
      local most = value.max_health(self)
      if self.health > most then
        self.health = most
        say("{}'s health drops to the new maximum of {}.", self, most)
      end
    end,

    ---@param self survivor
    put_card_away = function(self)
      emit.discard_skill { card = self.card }
      self.card = nil
    end,
  },
}

kind "skill" {
  unique = true,
  fields = {
    speed = one_of("fast", "normal", "slow"),
    range = 0,
    icons = { "string[]", doc = "One to three of move, attack, move/attack, heal and armor." },
    effect = { "string?", doc = "The id of the card's own action, which takes no icon." },
    bonus = { "integer", default = 0, doc = "Added to the damage of its attacks." },
    stride = { "integer", default = 0, doc = "Added to the length of its moves." },
    spreads = { "integer?", doc = "How many steps from the target its text carries an attack's damage." },
    improves = { "id:skill?", doc = "The card of which this is the upgrade." },
    gain = { "string?", doc = "What an upgrade changes, in words." },
    owner = { "survivor?", doc = "Whose discard pile it was last put in." },
  },
  methods = {
    ---@param self skill
    ---@return string
    caption = function(self)
      local icons = table.concat(self.icons, ", ")
      local bonus = self.bonus > 0 and text(", +{} damage", self.bonus) or ""
      return text(icons:find "attack" and "{}, range {}{}: {}" or "{1}: {4}", self.speed, self.range, bonus, icons)
    end,
  },
}

event "discard_skill" {
  fields = { card = "skill" },
  can = function(e)
    return not e.card.gone, "{} has left the game", e.card
  end,
  resolve = function(e)
    if e.card.gone then
      e.cancelled = true
      return
    end
    e.card.owner = e.card.at
    place(e.card, find "discarded-skills")
  end,
}

---@param survivor survivor
---@param line string
---@return integer
local function on_dial(survivor, line)
  local numbers = survivor.dial[line]
  return numbers[math.min(survivor.level, #numbers)]
end

value "damage" {
  doc = "A survivor's or a drone's damage value.",
  min = 0,
  base = function(ally)
    return ally:is "drone" and ally.damage or on_dial(ally, "damage")
  end,
}

value "movement" {
  doc = "The length of a survivor's or a drone's move. The context is the card, if any.",
  min = 1,
  base = function(ally, card)
    local stride = card and card:is "skill" and card.stride or 0
    return ally:is "drone" and ally.movement or on_dial(ally, "move") + stride
  end,
}

value "max_health" {
  min = 1,
  base = function(survivor)
    return on_dial(survivor, "health")
  end,
}

event "gain_gold" {
  fields = { who = "survivor", amount = 1 },
  can = function(e)
    return not e.who.dead, "{} is dead", e.who
  end,
  resolve = function(e)
    e.amount = math.max(e.amount, -e.who.gold)
    if e.amount == 0 then
      e.cancelled = true
      return
    end
    e.who.gold = e.who.gold + e.amount
    tally("gold-gained", e.amount)
    say("{} gains {} gold, and has {}.", e.who, e.amount, e.who.gold)
  end,
}

kind "marker" {
  doc = "A token that a survivor or an item leaves on a location.",
  fields = { owner = "survivor?", personal = { "boolean", default = true, doc = "It goes when its owner dies." } },
}

---@return survivor[]
function survivors.living()
  return list.filter(party(), function(survivor)
    return not survivor.dead
  end)
end

---The survivors within a number of steps of something.
---@param centre entity
---@param range integer
---@return survivor[]
function survivors.within(centre, range)
  return list.filter(survivors.living(), function(survivor)
    return within(centre, survivor, range)
  end)
end

---Whether some damage cost its target health, and left them alive.
---@param e table a `damage`
---@return boolean
function survivors.hurt_but_alive(e)
  return e.lost > 0 and not e.target.dead and not dying(e.target)
end

---Which of a survivor's markers is picked up. A quick game takes the oldest.
---@param owner survivor
---@param markers marker[]
---@return marker
local function marker_to_move(owner, markers)
  local places = list.unique(list.map(markers, function(marker)
    return marker.cell
  end))
  local from = game.quick and places[1]
    or choose(owner, "All are out. From where is one taken?", places, { verb = "from", hint = answers.far_from(owner) })
  return list.filter(markers, function(marker)
    return marker.cell == from
  end)[1]
end

---Puts a marker where its owner stands. With all copies out, they move one.
---@param id string
---@param owner survivor
---@param copies integer
function survivors.drop(id, owner, copies)
  local out = list.filter(all(id), function(marker)
    return marker.owner == owner
  end)
  if #out >= copies then
    local marker = marker_to_move(owner, out)
    say("{} takes the {} from {}.", owner, definition(id).name, marker.cell)
    destroy(marker)
  end
  say("{} leaves a {} on {}.", owner, definition(id).name, owner.cell)
  create(id, owner.cell, { owner = owner })
end

---Declares a card's free effect: an action that may come at any point of the card's turn, once.
---@param id string
---@param label string
---@param run fun(survivor: survivor, card: skill)
---@param can_run? fun(survivor: survivor, card: skill): boolean, string? whether the rules allow what it does
---@return table
function survivors.effect(id, label, run, can_run)
  return action(id) {
    label = label,
    phase = "actions",
    when = function(card)
      if card.at.using ~= card then
        return false, "{} is not the card in play", card
      end
      return card.at.effect_left, "the effect of {} is used up", card
    end,
    can = can_run and function(card)
      return can_run(card.at, card)
    end,
    hint = answers.effect,
    run = function(card)
      card.at.effect_left = false
      run(card.at, card)
    end,
  }
end

---Declares the upgrade of a card, as `ID-plus`. It is the same card but for the given fields.
---@param id string
---@return fun(changes: table)
function survivors.upgrade(id)
  return function(changes)
    changes.like, changes.improves = id, id
    skill(id .. "-plus")(changes)
  end
end

return survivors
