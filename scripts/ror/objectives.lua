-- Locations: their objectives and their dangers. Both are on the side that completing one turns down.
local actions = require "actions"
local answers = require "bots/answers"

local LIMIT = 3
local DANGERS = {
  guarded = "no entry while a monster is here",
  ["dead-stop"] = "no passing through",
  entering = "1 damage on entering",
  leaving = "1 damage on leaving",
}

value "fears" {
  doc = "Whether a survivor's moves are subject to danger. The context is the card of the move.",
  base = true,
}

---@param location location
---@param danger string
---@param e table a `move`
---@return boolean
local function threatens(location, danger, e)
  return location.danger == danger
    and not location.completed
    and e.who:is "survivor"
    and value.fears(e.who, e.who.using)
end

---@param self location
---@param e table a `move`
local function scald(self, e)
  emit.damage { target = e.who, amount = 1, source = self }
end

kind "location" {
  is = "cell",
  defaults = {
    capacity = LIMIT,
    describe = function(self)
      local open = not self.completed
      local words = { open and self.text or "Done." }
      words[#words + 1] = open and self.danger and text("Danger: {}.", DANGERS[self.danger]) or nil
      words[#words + 1] = open and self.weather > 0 and text("Weather +{}.", self.weather) or nil
      words[#words + 1] = #self.spawns > 0 and text("Spawns {}.", self.spawns) or nil
      words[#words + 1] = self.capacity ~= LIMIT and text("Limit {}.", self.capacity) or nil
      return table.concat(words, " ")
    end,

    ---@param self location
    ---@return any[]
    facts = function(self)
      local open = not self.completed
      return {
        { "Objective", open and { "Open", icon = "flag", ink = "yellow" } or { "Done", icon = "tick", ink = "green" } },
        open and self.danger and { "Danger", { DANGERS[self.danger], icon = "warning", ink = "red" } } or false,
        open and self.weather > 0 and { "Weather", text("+{} each round", self.weather) },
        #self.spawns > 0 and { "Spawns", list.map(self.spawns, find) },
        { "Monsters", { value = #self:contents "monster", max = self.capacity } },
      }
    end,
  },
  fields = {
    completed = false,
    interact = { "boolean", default = false, doc = "Whether the objective takes an Interact, and its `price`." },
    price = { "table", default = {}, doc = "Any of `gold`, `health` and `cards` to discard." },
    weather = { "integer", default = 0, doc = "Its weather icons." },
    danger = "'guarded'|'dead-stop'|'entering'|'leaving'?",
    spawns = { "id:species[]", default = {}, doc = "The monster types whose spawn location it is." },
  },
  methods = {
    ---Whether a survivor who stands here meets the objective's terms.
    ---@return boolean
    met = function()
      return true
    end,

    ---Whether no monster is here. The boss is in every location around its space.
    ---@param self location
    ---@return boolean
    is_clear = function(self)
      return #occupants(self, "foe") == 0
    end,

    ---What the survivor who completes it gains.
    bonus = function() end,
  },

  modify "weather_icons" {
    add = function(self)
      return self.completed and 0 or self.weather
    end,
  },
}

rule "danger" {
  forbid "move" {
    name = "Guarded",
    reason = "a monster bars the way in",
    when = function(_, e)
      return e.to:is "location" and threatens(e.to, "guarded", e) and not e.to:is_clear()
    end,
  },
  after "move" {
    name = "Dangerous ground",
    who = "survivor",
    run = function(_, e)
      e.stop = e.stop or threatens(e.to, "dead-stop", e)
      if threatens(e.from, "leaving", e) then
        scald(e.from, e)
      end
      if threatens(e.to, "entering", e) then
        scald(e.to, e)
      end
    end,
  },
}

event "complete" {
  fields = { location = "location", who = "survivor" },
  can = function(e)
    if e.location.completed then
      return false, "{} has no objective left", e.location
    end
    return e.location:met(e.who), "the terms are not met: {}", e.location.text
  end,
  resolve = function(e)
    say("{} completes the objective of {}.", e.who, e.location)
    tally("objectives", 1, e.location)
    local near = occupants(e.location, "undiscovered")
    local hidden = choose(e.who, "Which discovery is turned up?", function()
      local markers = list.filter(#near > 0 and near or all "undiscovered", function(marker)
        return can.turn_up { marker = marker, who = e.who }
      end)
      return list.map(markers, function(marker)
        return { value = marker, id = marker.at.id, label = text("The one on {}", marker.at) }
      end)
    end, {
      verb = "discover",
      hint = answers.take(e.who),
    })
    if hidden then
      emit.turn_up { marker = hidden, who = e.who }
    end
    e.location.completed = true
    e.location:bonus(e.who)
  end,
}

extend.kind "survivor" {
  methods = {
    ---Completes the objective underfoot, if that takes no Interact and its terms are met.
    ---@param self survivor
    check_objective = function(self)
      if self.cell and not self.cell.interact then
        emit.complete { location = self.cell, who = self }
      end
    end,
  },
}

rule "objectives" {
  after "action" {
    name = "Terms are met",
    actor = "survivor",
    priority = "just-behind",
    when = function(_, e)
      return e.actor.using ~= nil
    end,
    run = function(_, e)
      e.actor:check_objective()
    end,
  },
}

action "complete" {
  label = function(survivor)
    return text("Complete the objective. {}", survivor.cell.text)
  end,
  when = actions.can_interact,
  can = function(survivor)
    local location = survivor.cell
    if location.completed or location.interact and survivor:can_pay(location.price) then
      return can.complete { location = location, who = survivor }
    elseif location.interact then
      return survivor:can_pay(location.price)
    end
    return false, "this objective takes no Interact: {}", location.text
  end,
  run = function(survivor)
    actions.trade_icon(survivor)
    survivor:pay(survivor.cell.price)
    emit.complete { location = survivor.cell, who = survivor }
  end,
}
