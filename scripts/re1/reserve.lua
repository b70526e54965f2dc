-- The character reserve, the survivor deck, the support characters, and switching characters.
-- A character in the reserve keeps their `health`: each wound on a health card is one level less.
local answers = require "bots/answers"
local health = require "resident-evil/health"
local reserve = {}

---@alias agent character|support

pile "reserve" { name = "reserve", icon = "crowd" }
pile "survivor-deck" { name = "survivor deck", icon = "crowd", face_down = true }
pile "killed" { name = "killed in this scenario", icon = "grave" }

local EXHAUSTED = { "boolean", default = false, doc = "It does not heal when this scenario ends." }
extend.kind "character" { fields = { exhausted = EXHAUSTED } }

kind "support" {
  doc = "A character who stays in the reserve. Their hooks count while they are on a mission.",
  unique = true,
  fields = {
    health = { "integer", default = health.FINE, doc = "5, less their wounds." },
    exhausted = EXHAUSTED,
    starts_in = { "id:pile", default = "survivor-deck" },
  },
  defaults = { icon = "person" },
}

support "brad" {
  name = "Brad",
  icon = "helicopter",
  text = "Birds-Eye View: a mission that would kill him is abandoned, and he returns on Danger, exhausted. "
    .. "While exhausted, he takes no missions.",
  starts_in = "reserve",
  instead "mission_death" {
    name = "Birds-Eye View",
    mission = "holder",
    run = function(self, e)
      say("{} pulls out just in time, on Danger and exhausted.", self)
      self.health, self.exhausted, e.mission.outcome = health.DANGER, true, "abandoned"
    end,
  },
}

support "richard" {
  name = "Richard",
  icon = "radio",
  text = "Dependable To The End: if he dies on a mission, the danger level falls by 2.",
  before "mission_death" {
    name = "Dependable To The End",
    mission = "holder",
    run = function(self)
      say("{} holds out to the end.", self)
      emit.danger { amount = -2 }
    end,
  },
}

support "enrico" {
  name = "Enrico",
  icon = "officer",
  text = "Veteran: he may shuffle a mission's first encounter card back into the deck, unresolved.",
  instead "mission_card" {
    name = "Veteran",
    mission = "holder",
    first = true,
    when = function(_, e)
      return not e.card.gone
    end,
    may = function(_, e)
      return text("Veteran: shuffle this card ({}) back?", e.card.symbols)
    end,
    run = function(self, e)
      say("{} shuffles it back.", self)
      place(e.card, find "encounter-deck")
      find("encounter-deck"):shuffle()
    end,
  },
}

support "wesker" {
  name = "Wesker",
  icon = "suit",
  text = "Familiar Surroundings: he ignores the first wound of each mission.",
  stand_in = { "text" },
  instead "mission_wound" {
    name = "Familiar Surroundings",
    mission = "holder",
    first = true,
    run = function(self)
      say("{} knows where not to tread.", self)
    end,
  },
}

value "available" {
  doc = "Whether a character in the reserve can be assigned to a mission.",
  base = function(agent)
    return not (agent:is "brad" and agent.exhausted)
  end,
}

extend.kind "game" { fields = { mustered = { "boolean", default = false, doc = "The reserve has been made." } } }

local function muster()
  game.mustered = true
  for _, id in ipairs(definitions "support") do
    create(id, find(definition(id).starts_in))
  end
  for _, id in ipairs(definitions "character") do
    if not exists(id) then
      create(id, find "survivor-deck")
    end
  end
  find("survivor-deck"):shuffle()
  for _, character in ipairs(party()) do
    character.kerosene = value.kerosene_limit(character)
  end
end

rule "the-reserve" {
  before "set_up" {
    name = "Muster",
    when = function()
      return not game.mustered and not game.scenario.tutorial
    end,
    run = muster,
  },
  modify "carries_over" { name = "The reserve", of = "reserve", set = true },
  modify "carries_over" { name = "The survivor deck", of = "survivor-deck", set = true },
}

---Draws from the survivor deck into the reserve.
function reserve.find_survivor()
  local survivor = find("survivor-deck"):draw(find "reserve")
  say(survivor and "{} is found, and joins the reserve." or "Nobody else is left to find.", survivor)
end

---@param agent agent
---@param levels integer
function reserve.heal(agent, levels)
  if levels > 0 and agent.health < health.FINE then
    agent.health = math.min(health.FINE, agent.health + levels)
    say("{} heals: {}/{}.", agent, agent.health, health.FINE)
  end
end

---@param old character
---@param new character
local function switch(old, new)
  place(new, game)
  seat(list.map(party(), function(member)
    return member == old and new or member
  end))
  say("{} takes over from {}.", new, old)
  local handed = choose_some(new, text("What does {} take over?", new), old:contents "item", {
    verb = "keep",
    max = new:free_slots(),
    hint = answers.take_over(new),
  })
  for _, item in ipairs(old:contents "item") do
    local is_kept = list.has(handed, item)
    place(item, is_kept and new or find "stored-items")
    say(is_kept and "{2} takes over the {1}." or "The {1} goes into the item box.", item, new)
  end
  local spilt = old.kerosene - new:gain_kerosene(old.kerosene)
  if spilt > 0 then
    say("{} kerosene is over {}'s limit, and is lost.", spilt, new)
  end
  old.kerosene = 0
  place(old, find "reserve")
end

---Lets each player swap their character for a main character in the reserve.
function reserve.offer_switches()
  for _, old in ipairs(party()) do
    local new = choose(old, text("Does anyone take over from {}?", old), find("reserve"):contents "character", {
      verb = "switch",
      none = text("{} goes on", old),
      hint = answers.switch(old),
    })
    if new then
      switch(old, new)
    end
  end
end

return reserve
