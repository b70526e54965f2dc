-- Fire: how it starts, spreads, hurts and is put out.
local monsters = require "monsters"
local rooms = require "rooms"

marker "fire-token" { name = "Fire", text = "The fire spreads from here.", symbol = "F", ink = "red", icon = "fire" }
marker "burn-marker" {
  name = "Burn marker",
  text = "The third destroys the tile.",
  symbol = "*",
  ink = "red",
  icon = "smoke",
}

marker "burnt-corner" {
  name = "Burnt corner",
  text = "The nemesis has still to tear down what the fire has left.",
  symbol = "#",
  ink = "grey",
  icon = "smoke",
}

---@param tile tile
---@return boolean
local function holds_lab(tile)
  return #tile:all "laboratory" > 0
end

event "burn" {
  doc = "A tile gains a burn marker.",
  fields = { tile = "tile" },
  can = function(e)
    return e.tile.in_play and not e.tile.destroyed and (game.keeper ~= nil or not holds_lab(e.tile))
  end,
  resolve = function(e)
    create("burn-marker", e.tile)
    say("The {} burns: {} of {} markers.", e.tile:title(), e.tile:heat(), rooms.RUIN_HEAT)
    if e.tile:heat() >= rooms.RUIN_HEAT then
      emit.destroy_tile { tile = e.tile }
    end
  end,
}

---Takes away all that a destroyed tile loses. A neighbour's chips stay on the doorways that they share.
---@param tile tile
local function gut(tile)
  for _, barrier in ipairs(all "barrier") do
    if (barrier.room or barrier.at.sides[1]).tile == tile then
      barrier:lift()
    end
  end
  for _, sort in ipairs { "burn-marker", "feature", "spawn-token", "search-cube" } do
    destroy(tile:all(sort))
  end
end

event "destroy_tile" {
  doc = "A tile is turned over for good. Afterwards, `tile` is the ruin.",
  fields = { tile = "tile" },
  resolve = function(e)
    say("The {} is destroyed.", e.tile:title())
    tally("rooms-destroyed", 1, cells_of(e.tile)[1])
    local is_corner = #e.tile:all "terminal" > 0 and not holds_lab(e.tile)
    gut(e.tile)
    e.tile = lay_tile("ruin", coordinates(e.tile))
    if is_corner then
      create("burnt-corner", cells_of(e.tile)[1])
    end
    for _, doorway in ipairs(edges(e.tile)) do
      doorway.open = not doorway:has "barrier"
    end
    for _, tile in ipairs(all "ruin") do
      for _, doorway in ipairs(edges(tile)) do
        doorway.opaque = true
      end
    end
  end,
}

event "fire_arrives" {
  doc = "The fire token has come to a tile, which gains a burn marker.",
  fields = { tile = "tile" },
  resolve = function(e)
    emit.burn { tile = e.tile }
  end,
}

event "outbreak" {
  fields = {},
  can = function()
    return #all "fire-token" == 0, "there is only ever one fire"
  end,
  resolve = function()
    local tile = rooms.roll_tile("fire-location", function(tile)
      return can.burn { tile = tile }
    end)
    if tile then
      say("A fire breaks out in the {}.", tile:title())
      create("fire-token", tile)
      emit.fire_arrives { tile = tile }
    end
  end,
}

---@param monster monster
---@param heat integer
---@param by? survivor
local function scorch(monster, heat, by)
  for _ = 1, heat do
    emit.hit { target = monster, how = "fire", by = by }
  end
end

---@param tile tile
local function burn_occupants(tile)
  local heat, survivors = tile:heat(), tile:all "survivor"
  local exposed = list.find(tile:all "monster", function(monster)
    return not monster.fire_resistant
  end)
  if exposed or #survivors > 0 then
    say("The flames reach those in the {}.", tile:title())
  end
  for _ = 1, heat do
    monsters.hit_one(tile:all "walker", "fire")
  end
  for _, brute in ipairs(tile:all "brute") do
    scorch(brute, heat)
  end
  for _, survivor in ipairs(survivors) do
    emit.damage { target = survivor, amount = heat, source = tile }
  end
