-- Hints for the greedy bot, for this title's own terrain and actions.
local worth = require "resident-evil/bots/worth"

extend.value "hazard" {
  base = function(cell, character)
    return cell:has "fire" and #value.burns_on(character) * 0.25 or 0.0
  end,
}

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
      return game.campaign and #deck > 0
    end,
    set = true,
  },
  modify "worth" {
    of = "weapon",
    when = function()
      return game.campaign
    end,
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

extend.action "detonate" {
  hint = function(character, barrel, weapon)
    local gain = list.sum(all("enemy", reach(barrel, 1)), function(enemy)
      local damage = enemy.at == barrel.at and barrel.blast or barrel.splash
      local share = math.min(1, damage / (enemy.hit_points - enemy.wounds))
      return enemy:is "boss" and damage or 3 * share * worth.menace(enemy, distance(enemy, character))
    end)
    return gain - 0.2 - worth.attack(weapon, 1)
  end,
}

extend.action "supervisor" {
  hint = function()
    return #find "tension-deck" <= 2 and not value.reshuffles(game.scenario) and 10
  end,
}
