-- Item boxes. All of them open the same store.
local answers = require "bots/answers"

kind "container" { is = "token" }
container "item-box" { name = "Item box", symbol = "X", icon = "chest", ink = "cyan", size = 2 }
pile "stored-items" { name = "item box", icon = "chest" }

value "box_is_full" { doc = "Whether the store, which is the subject, takes no more items.", base = false }

---@return boolean, string? reason
local function box_has_room()
  return not value.box_is_full(find "stored-items"), "the item box is full"
end

---Has a player pick items one at a time, for as long as they like, but at least one.
---@param character character
---@param prompt string
---@param verb string
---@param offers fun(): item[]
---@param handle fun(item: item)
local function one_by_one(character, prompt, verb, offers, handle)
  local function options()
    return list.map(offers(), function(item)
      return { value = item, label = item:caption() }
    end)
  end
  local hint = answers.item_box(character)
  local item = choose(character, prompt, options, { verb = verb, hint = hint })
  while item do
    handle(item)
    item = choose(character, prompt, options, { verb = verb, none = "Done", hint = hint })
  end
end

action "store" {
  label = "Put items into the item box",
  args = { pick "container" },
  can = function(character, box)
    if not value.within_reach(character, box) then
      return false, "the item box is not within reach"
    elseif not character:has "item" then
      return false, "{} holds nothing", character
    end
    return box_has_room()
  end,
  run = function(character)
    one_by_one(character, "Store what?", "put", function()
      return box_has_room() and character:contents "item" or {}
    end, function(item)
      place(item, find "stored-items")
      say("{} puts the {} into the item box.", character, item)
    end)
    character:make_room()
  end,
}

-- The books count this as a search, so a full inventory forbids it.
action "retrieve" {
  label = "Search the item box",
  args = { pick "container" },
  can = function(character, box)
    if not value.within_reach(character, box) then
      return false, "the item box is not within reach"
    elseif #find "stored-items" == 0 then
      return false, "the item box is empty"
    end
    return character:free_slots() > 0, "{}'s inventory is full", character
  end,
  run = function(character)
    local store = find "stored-items"
    one_by_one(character, "Take what?", "take", function()
      return store:contents()
    end, function(item)
      place(item, character)
      say("{} takes the {} out of the item box.", character, item)
    end)
    -- What an item fills can depend on what else is held, so the limit is checked last.
    while character:free_slots() < 0 do
      local item = choose(character, "The inventory is overfull. Put what back?", function()
        return character:free_slots() < 0 and character:contents "item" or {}
      end, { verb = "put" })
      if item then
        place(item, store)
        say("{} puts the {} into the item box.", character, item)
      end
    end
  end,
}
