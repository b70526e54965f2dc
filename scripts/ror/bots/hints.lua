-- What each action is worth to the greedy bot.
local outlook = require "bots/outlook"
local survivors = require "survivors"
local worth = require "bots/worth"

local HASTE = { fast = 0.5, normal = 0.2, slow = 0 }

---What a Reset would bring back, unless someone has chosen theirs already.
---@return number
local function refreshment()
  local total = 0
  for _, survivor in ipairs(survivors.living()) do
    if survivor.card and survivor.card:is "reset" then
      return -2
    end
    total = total + worth.refreshment(survivor)
  end
  return total - 2
end

extend.action "play" {
  hint = function(survivor, card)
    local view = outlook.of(survivor)
    local gain = outlook.best(view, value.icons(survivor, card), card) - outlook.at(view, survivor.cell, {}, card)
    local extra = card.effect == "reset" and refreshment() or card.effect and card.effect ~= "retool" and 2 or 0
    return gain + extra + HASTE[card.speed] * (1 + (view.harm[survivor.cell] or 0))
  end,
}

extend.action "end" { hint = 0 }

value "step_worth" {
  doc = "To a bot, a step to a location. The context has `who`, the steps `left` after it, and the `icons` left.",
  base = function(to, plan)
    local who, view = plan.who, outlook.of(plan.who)
    local judge = outlook.judge(view, plan.icons, who.using)
    return outlook.step(view, who.cell, to, plan.left, judge) - judge(who.cell)
  end,
}

extend.action "move" {
  hint = function(who, to)
    local view, card = outlook.of(who), who.using
    local after = who:is "drone" and {} or list.without(who.icons, who:icon_for "move")
    local there = outlook.step(view, who.cell, to, value.movement(who, card) - 1, outlook.judge(view, after, card))
    return there - outlook.at(view, who.cell, who:is "drone" and {} or who.icons, card)
  end,
}

---How many attacks a figure can still make in this turn.
---@param who ally
---@return integer
local function attacks_left(who)
  return who:is "drone" and 1 or list.count(who.icons, function(icon)
    return icon:find "attack" ~= nil
  end)
end

---What the survivor whose turn is about to come could add to a drone's damage.
---@param foe foe
---@return integer
local function follow_up(foe)
  local survivor = game.marked
  local card = survivor:is "survivor" and not during "actions" and survivor.card
  if not card or distance(survivor, foe) > value.range(survivor, card) then
    return 0
  end
  return list.sum(card.icons, function(icon)
    return icon:find "attack" and value.attack_damage(survivor, { target = foe, card = card }) or 0
  end)
end

---@param who ally
---@param foe foe
---@param card entity
---@param attacks integer
---@return number
local function attack_worth(who, foe, card, attacks)
  local gain = outlook.attack(who, foe, card, attacks)
  if gain > 0 then
    return gain + (worth.coming(foe) and 0.5 or 0)
  end
  -- A blow that cannot kill may still stun, set off an item, or soften the target for the card to come.
  local amount = value.attack_damage(who, { target = foe, card = card })
  return 0.1 + 0.4 * worth.hit(foe, amount + follow_up(foe))
end

extend.action "attack" {
  hint = function(who, foe)
    return attack_worth(who, foe, who.using, attacks_left(who))
  end,
}

extend.action "heal" {
  hint = function(_, patient)
    return worth.healing(patient, 1)
  end,
}

extend.action "armor" { hint = 1.1 }

extend.action "reveal" { hint = 0.3 }

extend.action "use" {
  hint = function(survivor, feature)
    return worth.feature(survivor, feature)
  end,
}

extend.action "complete" {
  hint = function(survivor)
    return worth.objective(survivor, survivor.cell, all("teleporter")[1])
  end,
}

extend.action "lend" {
  hint = function(drone, survivor, icon)
    local view = outlook.of(survivor)
    local gain = outlook.best(view, { icon }, drone) - outlook.at(view, survivor.cell, {}, drone)
    for _, foe in ipairs(icon:find "attack" and view.foes or {}) do
      if distance(survivor, foe) <= value.range(survivor, drone) then
        gain = math.max(gain, attack_worth(survivor, foe, drone, 1))
      end
    end
    return gain - (icon == "move/attack" and 0.2 or 0.1)
  end,
}
