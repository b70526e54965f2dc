-- The Planning Phase. A monster's card is drawn only at the reveal, so until then nobody can know it.
local answers = require "bots/answers"
local row = require "row"
local survivors = require "survivors"

local PACE = { slow = 1, normal = 2, fast = 3 }
local SPEEDS = { "slow", "normal", "fast" }

phase "planning" { parts = { "choose-cards", "monster-cards", "drone-tokens", "reveal" } }

---@return survivor[]
local function undecided()
  return list.filter(survivors.living(), function(survivor)
    return not survivor.card
  end)
end

phase "choose-cards" {
  actions = true,
  team = undecided,
  done = function()
    return #undecided() == 0
  end,
  prompt = function()
    return "Choose a card for this round"
  end,
}

action "play" {
  phase = "choose-cards",
  args = {
    pick("skill", function(survivor)
      return survivor:hand()
    end, function(survivor, card)
      return false, "{} is not in {}'s hand", card, survivor
    end),
  },
  label = function(_, card)
    return text("{} ({}){}", card, card:caption(), card.text and ". " .. card.text or "")
  end,
  run = function(survivor, card)
    survivor.card = card
    row.append(survivor)
  end,
}

value "opponents" {
  doc = "The monster types, and the boss, that add a card to this round's row.",
  base = function()
    return all "species"
  end,
}

phase "monster-cards" {
  run = function()
    for _, opponent in ipairs(value.opponents(game)) do
      if #find(opponent.tactics) > 0 then
        row.append(opponent)
      end
    end
  end,
}

value "speed" {
  doc = "The speed of someone's card in the row: 1 is slow, 2 normal and 3 fast.",
  min = PACE.slow,
  max = PACE.fast,
  base = function(entry)
    return PACE[entry.card.speed]
  end,
}

---The cards of one speed: monsters from the largest down, then survivors as they like.
---@param speed integer
---@return entity[]
local function in_order(speed)
  local order, tied = {}, {}
  for _, entry in ipairs(game.row) do
    if value.speed(entry) == speed then
      table.insert(entry:is "survivor" and tied or order, entry)
    end
  end
  order = list.sorted(order, function(opponent)
    return -opponent.rank
  end)
  local settings = { verb = "next", hint = answers.next }
  while #tied > 0 do
    local survivor = choose("team", "Their cards are equally fast. Who goes next?", tied, settings)
    order[#order + 1], tied = survivor, list.without(tied, survivor)
  end
  return order
end

event "order_row" {
  doc = "The revealed cards are sorted by speed. A `before` hook is the last chance to change one.",
  fields = {},
  resolve = function()
    for _, entry in ipairs(game.row) do
      local speed = SPEEDS[value.speed(entry)]
      if speed ~= entry.card.speed then
        say("{}: {} ({}, and now {}).", entry, entry.card, entry.card.speed, speed)
      end
    end
    game.row = list.join(in_order(PACE.fast), in_order(PACE.normal), in_order(PACE.slow))
    say("The action row: {}.", game.row)
  end,
}

phase "reveal" {
  run = function()
    for _, entry in ipairs(game.row) do
      entry.card = entry.card or find(entry.tactics):draw(entry)
      say("{}: {} ({}).", entry, entry.card, entry.card.speed)
    end
    emit.order_row {}
  end,
}
