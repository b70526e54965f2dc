-- Breaking the code, and getting into the lab.
local ask = require "questions"
local corners = require "corners"
local darkness = require "darkness"

local MOST_CHIPS = 3

pile "security-board" { name = "chips on the security board", icon = "computer" }

feature "terminal" {
  name = "Terminal",
  text = "For 2 AP, enters a code chip.",
  symbol = "T",
  ink = "cyan",
  icon = "computer",
}

feature "laboratory" {
  name = "Mortimer's lab",
  text = "The lab opens when the last code token goes. The first to enter starts the showdown.",
  symbol = "!",
  icon = "flask",
  ink = "magenta",
  after "enter" {
    who = "survivor",
    room = "holder",
    priority = "finding-the-lab",
    when = function()
      return not game.keeper
    end,
    run = function(_, e)
      game.keeper, game.lab = e.who, e.room
      say("{} takes the antidote, and must live.", e.who)
      switch_phase("exploration", "showdown")
    end,
  },
}

event "crack" {
  doc = "Tokens of these colours leave the security board.",
  fields = { colours = "string[]" },
  resolve = function(e)
    game.code = list.minus(game.code, e.colours)
    if #game.code > 0 then
      say("Cracked: {}. The code is down to {}.", e.colours, game.code)
      return
    end
    say "The code is broken, and the lab opens."
    for _, seal in ipairs(occupants(find "laboratory", "seal")) do
      seal:lift()
    end
    emit.look {}
  end,
}

---The code tokens that a chip's icons would remove.
---@param chip chip
---@return string[]
local function matches(chip)
  local left = game.code
  return list.filter(chip.icons, function(icon)
    local found = list.has(left, icon)
    left = list.without(left, icon)
    return found
  end)
end

---@param colour string
---@return boolean
local function may_crack(colour)
  return can.crack { colours = { colour } }
end

---@return table[] options
local function single_tokens()
  return list.map(list.filter(game.code, may_crack), function(colour)
    return { value = { colour }, id = colour, label = text("One {} token", colour) }
  end)
end

event "enter_chip" {
  fields = { who = "survivor", chip = "chip" },
  can = function()
    if #game.code == 0 then
      return false, "the code is broken"
    elseif not list.find(game.code, may_crack) then
      return false, "no code token may be removed"
    end
    return #find "security-board" < MOST_CHIPS, "the security board takes only {} chips", MOST_CHIPS
  end,
  resolve = function(e)
    say("{} enters the {}.", e.who, e.chip)
    place(e.chip, find "security-board")
    local matched, options = matches(e.chip), single_tokens()
    local cracks_all = can.crack { colours = matched }
    if #matched > 1 and cracks_all then
      table.insert(options, 1, { value = matched, id = "matching", label = text("All that match: {}", matched) })
    end
    local about = { question = "crack", chip = e.chip }
    local colours = #matched == #game.code and cracks_all and matched
      or ask.one(e.who, about, "Which code tokens go?", options, { verb = "crack" })
    if colours then
      emit.crack { colours = colours }
    end
  end,
}

action "enter" {
  label = function(_, chip)
    return text("Enter the {} (2 AP); it matches {}", chip, matches(chip))
  end,
  cost = corners.COST,
  when = function(survivor)
    return corners.offers(survivor, "terminal")
  end,
  args = {
    pick("chip", function(survivor)
      return survivor:contents "chip"
    end),
  },
  can = function(survivor, chip)
    return can.enter_chip { who = survivor, chip = chip }
  end,
  run = function(survivor, chip)
    survivor.cell.served = true
    emit.enter_chip { who = survivor, chip = chip }
  end,
}

action "bypass" {
  label = "Remove a code token: darkness +1",
  cost = 0,
  shared = true,
  when = function()
    if #game.code == 0 then
      return false, "the code is broken"
    elseif not list.find(game.code, may_crack) then
      return false, "no code token may be removed"
    end
    return darkness.can_pay(1)
  end,
  run = function()
    local about = { question = "crack" }
    emit.crack { colours = ask.one("team", about, "Which code token goes?", single_tokens(), { verb = "crack" }) }
    darkness.advance(1)
  end,
}

return { MOST_CHIPS = MOST_CHIPS }
