-- What the greedy bot keeps, and where it goes next, in a campaign.
local worth = require "bots/worth"

value "appeal" {
  doc = "How much a bot wants to play a location next.",
  base = function(location)
    return -list.index(game.campaign.scenarios, location.scenario) - (location:is_won() and 100 or 0)
  end,
}

value "handing_over_worth" {
  doc = "How much a bot wants an item to pass, between scenarios, to the character given as the context.",
  base = function(item, receiver)
    local helps = item:is "weapon" and value.proficient(receiver, item) and not value.proficient(item.at, item)
    return helps and receiver:free_slots() >= value.takes_slots(item) and 1 or -1
  end,
}

value "storing_worth" {
  doc = "How much a bot wants an item in the item box, and not with the character given as the context.",
  base = function(item, character)
    local held = item.at == character and 1 or 0
    if item:is "special_item" then
      return 1
    elseif item:is "first-aid-spray" and #character:contents "first-aid-spray" > held then
      return 1
    elseif item:is "ammunition" and item.loads and not character:has(item.loads) then
      return 0.5
    end
    return character:free_slots() + held >= 2 and -1 or item:is "first-aid-spray" and -0.5 or 0
  end,
}

---@return boolean
local function has_map()
  return game.campaign ~= nil and game.campaign.map
end

---How many Zombies a weapon's rounds will kill, more or less.
---@param weapon weapon
---@return number
local function firepower(weapon)
  return (weapon.ammo or 0) * math.min(1.2, (worth.attack(weapon, 1)))
end

-- A campaign's weapons and Sprays are all in deck B, and a scenario that is won is seldom played again.
rule "scavenging" {
  modify "hunting_worth" {
    of = "deck-b",
    when = function(_, deck)
      return has_map() and #deck > 0
    end,
    set = true,
  },
  modify "worth" {
    of = "weapon",
    when = has_map,
    add = function(_, weapon)
      return weapon.ammo and 20 or 5
    end,
  },
  -- Each character sets out with their few best guns, which leaves room for what they find.
  modify "storing_worth" {
    of = "weapon",
    set = function(_, weapon, character)
      local better = list.filter(character:contents "weapon", function(other)
        local margin = firepower(other) - firepower(weapon)
        return margin > 0 or margin == 0 and other < weapon
      end)
      return (weapon.ammo == 0 or weapon.ammo and #better >= character.slots // 2) and 1 or -1
    end,
  },
}
