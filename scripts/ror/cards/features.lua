-- Interactables and discoveries. The teleporter is in bosses.lua. A stage lists how many of each it has.
local items = require "items"
local survivors = require "survivors"

---A benefit that is an item.
---@param rarity string
---@param count? integer how many are revealed to choose from
---@param category? string
---@return fun(self: feature, user: survivor)
local function loot(rarity, count, category)
  return function(_, user)
    items.offer(user, rarity, count, category)
  end
end

interactable "gold-barrel" {
  name = "Gold Barrel",
  text = "Free: every survivor gains 1 gold.",
  symbol = "$",
  icon = "barrel",
  benefit = function()
    for _, survivor in ipairs(survivors.living()) do
      emit.gain_gold { who = survivor }
    end
  end,
}

interactable "health-barrel" {
  name = "Health Barrel",
  text = "Free: 1 health for you, or for someone with you.",
  symbol = "+",
  icon = "heart",
  benefit = function(self, user)
    local hurt = list.filter(survivors.within(user, 0), function(survivor)
      return can.heal { target = survivor, source = self }
    end)
    local patient = choose(user, "Who heals?", hurt, { verb = "heal" })
    if patient then
      emit.heal { target = patient, source = self }
    end
  end,
}

interactable "small-chest" {
  name = "Small Chest",
  text = "1 gold: a Common item.",
  symbol = "c",
  price = { gold = 1 },
  benefit = loot "common",
}

for _, category in ipairs { "Damage", "Healing", "Utility" } do
  interactable(category:lower() .. "-chest") {
    name = category .. " Chest",
    text = "2 gold: a Common " .. category .. " item.",
    symbol = "c" .. category:sub(1, 1):lower(),
    price = { gold = 2 },
    benefit = loot("common", 1, category:lower()),
  }
end

discovery "multishop" {
  name = "Multishop Terminal",
  text = "3 gold: one of three Common items.",
  symbol = "S",
  icon = "shop",
  price = { gold = 3 },
  benefit = loot("common", 3),
}

discovery "large-chest" {
  name = "Large Chest",
  text = "3 gold: an Uncommon item.",
  symbol = "K",
  price = { gold = 3 },
  benefit = loot "uncommon",
}

-- Locked at first. Once unlocked, each is in every stage.

discovery "shrine-of-blood" {
  name = "Shrine of Blood",
  text = "2 health: gain 2 gold. It stays.",
  symbol = "B",
  icon = "blood",
  price = { health = 2 },
  stays = true,
  copies = 1,
  stand_in = true,
  benefit = function(_, user)
    emit.gain_gold { who = user, amount = 2 }
  end,
}

discovery "legendary-chest" {
  name = "Legendary Chest",
  text = "4 gold: a Legendary item.",
  symbol = "Y",
  icon = "gem",
  price = { gold = 4 },
  copies = 1,
  stand_in = true,
  benefit = loot "legendary",
}
