-- Hints for the greedy bot, for this title's own terrain and actions.
local worth = require "resident-evil/bots/worth"

extend.value "hazard" {
  base = function(character, cell)
    return cell:has "fire" and #value.burns_on(character) * 0.25 or 0.0
  end,
}

extend.action "detonate" {
  hint = function(character, barrel, weapon)
    local gain = list.sum(all("enemy", reach(barrel, 1)), function(enemy)
      local damage = enemy.at == barrel.at and barrel.blast or barrel.splash
      local share = math.min(1, damage / (enemy.hit_points - enemy.wounds))
      if enemy:is "boss" then
        return enemy.tile == character.tile and damage or 0
      end
      return 3 * share * worth.menace(enemy, distance(enemy, character))
    end)
    return gain - 0.2 - worth.attack(weapon, 1)
  end,
}

extend.action "supervisor" {
  hint = function()
    return #find "tension-deck" <= 2 and not value.reshuffles(game.scenario) and 10
  end,
}
