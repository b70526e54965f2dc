-- Monsters, their info cards (species) and their action cards (tactics).
local survivors = require "survivors"
local monsters = {}

kind "foe" {
  doc = "A monster or a boss.",
  fields = { wounds = 0, stunned = false },
  methods = {
    ---@param self foe
    ---@return integer
    health_left = function(self)
      return math.max(0, value.toughness(self) - self.wounds)
    end,

    ---What happens at 0 health.
    ---@param self any.foe
    ---@param by? ally
    fall = function(self, by)
      emit.kill { target = self, at = self.cell, by = by }
    end,

    ---What holds its level tokens and its card.
    ---@param self any.foe
    ---@return species|boss
    species = function(self)
      return self
    end,
  },
}

kind "monster" {
  is = "foe",
  fields = {
    type = "id:species",
    plural = { "string?", doc = "For a stage's `monster_types`: the name on its info card." },
    base_health = { "integer?", doc = "Its health, if that is not its type's." },
    model_count = { "integer?", doc = "Its supply, if that is not its type's." },
    action_cards = { "id:tactic[]", default = {}, doc = "Its deck, with each copy listed." },
  },
  defaults = {
    size = 1,
    ink = "red",
    species = function(self)
      return find(self.type)
    end,
    describe = function(self)
      return text(self.stunned and "{} health, stunned" or "{} health", self:health_left())
    end,
  },
}

---@param self species|boss
function monsters.put_card_away(self)
  if not self.card.gone then
    place(self.card, find(self.tactics), "bottom")
  end
  self.card = nil
end

kind "species" {
  unique = true,
  automatic = true,
  fields = {
    monster = "id:monster",
    rank = { "integer", doc = "Of two equally fast cards, that of the higher rank goes first." },
    health = "integer",
    supply = { "integer", doc = "How many models there are." },
    pays = { one_of("nobody", "killer", "all"), doc = "Who gains 1 gold for a kill." },
    tactics = "id:pile",
    levels = { "integer", default = 0, doc = "Its level tokens." },
    hardened = { "boolean", default = false, doc = "Whether its health token is flipped." },
    card = "tactic?",
  },
  methods = {
    put_card_away = monsters.put_card_away,

    ---The monsters of this type on the stage.
    ---@param self species
    ---@return monster[]
    on_the_stage = function(self)
      local id = self.def
      return list.filter(all "monster", function(monster)
        return monster.type == id
      end)
    end,
  },
}

value "toughness" {
  doc = "The full health of a monster, a monster type or a boss.",
  min = 1,
  base = function(subject)
    if subject:is "boss" then
      return subject.health + subject.health_each * #party()
    end
    local species = subject:is "species" and subject or subject:species()
    local printed = subject:is "monster" and subject.base_health or species.health
    return printed + game.scenario.monster_health + (species.hardened and 1 or 0)
  end,
}

-- Cards

local AREAS = { location = "in its location", adjacent = "in adjacent locations", row = "in its row" }

---@param line table
---@return string
local function line_text(line)
  local plus = line.scales and "+" or ""
  return line.move and text("move {}{}", line.move, plus)
    or line.damage and text("{}{} damage {}", line.damage, plus, AREAS[line.area])
    or line.leap and text("leap to the nearest survivor within {}", line.leap)
    or line.weather and text("weather +{}", line.weather)
    or line.spawn == "players" and "spawn a line for each player"
    or line.spawn and text(line.spawn == 1 and "spawn 1 line" or "spawn {} lines", line.spawn)
    or line.text
end

---@param lead string
---@param lines table[]
---@return string
local function clause(lead, lines)
  return #lines > 0 and lead .. table.concat(list.map(lines, line_text), ", then ") or ""
end

kind "tactic" {
  doc = "A line is { move }, { leap }, { damage, area }, { weather }, { spawn } or { text, run }. Some have `scales`.",
  anonymous = true,
  fields = {
    speed = one_of("fast", "normal", "slow"),
    lines = { "table", doc = "What each monster does." },
    used_by = { "id:monster?", doc = "It leaves its `deck` on a stage where another monster has that size." },
    if_it_cannot = { "table", default = {}, doc = "What a monster does that could do none of `lines`." },
    if_none_dealt_damage = { "table", default = {}, doc = "What happens, once, if no monster attacked." },
  },
  methods = {
    ---@param self tactic
    ---@return string
    caption = function(self)
      return clause(self.speed .. ": ", self.lines)
        .. clause("; if it cannot, ", self.if_it_cannot)
        .. clause("; if none dealt damage, ", self.if_none_dealt_damage)
    end,
  },
}

