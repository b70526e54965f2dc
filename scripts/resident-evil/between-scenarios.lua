-- Using and trading items between the scenarios of a campaign.
local between = {}

---Everything of a sort that the characters hold.
---@param sort string
---@return item[]
function between.held(sort)
  return all(sort, party())
end

---Adds an option, unless a copy of the same card has given it already.
---@param options table[]
---@param option table
local function offer(options, option)
  if not list.find(options, function(other)
    return other.id == option.id
  end) then
    options[#options + 1] = option
  end
end

---@param option table
---@return number
local function worth(option)
  return option.worth or -1
end

value "worth_handing_over" {
  doc = "How much a bot wants an item to pass, between scenarios, to the character given as the context.",
  base = function(item, receiver)
    local helps = item:is "weapon" and value.proficient(receiver, item) and not value.proficient(item.at, item)
    return helps and receiver:free_slots() >= value.takes_slots(item) and 1 or -1
  end,
}

---@param character character
---@return boolean
local function is_overfull(character)
  return character:free_slots() < 0
end

---Lets the characters pass items around freely. It cannot end with an inventory overfull.
function between.trade()
  local function gifts()
    local options = {}
    for _, item in ipairs(between.held "item") do
      for _, to in ipairs(list.without(party(), item.at)) do
        offer(options, {
          id = ("%s %s %s"):format(item.at.id, item:is "weapon" and item.ammo and item.id or item.def, to.id),
          label = text("{} gives {} to {}", item.at, item:caption(), to),
          value = { item = item, to = to, worth = value.worth_handing_over(item, to) },
        })
      end
    end
    return options
  end
  repeat
    local done = not list.find(party(), is_overfull) and "Done" or nil
    local gift = choose("team", "Trade before going on?", gifts, { verb = "hand", none = done, hint = worth })
    if gift then
      say("{} hands the {} to {}.", gift.item.at, gift.item, gift.to)
      place(gift.item, gift.to)
    end
  until not gift
end

---Every use for the items of a sort. As trading is free, it does not matter who holds the item.
---@param sort string
---@return table[]
local function uses(sort)
  local options = {}
  for _, item in ipairs(between.held(sort)) do
    for _, user in ipairs(party()) do
      for _, target in ipairs(item:targets(user)) do
        if (target == user or target.at == user) and can.use_item { who = user, item = item, target = target } then
          local keep = item:is "first-aid-spray" and (target.health == 0 or target.health > 2)
          offer(options, {
            id = ("use %s %s"):format(item.def, target.id),
            label = text(target == user and "Use {} on {}" or "Use {} on {}'s {}", item, user, target),
            value = { who = user, item = item, target = target, worth = keep and -1 or 1 },
          })
        end
      end
    end
  end
  return options
end

local TRADE = { id = "trade", label = "Trade first", value = {} }

---Lets the characters use as many items of a sort as they like.
---@param sort string
---@param prompt string
function between.use_items(sort, prompt)
  local function options()
    local useful = uses(sort)
    return #useful > 0 and #party() > 1 and list.join(useful, { TRADE }) or useful
  end
  repeat
    local use = choose("team", prompt, options, { none = "Done", hint = worth })
    if use and use.item then
      emit.use_item { who = use.who, item = use.item, target = use.target }
    elseif use then
      between.trade()
    end
  until not use
end

return between
