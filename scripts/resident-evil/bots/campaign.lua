-- What the greedy bot keeps, in a campaign that is played on a map.
local worth = require "bots/worth"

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
  modify "worth_hunting" {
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
  modify "worth_storing" {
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
