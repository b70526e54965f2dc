-- Gaining and using items. A face-down item lies in a pile, where its hooks do not count.
local answers = require "bots/answers"
local items = {}

local NEXT_UP = { common = "uncommon", uncommon = "legendary" }

for _, rarity in ipairs { "common", "uncommon", "legendary" } do
  pile(rarity .. "-deck") { name = rarity .. " items", face_down = true, discards = rarity .. "-discards" }
  pile(rarity .. "-discards") { name = rarity .. " discards" }
end

---Moves a card of an item deck, or sets it aside. Whoever held it loses the health that it made room for.
---@param card loot
---@param to? pile
local function move_item(card, to)
  local holder = card.at
  place(card, to)
  if holder and holder:is "survivor" then
    holder:cap_health()
  end
end

kind "loot" {
  doc = "A card of an item deck.",
  anonymous = true,
  fields = { rarity = one_of("common", "uncommon", "legendary") },
  methods = {
    ---@param self loot
    discard = function(self)
      if not self.gone then
        move_item(self, find(self.rarity .. "-discards"))
      end
    end,
  },
}

kind "rarity_upgrade" { is = "loot" }

kind "item" {
  is = "loot",
  fields = {
    category = one_of("damage", "healing", "utility"),
    owner = { "survivor?", doc = "Who last turned it face-down." },
    dormant = { "boolean", default = false, doc = "Whether it does nothing for now, being used up or declined." },
  },
  defaults = {
    ---@param self item
    on_destroy = function(self)
      if self.at and self.at:is "survivor" then
        move_item(self)
      end
    end,
  },
  methods = {
    ---Turns it face-down until the next reset, and returns its owner.
    ---@param self item
    ---@return survivor
    flip = function(self)
      self.owner = self.at
      say("{} flips {}.", self.owner, self)
      move_item(self, find "face-down-items")
      return self.owner
    end,
  },
}

kind "common" { is = "item", defaults = { rarity = "common", deck = "common-deck", copies = 1 } }
kind "uncommon" { is = "item", defaults = { rarity = "uncommon", deck = "uncommon-deck", copies = 1 } }
kind "legendary" { is = "item", defaults = { rarity = "legendary", deck = "legendary-deck", copies = 1 } }

extend.kind "survivor" {
  methods = {
    ---@param self survivor
    ---@return item[]
    face_down_items = function(self)
      return list.filter(find("face-down-items"):contents(), function(item)
        return item.owner == self
      end)
    end,

    ---Face-up or face-down.
    ---@param self survivor
    ---@return item[]
    items = function(self)
      return list.join(self:contents "item", self:face_down_items())
    end,
  },
}

value "slots" { doc = "How many items a survivor can hold.", base = 6 }

value "items_shown" {
  doc = "How many items a survivor has to choose from. The context is the printed number.",
  base = function(_, count)
    return count
  end,
}

---Items as options that show their text.
---@param cards item[]
---@return table[]
local function captioned(cards)
  local options, seen = {}, {}
  for _, item in ipairs(cards) do
    local down = item.at == find "face-down-items"
    local id = down and item.def .. " face-down" or item.def
    if not seen[id] then
      local label = text(down and "{}, face-down. {}" or "{}. {}", item, item.text)
      seen[id], options[#options + 1] = true, { value = item, id = id, label = label }
    end
  end
  return options
end

event "gain" {
  fields = { who = "survivor", item = "item" },
  can = function(e)
    if e.who.dead then
      return false, "{} is dead", e.who
    end
    return not e.item.gone, "{} has left the game", e.item
  end,
  resolve = function(e)
    if e.item.gone then
      e.cancelled = true
      return
    end
    local survivor = e.who
    say("{} gains {}. {}", survivor, e.item, e.item.text)
    tally("items-gained", 1)
    place(e.item, survivor)
    if #survivor:items() > value.slots(survivor) then
      local dropped = choose(survivor, "That is one item too many. Discard which?", captioned(survivor:items()), {
        verb = "discard",
        hint = answers.discard(survivor),
      })
      say("{} discards {}.", survivor, dropped)
      dropped:discard()
    end
    survivor:cap_health()
  end,
}

---Reveals cards until one is an item, of the category if one is given. A rarity upgrade sends the search up a deck.
---@param rarity string
---@param category? string
---@return item?
local function draw(rarity, category)
  -- What is passed over stays out until the end, so that a deck without a match runs dry.
  local passed, card = {}, find(rarity .. "-deck"):draw()
  while card and not (card:is "item" and card.category == (category or card.category)) do
    passed[#passed + 1] = card
    if card:is "rarity_upgrade" then
      rarity = NEXT_UP[rarity]
      say("A rarity upgrade! The next card is {}.", rarity)
    else
      say("{} is not of the {} category, and is discarded.", card, category)
    end
    card = find(rarity .. "-deck"):draw()
  end
  for _, other in ipairs(passed) do
    other:discard()
  end
  return card
end

---Reveals some items. The survivor gains one of them, and the rest are discarded.
---@param survivor survivor
---@param rarity string
---@param count? integer 1 if left out
---@param category? string
function items.offer(survivor, rarity, count, category)
  local revealed = {}
  for _ = 1, value.items_shown(survivor, count or 1) do
    revealed[#revealed + 1] = draw(rarity, category)
  end
  local allowed = list.filter(revealed, function(card)
    return can.gain { who = survivor, item = card }
  end)
  local item = choose(survivor, "Take which item?", captioned(allowed), {
    verb = "take",
    hint = answers.take(survivor),
  })
  for _, other in ipairs(list.without(revealed, item)) do
    other:discard()
  end
  if item then
    emit.gain { who = survivor, item = item }
  elseif #revealed > 0 then
    say("{} may take none of them.", survivor)
  else
    say("No such item is left.")
  end
end

---The cost of a hook of an item with the flip icon: its holder is asked, and it turns face-down.
---The hook's `run` finds that holder in `self.owner`.
items.FLIP = {
  may = function(item)
    return text("Use {}? {}", item, item.text)
  end,
  hint = answers.FLIP,
  pay = function(item)
    item:flip()
  end,
}

---Whether the holder of an item with no flip icon uses it. They are asked only if that `matters`.
---@param item item
---@param matters any
---@return boolean
function items.is_wanted(item, matters)
  return not matters or game.quick or confirm(item.at, text("Use {}? {}", item, item.text), { hint = answers.USE })
end

---A hook for an item that works once a turn, and is `dormant` once it has. A `limit` would count a refusal as a use.
---@return table
function items.wakes_each_turn()
  return before "start of turn" {
    quiet = true,
    run = function(self)
      self.dormant = false
    end,
  }
end

---For packs of version 1, the keys of a hook whose cost is `FLIP`.
---`run(owner, e, item)` is its effect. `about(e)` tells the owner what the log has not yet.
---@param hook table
---@return table
function items.flips(hook)
  local keys = {}
  for key, setting in pairs(hook) do
    keys[key] = key ~= "about" and key ~= "hint" and setting or nil
  end
  keys.run = function(self, e)
    local question = text("{}Use {}? {}", hook.about and hook.about(e) .. " " or "", self, self.text)
    if confirm(self.at, question, { hint = hook.hint and hook.hint(self, e) or answers.FLIP }) then
      hook.run(self:flip(), e, self)
    end
  end
  return keys
end

return items
