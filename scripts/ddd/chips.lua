-- The code chips, and setting the security board. The book gives neither colours nor icons: we have 7 colours with 3
-- code tokens each, a chip for every pair of colours, and 20 chips of three.
local COLOURS = { "red", "orange", "yellow", "green", "blue", "purple", "white" }
local TOKENS_OF_A_COLOUR = 3

option "difficulty" {
  type = one_of("dark", "darker", "darkest"),
  default = "dark",
  doc = "dark: 7 code tokens, matched by three chips in the house. darker: one more. darkest: 8, drawn blind.",
}
option "hard-chips" { default = 0, doc = "So many more doors get 3-icon chips, or fewer if it is negative." }

extend.kind "game" { fields = { code = { "string[]", default = {}, doc = "The tokens left on the security board." } } }

kind "chip" {
  unique = true,
  fields = { icons = "string[]" },
  defaults = { symbol = "", copies = 1, stand_in = true },
}

---@param ... integer places in COLOURS
local function code_chip(...)
  local icons = list.map({ ... }, function(at)
    return COLOURS[at]
  end)
  local id = table.concat(icons, "-")
  chip(id) { name = id .. " chip", icons = icons, deck = "spare-chips-" .. #icons }
end

for first = 1, 7 do
  for second = first + 1, 7 do
    code_chip(first, second)
  end
end
-- Each colour is on 8 or 9 of these.
for digits in ("124 235 346 457 156 267 137 134 245 356 467 157 126 237 135 246 357 146 257 136"):gmatch "%d+" do
  code_chip(tonumber(digits:sub(1, 1)), tonumber(digits:sub(2, 2)), tonumber(digits:sub(3, 3)))
end

-- A face-down chip on a door is a `lock`, which draws from the door chips of its size when it is turned up. Those hold
-- the chips that made the code, and a blank for each other lock. A blank draws again, from the spares: so not even the
-- make-up of a pile tells which chips are in the house.
kind "blank" { anonymous = true }
blank "blank-chip" { name = "Another chip" }

for icons = 2, 3 do
  pile("spare-chips-" .. icons) { name = ("spare %d-icon chips"):format(icons), face_down = true }
  pile("door-chips-" .. icons) { name = ("%d-icon chips on the doors"):format(icons), face_down = true }
end

---@param icons integer
---@return pile
local function spares(icons)
  return find("spare-chips-" .. icons)
end

---@param icons integer
---@return pile
local function door_chips(icons)
  return find("door-chips-" .. icons)
end

---Adds a token drawn blind from those that are left.
---@param most integer how often a colour may be in the code
local function add_random_token(most)
  local pool = {}
  for _, colour in ipairs(COLOURS) do
    local used = list.count(game.code, colour)
    pool = list.join(pool, list.times(colour, used < most and TOKENS_OF_A_COLOUR - used or 0))
  end
  game.code = list.join(game.code, { random(pool) })
end

---Puts the tokens on the security board, and any chips that made them among those for the doors.
local function set_code()
  if game.difficulty == "darkest" then
    for _ = 1, 8 do
      add_random_token(2)
    end
  else
    for _, icons in ipairs { 3, 2, 2 } do
      game.code = list.join(game.code, spares(icons):draw(door_chips(icons)).icons)
    end
    if game.difficulty == "darker" then
      add_random_token(TOKENS_OF_A_COLOUR)
    end
  end
  -- In order of colour, the code does not tell which icons shared a chip.
  game.code = list.sorted(game.code, function(colour)
    return list.index(COLOURS, colour)
  end)
end

---Gives corner rooms 3-icon chips, and mixes the rest.
---@param locks chip_lock[]
local function size_locks(locks)
  local others = list.filter(locks, function(lock)
    return lock.room.tile.section ~= "corner"
  end)
  local threes = #locks // 2 - (#party() <= 3 and 1 or 0) + game.hard_chips
  threes = math.min(math.max(threes, #door_chips(3), #locks - #spares(2)), #locks - #door_chips(2), #spares(3))
  local bag = find "lock-bag"
  for _, lock in ipairs(locks) do
    lock.icons = list.has(others, lock) and 2 or 3
  end
  local doors = {}
  for _, lock in ipairs(others) do
    doors[lock] = lock.at
    place(lock, bag)
  end
  bag:shuffle()
  for at, lock in ipairs(bag:contents()) do
    lock.icons = at <= threes - (#locks - #others) and 3 or 2
    place(lock, doors[lock])
  end
end

pile "lock-bag" { name = "locks being mixed" }

event "deal_chips" {
  doc = "The code is set, and every lock gets a face-down chip.",
  fields = {},
  resolve = function()
    spares(2):shuffle()
    spares(3):shuffle()
    set_code()
    local locks = all "lock"
    size_locks(locks)
    for icons = 2, 3 do
      local wanted = list.count(locks, function(lock)
        return lock.icons == icons
      end)
      for _ = #door_chips(icons) + 1, wanted do
        create("blank-chip", door_chips(icons))
      end
      door_chips(icons):shuffle()
    end
  end,
}

---Finds out which chip a face-down one is. One that burns unseen needs no draw: it is whichever is left over.
---@param icons integer
---@return chip?
local function draw_door_chip(icons)
  local drawn = door_chips(icons):draw()
  if drawn and drawn:is "chip" then
    return drawn
  elseif drawn then
    destroy(drawn)
  end
  return spares(icons):draw()
end

---How many spares no blank stands for.
---@param icons integer
---@return integer
local function unused(icons)
  return #spares(icons) - #door_chips(icons):contents "blank"
end

return { draw_door_chip = draw_door_chip, spares = spares, unused = unused }