end

event "spread" {
  doc = "The fire token moves by a die, and then every fire in the house burns those who stand in it.",
  fields = {},
  can = function()
    return #all "fire-token" > 0, "no fire is active"
  end,
  resolve = function()
    local token = all("fire-token")[1]
    -- The book's key to the die is lost; any other gives the same odds.
    local tile = token.at:beyond(rooms.SIDES[roll("d4", nil, "fire-direction")])
    if tile and not tile.destroyed and not holds_lab(tile) then
      say("The fire spreads to the {}.", tile:title())
      place(token, tile)
      emit.fire_arrives { tile = tile }
    else
      say("The fire stays in the {}.", token.at:title())
      emit.burn { tile = token.at }
    end
    for _, other in ipairs(all "tile") do
      if other.in_play and other:heat() > 0 then
        burn_occupants(other)
      end
    end
  end,
}

phase "fire-spreads" {
  run = function()
    emit.spread {}
  end,
}

value "entry_damage" {
  doc = "What a survivor suffers for entering a room, which is the context.",
  base = function(_, room)
    return room.tile:heat()
  end,
  min = 0,
}

rule "flames" {
  after "enter" {
    name = "Walking into fire",
    who = "survivor",
    when = function(_, e)
      return e.who.cell == e.room and e.room:burning()
    end,
    run = function(_, e)
      local survivor = e.who --[[@as survivor]]
      emit.damage { target = survivor, amount = value.entry_damage(survivor, e.room), source = e.room.tile }
    end,
  },

  -- A horde that spawns in a fire is safe until it next spreads.
  after "enter" {
    name = "A monster in the flames",
    who = "monster",
    when = function(_, e)
      return e.room:burning() and (e.how == "push" or e.who:is "brute")
    end,
    run = function(_, e)
      local monster = e.who --[[@as monster]]
      scorch(monster, e.room.tile:heat(), e.how == "push" and (current "knockback" or {}).by or nil)
    end,
  },
}

event "douse" {
  doc = "Burn markers are removed. `who` pays AP to do it by hand.",
  fields = { tile = "tile", amount = 1, who = "survivor?" },
  can = function(e)
    return e.tile:has "burn-marker" ~= nil, "there is no burn marker to remove"
  end,
  resolve = function(e)
    if e.amount <= 0 then
      e.cancelled = true
      return
    end
    for _ = 1, math.min(e.amount, e.tile:heat()) do
      destroy(e.tile:has "burn-marker")
    end
    say("The {} now has {} of {} burn markers.", e.tile:title(), e.tile:heat(), rooms.RUIN_HEAT)
    if e.tile:heat() == 0 and e.tile:has "fire-token" then
      destroy(e.tile:has "fire-token")
      say "The fire is out."
    end
  end,
}

---@param survivor survivor
---@return item[]
local function fire_tools(survivor)
  return list.filter(survivor:contents "item", function(item)
    return item.douses > 0
  end)
end

action "extinguish" {
  label = function(_, tool)
    return tool and text("Fight the fire with the {}", tool) or "Fight the fire bare-handed (2 AP)"
  end,
  args = { pick("item?", fire_tools) },
  when = function(survivor)
    return can.douse { tile = survivor.tile, who = survivor }
  end,
  cost = function(_, tool)
    return tool and 1 or 2
  end,
  run = function(survivor, tool)
    say("{} fights the fire.", survivor)
    if tool then
      survivor:take_in_hand(tool)
    end
    emit.douse { tile = survivor.tile, who = survivor, amount = tool and value.douses(tool) or 1 }
  end,
}

value "douses" { doc = "How many burn markers a tool removes for 1 AP." }
