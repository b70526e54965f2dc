-- Terrain elements: stairs, item boxes and corpses. See also doors.lua, and time.lua for typewriters.

-- Stairs. They are the board's links, which no enemy's route uses.

token "stairs" {
  name = "Stairs",
  symbol = "=",
  ink = "cyan",
  describe = function(self)
    local link = edges(self, "link")[1]
    return link and text("to {}", link:across(self))
  end,
}

rule "stairs" {
  before "set_up" {
    name = "Mark the stairs",
    run = function()
      for _, link in ipairs(all "link") do
        for _, side in ipairs(link.sides) do
          if not side:has "stairs" then
            create("stairs", side)
          end
        end
      end
    end,
  },
}

action "stairs" {
  label = "Take the stairs to {}",
  args = {
    pick("cell", function(character)
      return list.map(edges(character, "link"), function(link)
        return link.open and link:across(character) or nil
      end)
    end, function(character, cell)
      return false, "no stairs lead from {} to {}", character.at, cell
    end),
  },
  can = function(character, cell)
    return can.move { who = character, from = character.at, to = cell, how = "stairs" }
  end,
  run = function(character, cell)
    move(character, cell, "stairs")
  end,
}

-- Item boxes. All of them open the same store.

kind "container" { is = "token" }
container "item-box" { name = "Item box", symbol = "X", ink = "blue", size = 2 }
pile "stored-items" { name = "item box" }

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
  -- A bot opens the box only for a Spray.
  local function hint(item)
    return item:is "first-aid-spray" and not character:has "first-aid-spray" and 1 or -1
  end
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

-- Corpses. A title defines `corpse`.

kind "remains" {
  is = "token",
  fields = {
    becomes = { "id:enemy", doc = "What it rises as." },
    supply = { "integer", doc = "How many the box has." },
  },
  defaults = { size = 1, symbol = "%", ink = "grey" },
  -- The last corpse in a square rolls for them all. What costs nothing, such as dropping a card, is no action.
  after "action" {
    name = "Disturbed",
    when = function(self, e)
      local corpses = e.actor.at == self.at and self.at:contents "remains"
      return corpses and corpses[#corpses] == self and e.cost > 0 and e.actor:standing()
    end,
    run = function(self, e)
      emit.disturb { who = e.actor, corpses = self.at:contents "remains" }
    end,
  },
}

value "rising" {
  doc = "Which of the corpses given as the context rise when the character has disturbed them.",
  base = function(_, corpses)
    return corpses
  end,
}

value "corpses_spill" { doc = "Whether a square's fourth corpse, or one with no room, goes beside it.", base = false }

event "leave_corpse" {
  doc = "A corpse is put on a square, if one is left in the box and the square has room.",
  fields = { at = "cell", corpse = { "id:remains", default = "corpse" } },
  can = function(e)
    if #all(e.corpse) >= definition(e.corpse).supply then
      return false, "no corpse is left in the box"
    end
    if value.corpses_spill(e.at) then
      return true
    end
    return fits(e.corpse, e.at)
  end,
  resolve = function(e)
    local cell = e.at:room_for(e.corpse)
    if cell then
      create(e.corpse, cell)
      say("A corpse lies at {}.", cell)
    end
  end,
}

rule "corpses" {
  modify "takes_spawn" {
    name = "A way through",
    when = function(_, cell, id)
      return #cell:contents "remains" >= 3 and list.index(definitions "remains", id) and value.corpses_spill(cell)
    end,
    set = false,
  },
}

event "disturb" {
  doc = "The encounter die is rolled for some corpses. On the symbol face they rise.",
  fields = { who = "character", corpses = "remains[]" },
  resolve = function(e)
    if roll("encounter", e.who, "corpse") ~= "symbol" then
      say "The dead lie still."
      return
    end
    for _, corpse in ipairs(value.rising(e.who, e.corpses)) do
      emit.rise { corpse = corpse }
    end
  end,
}

event "rise" {
  doc = "A corpse is replaced by an enemy. With no model left for that, it stays as it is.",
  fields = { corpse = "remains" },
  can = function(e)
    return can.spawn { enemy = e.corpse.becomes, at = e.corpse.cell }
  end,
  resolve = function(e)
    local cell = e.corpse.cell
    say("A corpse at {} gets up.", cell)
    destroy(e.corpse)
    emit.spawn { enemy = e.corpse.becomes, at = cell }
  end,
}
