-- Using and trading items between the scenarios of a campaign.
local answers = require "bots/answers"
local health = require "health"
local between = {}

---Everything of a sort that the characters hold.
---@generic T: item
---@param sort `T`
---@return T[]
function between.held(sort)
  return all(sort, party())
end

---What a card is called in an option. Copies differ only if they have a dial, or are mixtures.
---@param item item
---@return string
local function name_of(item)
  return (
    item:is "weapon" and (item --[[@as weapon]]).ammo or item:is "mixture"
  ) and item.id or item.def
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
          id = ("%s %s %s"):format(item.at.id, name_of(item), to.id),
          label = text("{} gives {} to {}", item.at, item:caption(), to),
          value = { item = item, to = to },
        })
      end
    end
    return options
  end
  repeat
    local done = not list.find(party(), is_overfull) and "Done" or nil
    local gift = choose("team", "Trade before going on?", gifts, { verb = "hand", none = done, hint = answers.gift })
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
          offer(options, {
            id = ("use %s %s"):format(name_of(item), target.id),
            label = text(target == user and "Use {} on {}" or "Use {} on {}'s {}", item, user, target),
            value = { who = user, item = item, target = target },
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
    local use = choose("team", prompt, options, { none = "Done", hint = answers.use_between })
    if use and use.item then
      emit.use_item { who = use.who, item = use.item, target = use.target }
    elseif use then
      between.trade()
    end
  until not use
end

---Every way to put a card into the item box, or take one out.
---@return table[]
local function box_moves()
  local store, options = find "stored-items", {}
  for _, character in ipairs(party()) do
    for _, item in ipairs(value.box_is_full(store) and {} or character:contents "item") do
      offer(options, {
        id = ("put %s %s"):format(name_of(item), character.id),
        label = text("{} stores {}", character, item:caption()),
        value = { item = item, to = store },
      })
    end
    for _, item in ipairs(character:free_slots() > 0 and store:contents() or {}) do
      offer(options, {
        id = ("take %s %s"):format(name_of(item), character.id),
        label = text("{} takes {}", character, item:caption()),
        value = { item = item, to = character },
      })
    end
  end
  return #party() > 1 and list.join(options, { TRADE }) or options
end

---Lets the characters trade, and put items into the item box and take them out.
function between.use_box()
  repeat
    local step = choose("team", "Use the item box?", box_moves, { none = "Done", hint = answers.box_between })
    if step and step.item then
      local storing = step.to:is "pile"
      say(
        storing and "{1} puts the {2} into the item box." or "{3} takes the {2} out of the item box.",
        step.item.at,
        step.item,
        step.to
      )
      place(step.item, step.to)
    elseif step then
      between.trade()
    end
  until not step
end

---Discards the items that pass a test, from the inventories and the item box. They go all at once, with no event.
---@param test fun(item: item): any
function between.leave_behind(test)
  for _, keeper in ipairs(list.join(party(), { find "stored-items" })) do
    local items = list.filter(keeper:contents "item", test)
    for _, item in ipairs(items) do
      place(item, find "item-discards")
    end
    if #items > 0 then
      say(keeper:is "pile" and "Left behind from the {}: {}." or "Left behind from {}: {}.", keeper, items)
    end
  end
end

---Puts every character on Fine, even the dead, and fills the weapons that they hold.
function between.restore()
  for _, character in ipairs(party()) do
    character.health, character.dead, character.poisoned = health.FINE, false, false
  end
  for _, weapon in ipairs(between.held "weapon") do
    weapon.ammo = weapon.max_ammo
  end
end

-- Steps that a title may list among the parts of `after-win` and `after-loss`. See also `unlock-paths`.

phase "drop-scenario-items" {
  run = function()
    between.leave_behind(function(item)
      return item:is "scenario_item"
    end)
  end,
}

phase "give-back-finds" {
  run = function()
    between.leave_behind(function(item)
      return list.has(game.finds, item)
    end)
  end,
}

phase "gather-decks" {
  run = function()
    find("deck-a"):take_back()
    find("tension-deck"):shuffle_in(find "tension-discards")
  end,
}

return between
