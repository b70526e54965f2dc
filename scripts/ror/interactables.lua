-- Interactables lie on borders and discoveries on corners. A face-down one is a blank, and is drawn when turned up.
local actions = require "actions"

pile "interactable-deck" { name = "face-down interactables", face_down = true }
pile "discovery-deck" { name = "face-down discoveries", face_down = true }

kind "blank" { fields = { stands_for = "id:pile" }, defaults = { ink = "grey" } }
blank "unrevealed" {
  name = "Face-down token",
  symbol = "?",
  stands_for = "interactable-deck",
  icon = "question",
  text = "A chest or a barrel. Move across it, or Interact beside it, to turn it up.",
}
blank "undiscovered" {
  name = "Hidden discovery",
  symbol = "D",
  stands_for = "discovery-deck",
  icon = "search",
  text = "Completing an objective beside it turns it up. One of these hides the teleporter.",
}

kind "feature" {
  doc = "An interactable or a discovery.",
  defaults = {
    describe = function(self)
      return self.text
    end,
  },
  fields = {
    price = { "table", default = {}, doc = "Any of `gold`, `health` and `cards` to discard." },
    benefit = { "function?", doc = "What `benefit(self, survivor)` gives. Without one it cannot be used." },
    stays = { "boolean", default = false, doc = "Whether it remains after use." },
  },
}
kind "interactable" { is = "feature", defaults = { ink = "yellow", deck = "interactable-deck" } }
kind "discovery" { is = "feature", defaults = { ink = "magenta", deck = "discovery-deck" } }

-- Prices

---@param survivor survivor
---@return skill[]
local function discardable(survivor)
  return list.filter(survivor:hand(), function(card)
    return can.discard_skill { card = card }
  end)
end

extend.kind "survivor" {
  methods = {
    ---@param self survivor
    ---@param price table
    ---@return boolean, string?, any
    can_pay = function(self, price)
      if self.gold < (price.gold or 0) then
        return false, "it costs {} gold", price.gold
      elseif price.health and math.min(self.health, value.max_health(self)) <= price.health then
        return false, "it costs {} health, and nobody pays with their life", price.health
      end
      return not price.cards or #discardable(self) >= price.cards, "there is no card to discard"
    end,

    ---Health that is paid is not damage, so nothing prevents it.
    ---@param self survivor
    ---@param price table
    pay = function(self, price)
      local gold, health = math.max(price.gold or 0, 0), math.max(price.health or 0, 0)
      self:cap_health()
      self.gold, self.health = self.gold - gold, self.health - health
      if gold > 0 or health > 0 then
        say(gold > 0 and "{1} pays {2} gold." or "{1} pays {3} health.", self, gold, health)
      end
      for _ = 1, price.cards or 0 do
        local card = choose(self, "Discard which card?", discardable(self), { verb = "discard" })
        say("{} discards {}.", self, card)
        emit.discard_skill { card = card }
      end
    end,
  },
}

-- Turning up

event "turn_up" {
  doc = "A blank is replaced by what it stood for, which is `feature` afterwards.",
  fields = { marker = "blank", who = "survivor", feature = "feature?" },
  resolve = function(e)
    local spot = e.marker.at
    e.feature = find(e.marker.stands_for):draw(spot)
    destroy(e.marker)
    say("{} turns up {} on {}.", e.who, e.feature, spot)
  end,
}

rule "passing-over" {
  after "move" {
    who = "survivor",
    priority = "just-ahead",
    run = function(_, e)
      local border = between(e.from, e.to)
      local marker = border and border:has "unrevealed"
      if marker then
        emit.turn_up { marker = marker, who = e.who }
      end
    end,
  },
}

---The candidates of an Interact, and the reason for all others.
---@param sort string
---@return table
local function beside(sort)
  return pick(sort == "unrevealed" and "blank" or sort, function(survivor)
    return occupants(survivor, sort)
  end, function(_, thing)
    return false,
      "{} is not an adjacent {}",
      thing,
      sort == "unrevealed" and "interactable" or "interactable or discovery"
  end)
end

action "reveal" {
  label = function(_, marker)
    return text("Turn up the token on {}", marker.at)
  end,
  args = { beside "unrevealed" },
  when = actions.can_interact,
  can = function(survivor, marker)
    return can.turn_up { marker = marker, who = survivor }
  end,
  run = function(survivor, marker)
    actions.trade_icon(survivor)
    emit.turn_up { marker = marker, who = survivor }
  end,
}

-- Using

event "use" {
  fields = { who = "survivor", feature = "feature" },
  can = function(e)
    if not e.feature.benefit then
      return false, "{} is not something to use", e.feature
    end
    return e.who:can_pay(e.feature.price)
  end,
  resolve = function(e)
    say("{} uses {}.", e.who, e.feature)
    e.who:pay(e.feature.price)
    e.feature:benefit(e.who)
    if not e.feature.stays then
      destroy(e.feature)
    end
  end,
}

action "use" {
  label = function(_, feature)
    return text("Use {}. {}", feature, feature.text)
  end,
  args = { beside "feature" },
  when = actions.can_interact,
  can = function(survivor, feature)
    return can.use { who = survivor, feature = feature }
  end,
  run = function(survivor, feature)
    actions.trade_icon(survivor)
    emit.use { who = survivor, feature = feature }
  end,
}
