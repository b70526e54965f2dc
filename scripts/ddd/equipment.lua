-- Carrying and using equipment. The cards are in weapons.lua and items.lua.
local ask = require "questions"
local hands = require "hands"

local MOST_AMMO = 8

pile "equipment-deck" { name = "equipment deck", face_down = true, icon = "bag" }

kind "item" {
  anonymous = true,
  fields = {
    icons = { "string[]", default = {}, doc = "The code colours that it shows." },
    hands = { "integer", default = 0, doc = "With 0, it works from any slot." },
    in_hand = false,
    douses = { "integer", default = 0, doc = "The burn markers that it removes for 1 AP." },
    ap = { "integer", default = 0, doc = "What `use` costs." },
    use = { "function?", doc = "`function(self, user, target)`: what the card does. It is then discarded." },
    targets = { "function?", doc = "`function(self, user)`: what it could be used on, if it needs anything." },
    can_use = { "function?", doc = "`function(self, user, target)`: whether using it would do anything, and why not." },
  },
  defaults = { deck = "equipment-deck", init = hands.pick_up, stand_in = { "icons", "hands", "copies" } },
  methods = {
    ---@param self item
    ---@return string
    caption = function(self)
      return text("{} [{}]", self.name, table.concat(self.icons, " "))
    end,
  },
}

kind "weapon" {
  is = "item",
  fields = {
    dice = "integer",
    range = { "integer", default = 0, doc = "0 is a melee weapon." },
    ammo = { "integer?", doc = "The cubes on it. A melee weapon has none." },
  },
  defaults = {
    hands = 1,
    stand_in = { "icons", "hands", "copies", "dice", "range", "ammo" },

    ---@param self weapon
    ---@return string
    caption = function(self)
      return text("{}{} [{}]", self.name, self.ammo and " " .. self.ammo or "", table.concat(self.icons, " "))
    end,
  },
}

value "slots" { doc = "How many cards and virus tokens a survivor can carry.", base = 5, min = 0 }

---@param item item
---@return boolean, string? reason
local function can_discard(item)
  return can.discard { item = item }
end

---@param item item
---@return table
local function item_option(item)
  return { value = item, label = item:caption() }
end

extend.kind "survivor" {
  methods = {
    ---@param self survivor
    ---@return integer
    free_slots = function(self)
      return value.slots(self) - #self:contents "item" - #self:contents "virus-token"
    end,

    ---@param self survivor
    discard_one = function(self)
      local item = ask.one(self, { question = "discard", who = self }, text("What does {} give up?", self), function()
        return list.map(list.filter(self:contents "item", can_discard), item_option)
      end, { verb = "discard" })
      if item then
        emit.discard { item = item }
      end
    end,

    ---@param self survivor
    make_room = function(self)
      for _ = 1, -self:free_slots() do
        if self:free_slots() < 0 then
          self:discard_one()
        end
      end
    end,
  },
}

event "equip" {
  doc = "A survivor gets the starting card, at set-up or on coming back.",
  fields = { who = "survivor" },
  resolve = function(e)
    create(e.who.weapon, e.who)
  end,
}

---@param e event.gain
---@return boolean
local function can_take(e)
  return e.who.in_play and not e.item.gone
end

event "gain" {
  fields = { who = "survivor", item = "item" },
  can = can_take,
  resolve = function(e)
    if not can_take(e) then
      e.cancelled = true
      return
    end
    place(e.item, e.who)
    hands.pick_up(e.item)
    e.who:make_room()
    if e.item:is "gear" and e.item.in_play and not e.item.in_hand then
      hands.ready(e.item --[[@as gear]])
    end
  end,
}

event "discard" {
  doc = "A card leaves the game.",
  fields = { item = "item", spent = false },
  resolve = function(e)
    if not e.spent then
      say(e.item.at and "{2} gives up the {1}." or "Nobody can take the {}.", e.item, e.item.at)
    end
    destroy(e.item)
  end,
}

event "reload" {
  fields = { weapon = "weapon", cubes = "integer" },
  can = function(e)
    if not e.weapon.ammo then
      return false, "the {} takes no ammunition", e.weapon
    end
    return e.weapon.ammo < MOST_AMMO, "the {} is full", e.weapon
  end,
  resolve = function(e)
    if e.cubes <= 0 then
      e.cancelled = true
      return
    end
    e.weapon.ammo = math.min(MOST_AMMO, e.weapon.ammo + e.cubes)
    say("The {} now holds {}.", e.weapon, e.weapon.ammo)
  end,
}

action "discard" {
  label = "Discard the {}",
  cost = 0,
  args = {
    pick("item", function(survivor)
      return survivor:contents "item"
    end),
  },
  can = function(_, item)
    return can_discard(item)
  end,
  run = function(_, item)
    emit.discard { item = item }
  end,
}

action "use" {
  label = function(_, item, target)
    local named = target and (target:is "survivor" or target:is "lock")
    return text(named and "Use the {} on {}" or target and "Use the {} on the {}" or "Use the {}", item, target)
  end,
  args = {
    pick("item", function(survivor)
      return list.filter(survivor:contents "item", function(item)
        return item.use
      end)
    end),
    pick("entity?", function(survivor, item)
      return item.targets and item:targets(survivor) or {}
    end),
  },
  can = function(survivor, item, target)
    if item.targets and not target then
      return false, "the {} needs something to be used on", item
    elseif item.can_use then
      return item:can_use(survivor, target)
    end
    return true
  end,
  cost = function(_, item)
    return math.max(item.ap, 0)
  end,
  run = function(survivor, item, target)
    say("{} uses the {}.", survivor, item)
    item:use(survivor, target)
    if not item.gone then
      emit.discard { item = item, spent = true }
    end
  end,
}

return { MOST_AMMO = MOST_AMMO }
