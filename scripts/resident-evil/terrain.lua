-- Terrain elements: locks, stairs, item boxes and corpses. Typewriters are in time.lua.

-- Locked doors

extend.kind "door" {
  fields = { lock = { "id:item?", doc = "The item that it takes to open the door for the first time." } },
  defaults = {
    init = function(self)
      self.symbol = self.lock and "#" or nil
    end,
    describe = function(self)
      return self.lock and text("locked: {}", definition(self.lock).name or self.lock) or nil
    end,
  },
}

value "has_key" {
  doc = "Whether a character can open the locked door given as the context.",
  base = function(character, door)
    return character:has(door.lock) ~= nil
  end,
}

extend.event "door" {
  can = function(e)
    local lock = e.open and e.door.lock
    if lock and not (e.by and value.has_key(e.by, e.door)) then
      return false, "the door is locked, and needs the {}", definition(lock).name or lock
    end
    return true
  end,
}

value "obtainable" {
  doc = "Whether this scenario can give the party the item whose id is the context. A rule that hands one out sets it.",
  base = function(_, id)
    local function holds(holder)
      return holder:has(id)
    end
    return #all(id) > 0
      or list.find(all "pile", holds) ~= nil
      or list.index(list.join(game.scenario.equipment, game.scenario.extras), id) ~= nil
  end,
}

check "keys" {
  run = function(report)
    for _, door in ipairs(all "door") do
      if door.lock and not value.obtainable(game, door.lock) then
        report(door, "the door {} needs `{}`, which is in no deck; add it under [piles]", door.id, door.lock)
      end
    end
  end,
}

rule "locks" {
  -- The key is kept.
  after "door" {
    name = "Unlocked for good",
    open = true,
    when = function(_, e)
      return e.door.lock
    end,
    run = function(_, e)
      say("The {} has unlocked it for good.", definition(e.door.lock).name or e.door.lock)
      e.door.lock, e.door.symbol = nil, nil
    end,
  },
}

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
  local item = choose(character, prompt, options, { verb = verb })
  while item do
    handle(item)
    item = choose(character, prompt, options, { verb = verb, none = "Done" })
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

-- Corpses. A title defines `corpse`, and says when one is disturbed.

kind "remains" {
  is = "token",
  fields = {
    becomes = { "id:enemy", doc = "What it rises as." },
    supply = { "integer", doc = "How many the box has." },
  },
  defaults = { size = 1, symbol = "%", ink = "grey" },
}

event "leave_corpse" {
  doc = "A corpse is put on a square, if one is left in the box and the square has room.",
  fields = { at = "cell", corpse = { "id:remains", default = "corpse" } },
  can = function(e)
    if #all(e.corpse) >= definition(e.corpse).supply then
      return false, "no corpse is left in the box"
    end
    return fits(e.corpse, e.at)
  end,
  resolve = function(e)
    create(e.corpse, e.at)
    say("A corpse lies at {}.", e.at)
  end,
}

event "disturb" {
  doc = "The encounter die is rolled for some corpses. On the symbol face they rise.",
  fields = { who = "character", corpses = "remains[]" },
  resolve = function(e)
    if roll("encounter", e.who, "corpse") ~= "symbol" then
      say "The dead lie still."
      return
    end
    for _, corpse in ipairs(e.corpses) do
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
