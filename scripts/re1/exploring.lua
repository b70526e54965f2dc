-- Exploration cards. A scenario's file shows the whole map, and gives each tile beyond the starting area a `card`.
-- At set-up those tiles are hidden, and their pieces wait in a face-down pile until the card is laid.

pile "unlaid" { name = "exploration cards", icon = "map", face_down = true }

extend.kind "tile" { fields = { card = { "integer?", doc = "The number of the exploration card that shows it." } } }

local HOME = { "cell?", doc = "Where its exploration card shows it." }
extend.kind "token" { fields = { home = HOME } }
extend.kind "enemy" { fields = { home = HOME } }

kind "threshold" {
  doc = "Marks a square from which a door, stairs or the elevator lead off the playing area.",
  is = "token",
  fields = { edge = "edge?" },
  defaults = {
    describe = function(self)
      return text("card {}", self.edge:across(self.at).tile.card)
    end,
  },
}

threshold "way-on" { name = "Way off the map", symbol = ">", icon = "door", ink = "cyan" }

local function mark_the_ways_on()
  destroy(all "threshold")
  for _, edge in ipairs(all "edge") do
    for _, side in ipairs(edge.sides) do
      if edge:across(side).tile.hidden and not side.tile.hidden then
        create("way-on", side, { edge = edge })
      end
    end
  end
end

local function take_up_the_cards()
  for _, tile in ipairs(all "tile") do
    if tile.card then
      tile.hidden = true
      for _, piece in ipairs(list.join(tile:all "token", tile:all "enemy")) do
        piece.home = piece.cell
        place(piece, find "unlaid")
      end
    end
  end
  -- Shuffled, they count as unseen.
  find("unlaid"):shuffle()
  mark_the_ways_on()
end

---The pieces of the cards that have not been laid, in the order in which they were made.
---@return (token|enemy)[]
local function unlaid()
  local pieces = find("unlaid"):contents()
  table.sort(pieces)
  return pieces
end

---@param piece token|enemy
---@return boolean
local function is_out_of_stock(piece)
  if piece:is "enemy" then
    return value.models_left(game, piece.def) <= 0
  end
  return piece:is "remains" and #all(piece.def) >= definition(piece.def).supply
end

event "lay_card" {
  doc = "An exploration card's tiles, tokens and enemies are added to the playing area.",
  fields = { number = "integer" },
  resolve = function(e)
    local tiles = list.filter(all "tile", function(tile)
      return tile.card == e.number
    end)
    for _, tile in ipairs(tiles) do
      tile.hidden = false
    end
    say("Exploration card {} is laid: {}.", e.number, tiles)
    for _, piece in ipairs(unlaid()) do
      if piece.home.tile.card == e.number then
        if is_out_of_stock(piece) then
          say("The box has no {} left for {}.", piece.name, piece.home)
          destroy(piece)
        else
          place(piece, piece.home)
        end
      end
    end
    mark_the_ways_on()
  end,
}

---The squares next to a character, and those off the map behind an open door in their square.
---@param character character
---@return cell[]
local function steps(character)
  local cells = adjacent(character)
  for _, marker in ipairs(character.at:contents "threshold") do
    if marker.edge:is "door" and marker.edge.open then
      cells = list.join(cells, { marker.edge:across(character) })
    end
  end
  return cells
end

extend.action "move" { args = { pick("cell", steps, touches) } }

-- The brief names the goal, so the players know that something is missing, though not where it lies.
extend.value "other_work" {
  base = function(scenario)
    local work = {}
    for _, piece in ipairs(find("unlaid"):contents()) do
      local wanted = scenario.kill and piece:is(scenario.kill) or list.has(scenario.clear, piece.def)
      work[#work + 1] = wanted and "find the " .. piece.name or nil
    end
    work = list.unique(work)
    table.sort(work)
    -- A scenario that is won is closed for good, so none can be left with an Item C in it.
    local relics = game.campaign and #all "item-c" + #find("unlaid"):contents "item-c" or 0
    work[#work + 1] = relics > 0 and ("take each Item C (%d left)"):format(relics) or nil
    return work
  end,
}

rule "exploration-cards" {
  -- Late, so that the stairs and the exit have been marked.
  before "set_up" { name = "Only the starting area", priority = "hiding-tiles", run = take_up_the_cards },

  before "move" {
    name = "Into the unknown",
    who = "character",
    when = function(_, e)
      return e.to.tile.hidden and e.to.tile.card
    end,
    run = function(_, e)
      emit.lay_card { number = e.to.tile.card }
    end,
  },

  -- Early, so that the campaign map sees which of its tokens were not taken.
  before "scenario_over" {
    name = "What was never found",
    priority = "just-ahead",
    run = function()
      for _, token in ipairs(game.campaign and find("unlaid"):contents "token" or {}) do
        if token.once then
          place(token, token.home)
        end
      end
    end,
  },
}

check "exploration-cards" {
  fatal = true,
  run = function(report)
    for _, square in ipairs(game.scenario.start) do
      if square.tile.card then
        report(square.tile.id .. " = {", "tile {} has a starting square, so it cannot have a `card`", square.tile.id)
      end
    end
  end,
}
