-- Building the house, and preparing the rest of the game.
local ask = require "questions"
local plans = require "floor-plan"

option "advanced-rooms" { doc = "Defense rooms, gas leaks and lurking creatures count." }
option "spare-weapons" { doc = "A survivor may start with the Crowbar, and another with the Nail Gun." }

extend.kind "scenario" {
  fields = {
    house = {
      "string[]?",
      doc = "4 rows of 5 tile ids; `/1` after an id is a quarter turn clockwise. Without it, the house is random.",
    },
  },
}

---Whether the laboratory is one of a tile's rooms.
---@param id string
---@return boolean
local function has_lab(id)
  return list.find(definition(id).rooms or {}, function(room)
    return list.has(room.features or {}, "laboratory")
  end) ~= nil
end

---@param plan table
---@return boolean
local function lacks_lab(plan)
  return not list.find(plan, function(placing)
    return has_lab(placing.tile)
  end)
end

check "house" {
  fatal = true,
  run = function(report)
    if game.scenario.house then
      local _, fault, row = plans.read(game.scenario.house)
      if fault then
        report(row and row ~= "" and row or "house =", "house: {}", fault)
      end
    end
  end,
}

---@param report fun(place: string, template: string, ...: any)
local function check_lab(report)
  if game.scenario.house and lacks_lab((plans.read(game.scenario.house))) then
    local labs = list.filter(definitions "tile", has_lab)
    report("house =", "house: no tile has the laboratory, so nobody can win; it is on {}", labs)
  end
end

check "house-has-lab" { run = check_lab }

-- Tiles are not entities until they are laid, so cards stand for them in the shuffle.
kind "tile_card" { anonymous = true, fields = { shows = "id:tile?" } }
tile_card "tile-back" { name = "Room tile" }
pile "room-tiles" { name = "stack of room tiles", face_down = true }

---@return string[]
local function shuffled_tiles()
  local stack = find "room-tiles"
  for _, id in ipairs(definitions "tile") do
    if definition(id).section and definition(id).supply > 0 then
      create("tile-back", stack, { shows = id })
    end
  end
  stack:shuffle()
  return list.map(stack:contents(), function(card)
    destroy(card)
    return card.shows
  end)
end

---Searches for a house. An add-on's corner tile can crowd the laboratory out, which then takes the place of a corner.
---@param stack string[]
---@param pinned table<integer, string>
---@param listed table
---@return table? plan
local function search_with_lab(stack, pinned, listed)
  local plan, lab = plans.search(stack, pinned, listed), list.find(stack, has_lab)
  if not (plan and lab and lacks_lab(plan)) then
    return plan
  end
  local squares = {}
  for square, placing in ipairs(plan) do
    if definition(placing.tile).section == definition(lab).section and not pinned[square] then
      squares[#squares + 1] = square
    end
  end
  while #squares > 0 do
    local square = random(squares)
    pinned[square] = lab
    local with_lab = plans.search(stack, pinned, listed)
    if with_lab then
      return with_lab
    end
    pinned[square], squares = nil, list.without(squares, square)
  end
end

event "build_house" {
  doc = "The tiles are laid. Before it, a rule may add `{ tile, column, row }` to `pinned`; other tiles make way.",
  fields = { listed = "table", pinned = { "table", default = {} } },
  resolve = function(e)
    local pinned = {}
    for _, pin in ipairs(e.pinned) do
      pinned[plans.number(pin.column, pin.row)] = pin.tile
    end
    local plan = e.listed
    if #plan == 0 or #e.pinned > 0 then
      plan = search_with_lab(shuffled_tiles(), pinned, e.listed)
        or error("no legal house can be made of these tiles", 0)
    end
    for square, placing in ipairs(plan) do
      local column, row = plans.position(square)
      lay_tile(placing.tile, column, row, placing.turns)
    end
  end,
}

---Gives each room the icons that count in this game.
local function furnish_rooms()
  for _, room in ipairs(all "cell") do
    for _, id in ipairs(room.features) do
      if game.advanced_rooms or not definition(id).advanced then
        create(id, room)
      end
    end
  end
end

event "shuffle_decks" {
  doc = "The equipment, the spawn tokens and the creatures are shuffled. Before it, rules add and remove cards.",
  fields = {},
  resolve = function()
    for _, id in ipairs { "equipment-deck", "spawn-pool", "creatures", "nemeses" } do
      find(id):shuffle()
    end
  end,
}

---Lets a different survivor take each spare starting card in place of their own.
local function offer_spare_weapons()
  local left = party()
  for _, id in ipairs { "spare-crowbar", "spare-nail-gun" } do
    local about, settings = { question = "spare-weapon", weapon = id }, { verb = "arm", none = "Nobody" }
    local survivor = ask.one("team", about, text("Who starts with the {}?", definition(id).name), left, settings)
    if survivor then
      say("{} swaps the {} for the {}.", survivor, definition(survivor.weapon).name, definition(id).name)
      destroy(survivor:contents(survivor.weapon))
      survivor.weapon, left = id, list.without(left, survivor)
      create(id, survivor)
    end
  end
end

event "set_up" {
  fields = {},
  resolve = function()
    emit.build_house { listed = game.scenario.house and plans.read(game.scenario.house) or {} }
    furnish_rooms()
    emit.lock_doors {}
    emit.shuffle_decks {}
    for _, survivor in ipairs(party()) do
      place(survivor, cell_at(plans.position(plans.ENTRANCE)))
      create(survivor.ability, survivor)
      emit.equip { who = survivor }
    end
    if game.spare_weapons then
      offer_spare_weapons()
    end
    emit.aim_cameras {}
  end,
}

return { check_lab = check_lab }
