-- Bosses. What their cards do is in behaviours.lua.

value "boss_health" {
  doc = "What a boss's dial starts on.",
  base = function(boss)
    return boss.hit_points
  end,
  min = 1,
}

-- Kept apart from `movement`, so that what hurries other enemies passes a boss by.
value "boss_movement" {
  doc = "How many squares a move line takes a boss.",
  base = function(boss)
    return boss.movement
  end,
  min = 0,
}

value "confined" { doc = "Whether a boss's tile is an arena, which no attack crosses and nobody leaves.", base = false }

extend.kind "scenario" {
  fields = {
    boss_lies_in_wait = {
      "boolean",
      default = false,
      doc = "The first character onto a boss's tile draws a behaviour card at once, so no boss dies without acting.",
    },
  },
}

kind "behaviour" {
  doc = "A card of a boss's behaviour deck.",
  anonymous = true,
  fields = {
    lines = {
      "table",
      doc = 'From the top: "move", a function of the boss and the drawer, or a profile like an enemy\'s `attack`, '
        .. "which may have `all = true` to attack each character in range.",
    },
    supply = { "integer", default = 1, doc = "How many copies the boss brings." },
    set_aside = { "boolean", default = false, doc = "It stays out of the deck until a rule calls for it." },
  },
  -- The boss makes its own deck, in an add-on too.
  defaults = { copies = 0, icon = "skull" },
}

---Makes a behaviour deck as it comes in the box, whatever an earlier fight has left.
---@param deck pile
local function build(deck)
  deck:shuffle_in(find(deck.discards))
  destroy(deck:contents())
  for _, id in ipairs(definitions "behaviour") do
    local card = definition(id)
    for _ = 1, card.deck == deck.id and not card.set_aside and card.supply or 0 do
      create(id, deck)
    end
  end
  deck:shuffle()
end

---Whether a step from one place to another would leave a boss's arena.
---@param boss boss
---@param from? entity
---@param to entity
---@return boolean
local function leaves(boss, from, to)
  return from ~= nil and from.tile == boss.tile and to.tile ~= boss.tile and value.confined(boss)
end

---@param boss boss
---@param character character
---@return boolean
local function is_outside(boss, character)
  return character.tile ~= boss.tile and value.confined(boss)
end

local NO_WAY_OUT = "nobody leaves a boss's tile while it lives"

kind "boss" {
  is = "enemy",
  unique = true,
  fields = {
    behaviours = { "id:pile", doc = "Its behaviour deck." },
    later_decks = { "id:pile[]", default = {}, doc = "Other behaviour decks, to which `use_deck` may change it." },
  },
  defaults = {
    size = 4,
    icon = "brute",
    threat = 0,
    supply = 1,
    reacts = false,
    attack = { range = 0 },
    init = function(self)
      self:use_deck(self.behaviours)
    end,
    describe = function(self)
      return text("{} health", self:health_left())
    end,
    suffer = function(self, amount, source)
      self.wounds = self.wounds + math.max(amount, 0)
      say("{} takes {} damage: {} health left.", self, amount, self:health_left())
      if self:health_left() == 0 then
        emit.kill { target = self, source = source, at = self.cell }
      end
    end,
  },
  methods = {
    ---The health that it has left.
    ---@param self boss
    ---@return integer
    health_left = function(self)
      return math.max(0, value.boss_health(self) - self.wounds)
    end,

    ---The characters whom it takes notice of.
    ---@param self boss
    ---@return character[]
    foes = function(self)
      return list.filter(party(), function(character)
        return character:standing() and not is_outside(self, character)
      end)
    end,

    ---Makes a behaviour deck afresh, and draws from it from now on.
    ---@param self boss
    ---@param id string
    use_deck = function(self, id)
      self.behaviours = id
      build(find(id))
    end,

    ---Has a character draw a behaviour card, and resolves it.
    ---@param self boss
    ---@param character character
    behave = function(self, character)
      local deck = find(self.behaviours)
      local card = deck:draw()
      if card then
        emit.behaviour { boss = self, card = card, who = character }
        if not card.gone then
          place(card, find(deck.discards))
        end
      else
        say("{} does nothing: the {} has no cards.", self, deck)
      end
    end,

    ---Resolves a card that is set aside, as if a character had drawn it.
    ---@param self boss
    ---@param id string
    ---@param character character
    perform = function(self, id, character)
      emit.behaviour { boss = self, card = self:has(id) or create(id, self), who = character }
    end,
  },

  forbid "enemy_attack" {
    name = "No basic attack",
    reason = "a boss never reacts",
    enemy = "self",
    when = function(_, e)
      return not e.attack
    end,
  },
  forbid "move" { name = "Immovable", reason = "a boss cannot be pushed", who = "self", how = "push" },

  instead "tension_rises" {
    name = "Behaviour",
    when = function(self, e)
      return e.who.tile == self.tile
    end,
    run = function(self, e)
      self:behave(e.who)
    end,
  },

  after "enter" {
    name = "Lying in wait",
    priority = "just-behind",
    limit = "once per scenario",
    when = function(self, e)
      return game.scenario.boss_lies_in_wait and e.tile == self.tile and e.who:standing()
    end,
    run = function(self, e)
      say("{} has been lying in wait.", self)
      self:behave(e.who)
    end,
  },

  forbid "move" {
    name = "Arena",
    reason = NO_WAY_OUT,
    when = function(self, e)
      return (e.who == self or e.who:is "character") and leaves(self, e.from, e.to)
    end,
  },
  forbid "action:move" {
    name = "Arena: walking out",
    reason = NO_WAY_OUT,
    when = function(self, e)
      return leaves(self, e.actor, e.target)
    end,
  },
  forbid "action:attack" {
    name = "Arena: attacking from outside",
    reason = "a boss can be attacked only from its own tile",
    target = "self",
    when = function(self, e)
      return is_outside(self, e.actor)
    end,
  },
  forbid "damage" {
    name = "Arena: tension passes by",
    reason = "cards and encounters do not affect a boss",
    target = "self",
    when = function(self, e)
      local source = e.source
      return source and (source:is "tension" or source:is "narrative" or source:is "happening") and value.confined(self)
    end,
  },
}

value "can_be_won" {
  doc = "Whether a scenario can still be completed without the dead character given as the context.",
  base = true,
}

-- One whom a boss knocks out, and who then dies for want of a Spray, has died of the boss's attack too.
rule "boss-casualties" {
  modify "death_loses" {
    when = function(_, character)
      return character.felled_by and character.felled_by:is "boss" and value.can_be_won(game.scenario, character)
    end,
    set = false,
  },
}
