-- The hints of the questions that the family's rules ask. A rule names one; what needs more than the answer makes one.
-- The rules require this file, so it must require none of them.
local answers = {}

---The first answer, which leaves the order to the game, saves a bot many questions.
---@param answer enemy|string
---@return number
function answers.order_of_reactions(answer)
  return answer == "all" and 1 or 0
end

---An enemy had best appear as far as can be from everyone.
---@param square cell
---@return number
function answers.far_from_the_party(square)
  local _, gap = nearest(square, party())
  return gap or 100
end

---The one with most health leads the way.
---@param character character
---@return number
function answers.who_goes_first(character)
  return character.health - list.index(party(), character) / 10
end

---For a square that a figure is pushed, or otherwise sent, to.
---@param figure figure
---@return fun(square: cell): number?
function answers.square(figure)
  return function(square)
    return value.square_worth(figure, square)
  end
end

-- Inventories

---What the party gains if an item passes to another character. It is less than nothing if they cannot take it.
---@param item item
---@param receiver character
---@return number
function answers.gain_of_passing(item, receiver)
  if not (item:is "weapon" or item:is "ammunition") then
    return -1
  end
  local gain = value.worth(item, receiver) - value.worth(item, item.at)
  return gain > 0 and receiver:standing() and receiver:free_slots() >= value.takes_slots(item) and gain or -1
end

---@param character character
---@param other character
---@return fun(item: item): number
function answers.trade(character, other)
  return function(item)
    local gain = answers.gain_of_passing(item, item.at == character and other or character)
    return gain > 0 and gain or value.swapping_worth(item, character)
  end
end

-- A weapon that cannot be fired, or rounds with no weapon, are worth less than this, and a Knife is worth more.
local USELESS = 0.31
-- Taking an item from the box costs an action.
local WORTH_FETCHING = 2

value "fetches_from_box" {
  doc = "Whether a bot's character, who is the context, would take an item that they can use out of the item box.",
  base = true,
}

---How much a character wants to put one of their items into the item box, or to take one out of it.
---@param item item
---@param character character
---@return number
function answers.gain_at_box(item, character)
  local amount = value.worth(item, character)
  if item.at == character then
    return amount < USELESS and character:free_slots() <= 0 and value.takes_slots(item) > 0 and 1 or -1
  elseif item:is "first-aid-spray" and not character:has "first-aid-spray" then
    return amount
  end
  local leaves_room = character:free_slots() > value.takes_slots(item)
  local is_wanted = amount >= WORTH_FETCHING and not item:is "special_item" and value.fetches_from_box(item, character)
  return leaves_room and is_wanted and amount or -1
end

---@param character character
---@return fun(item: item): number
function answers.item_box(character)
  return function(item)
    return answers.gain_at_box(item, character)
  end
end

---@param character character
---@return fun(item: item): number
function answers.drop(character)
  return function(item)
    return -value.worth(item, character) - (value.takes_slots(item) == 0 and 100 or 0)
  end
end

value "could_use" {
  doc = "Whether a bot's character could use an item that has not been made yet, whose id is the context.",
  base = true,
}

---Gear goes to someone who can use it, and then to whoever has the fewest weapons.
---@param id string
---@return fun(character: character): number
function answers.who_takes(id)
  return function(character)
    if character:free_slots() <= 1 then
      return -1
    end
    local share = (character:has(id) and 0.5 or 1) / (1 + #character:contents "weapon")
    return value.could_use(character, id) and 1 + share or share
  end
end

-- Between scenarios

---@param gift { item: item, to: character }
---@return number
function answers.gift(gift)
  return value.handing_over_worth(gift.item, gift.to)
end

---A Spray is kept for someone who is badly hurt.
---@param use { item: item?, who: character }
---@return number
function answers.use_between(use)
  if not use.item then
    return -1
  end
  local keeps = use.item:is "first-aid-spray" and (use.who.health == 0 or use.who.health > 2)
  return keeps and -1 or 1
end

---@param step { item: item?, to: entity }
---@return number
function answers.box_between(step)
  if not step.item then
    return -1
  elseif step.to:is "pile" then
    return value.storing_worth(step.item, step.item.at) - 0.1
  end
  return -value.storing_worth(step.item, step.to) - 0.1
end

---@param location location
---@return number
function answers.where_to(location)
  return value.appeal(location)
end

-- Narrative events

value "narrative_worth" {
  doc = "What a choice of a narrative card is worth to a bot, or `nil`. The context has `id` and `who`.",
  base = function() end,
}

---Makes a base for `narrative_worth` out of hints that are listed by the ids of the card and the choice.
---@param advice table<string, table<string, number|fun(character: character): number>>
---@return fun(card: narrative, asked: { id: string, who: character }): number?
function answers.advise(advice)
  return function(card, asked)
    local hint = (advice[card.def] or {})[asked.id]
    if type(hint) == "function" then
      return hint(asked.who)
    end
    return hint
  end
end

---A choice's own `hint` goes before `narrative_worth`. With neither, the bot looks ahead.
---@param card narrative
---@param character character
---@return fun(number: integer): number?
function answers.narrative(card, character)
  return function(number)
    local choice = card.choices[number]
    local hint = choice.hint or value.narrative_worth(card, { id = choice.id, who = character })
    if type(hint) == "function" then
      return hint(character)
    end
    return hint
  end
end

return answers
