-- The expansion's ten cards. The book does not say how the deck's nine divide, or give their icons.
local ask = require "ddd/questions"
local reactor = require "reactor"

item "radiation-pills" {
  name = "Radiation Pills",
  text = "Clears all of the user's radiation levels.",
  icon = "pill",
  icons = { "green", "white" },
  copies = 5,
  can_use = function(_, user)
    return user:has "radiation-level" ~= nil, "{} is not irradiated", user
  end,
  use = function(_, user)
    destroy(user:contents "radiation-level")
    say("{} is free of radiation.", user)
  end,
}

gear "radiation-suit" {
  name = "Radiation Suit",
  text = "Radiation checks have 1 die.",
  icon = "mask",
  icons = { "orange", "purple" },
  copies = 4,
  makes_way = true,
  modify "exposure" {
    of = "holder",
    when = function(self)
      return self.in_hand
    end,
    max = 1,
  },
}

extend.kind "game" {
  fields = {
    specialist = { "survivor?", doc = "Who starts with the decontamination kit." },
    assistant = { "survivor?", doc = "Who has worked with the kit's holder in this round." },
  },
}

---@param survivor survivor
---@return boolean
local function may_assist(survivor)
  local kit = survivor.cell:all("decontamination-kit")[1]
  return kit ~= nil and kit.at ~= survivor and (game.assistant or survivor) == survivor
end

item "decontamination-kit" {
  name = "Decontamination Kit",
  text = "Its holder checks with 1 die and removes radiation for 2 AP. One assistant a round: 2 dice, and 3 AP.",
  icon = "spray",
  icons = { "red", "yellow" },
  copies = 0,
  modify "exposure" { of = "holder", max = 1 },

  before "radiation_check" {
    name = "Assisting",
    when = function(_, e)
      return e.dice > 2 and may_assist(e.who)
    end,
    run = function(_, e)
      local prompt = text("Does {} assist in this round, and so check with 2 dice?", e.who)
      if game.assistant or ask.whether(e.who, { question = "assist", who = e.who }, prompt) then
        game.assistant, e.dice = e.who, 2
      end
    end,
  },
}

rule "hazmat-specialist" {
  after "set_up" {
    run = function()
      local prompt = "Who is the hazmat specialist?"
      game.specialist = ask.one("team", { question = "specialist" }, prompt, party(), { verb = "specialist" })
      create("decontamination-kit", game.specialist)
    end,
  },
  after "equip" {
    name = "The kit is a starting card",
    when = function(_, e)
      return e.who == game.specialist and #all "decontamination-kit" == 0
    end,
    run = function(_, e)
      create("decontamination-kit", e.who)
    end,
  },
  before "start of round" {
    run = function()
      game.assistant = nil
    end,
  },
}

---@param survivor survivor
---@return integer
local function cleaning_cost(survivor)
  return survivor:has "decontamination-kit" and 2 or 3
end

action "decontaminate" {
  label = function(survivor)
    return text("Remove the radiation ({} AP)", cleaning_cost(survivor))
  end,
  cost = cleaning_cost,
  when = function(survivor)
    if not survivor.tile:has "radiation-marker" then
      return false, "there is no radiation here"
    elseif survivor.tile == reactor.tile() then
      return false, "only a shutdown clears the reactor"
    end
    return survivor:has "decontamination-kit" ~= nil or may_assist(survivor), "it takes the kit's holder or assistant"
  end,
  run = function(survivor)
    if not survivor:has "decontamination-kit" then
      game.assistant = survivor
    end
    destroy(survivor.tile:has "radiation-marker")
    say("{} decontaminates the {}.", survivor, survivor.tile:title())
  end,
}