---A line's number, with the level tokens if it scales.
---@param foe foe
---@param line table
---@return integer
function monsters.strength(foe, line)
  return (line.move or line.damage) + (line.scales and foe:species().levels or 0)
end

---The locations that an attack covers.
---@param origin entity a foe, or the place where it would stand
---@param area "location"|"adjacent"|"row"
---@return location[]
function monsters.area(origin, area)
  local own = cells_of(origin)
  if area == "location" then
    return own
  end
  local covered = {}
  for _, cell in ipairs(own) do
    local beyond = area == "row" and list.join({ cell }, ray(cell, "west"), ray(cell, "east")) or adjacent(cell)
    covered = list.join(covered, beyond)
  end
  return list.minus(list.unique(covered), area == "row" and {} or own)
end

event "monster_attack" {
  doc = "A monster or the boss attacks an area that has survivors in it. Those whom it kills die together.",
  fields = { who = "foe", targets = "survivor[]", amount = "integer" },
  can = function(e)
    return #e.targets > 0
  end,
  resolve = function(e)
    at_once(function()
      for _, survivor in ipairs(e.targets) do
        emit.damage { target = survivor, amount = e.amount, source = e.who }
      end
    end)
  end,
}

---Carries out one line. Returns whether that could be done.
---@param foe foe
---@param line table
---@return boolean
local function perform_line(foe, line)
  if line.move then
    local e = emit.advance { who = foe, steps = monsters.strength(foe, line) }
    return e.moved
  elseif line.leap then
    local e = emit.leap { who = foe, steps = line.leap }
    return e.moved
  elseif line.damage then
    local area = monsters.area(foe, line.area)
    local targets = list.filter(survivors.living(), function(survivor)
      return list.has(area, survivor.cell)
    end)
    emit.monster_attack { who = foe, targets = targets, amount = monsters.strength(foe, line) }
    return #targets > 0
  elseif line.weather then
    emit.weather { amount = line.weather, reason = text("{} stirs up the storm", foe) }
  elseif line.spawn then
    emit.spawn_card { lines = line.spawn ~= "players" and line.spawn or #party() }
  else
    line.run(foe)
  end
  return true
end

---Carries out lines. Returns whether any could be done, and whether one of those was an attack.
---@param foe foe
---@param lines table[]
---@return boolean, boolean
function monsters.perform(foe, lines)
  local any, attacked = false, false
  for _, line in ipairs(lines) do
    if foe.in_play and perform_line(foe, line) then
      any, attacked = true, attacked or line.damage ~= nil
    end
  end
  return any, attacked
end

-- Activation

event "activate" {
  doc = "One monster, or the boss, carries out a card. Afterwards, `attacked` says whether a survivor was in its way.",
  fields = { who = "foe", card = "tactic", attacked = false },
  can = function(e)
    return e.who.in_play
  end,
  resolve = function(e)
    local done, attacked = monsters.perform(e.who, e.card.lines)
    e.attacked = attacked or not done and select(2, monsters.perform(e.who, e.card.if_it_cannot))
  end,
}

---@param entry species|boss
---@return foe[]
local function in_activation_order(entry)
  return entry:is "boss" and { entry }
    or list.sorted(entry:on_the_stage(), function(monster)
      return list.index(game.scenario.activation, monster.cell)
    end)
end

---Moves and attacks are made by each monster, and other lines happen once.
---@param foes foe[]
---@param lines table[]
local function perform_together(foes, lines)
  for _, line in ipairs(lines) do
    local left = list.filter(foes, function(foe)
      return foe.in_play
    end)
    for _, foe in ipairs((line.move or line.leap or line.damage) and left or { left[1] }) do
      monsters.perform(foe, { line })
    end
  end
end

phase "activation" {
  when = function(entry)
    return entry:is "species" or entry:is "boss"
  end,
  run = function(entry)
    local foes, card = in_activation_order(entry), entry.card
    if #foes == 0 then
      emit.weather { reason = text("no {} are on the stage", entry) }
      return entry:spawn_at_home()
    end
    say("{}: {} ({}).", entry, card, card:caption())
    local acted, attacked = {}, false
    for _, foe in ipairs(foes) do
      if foe.stunned and foe.in_play then
        foe.stunned = false
        say("{} recovers.", foe)
      else
        local e = emit.activate { who = foe, card = card }
        attacked = attacked or e.attacked
        acted[#acted + 1] = not e.cancelled and foe or nil
      end
    end
    if not attacked then
      perform_together(acted, card.if_none_dealt_damage)
    end
  end,
}

return monsters
