-- Puzzles, which are played with the four puzzle cards on the puzzle track. The book leaves their rules to the briefs,
-- so both are invented. A scenario has at most one. Lisa's crests are in bosses/lisa.lua.

pile "puzzle-deck" { name = "face-down puzzle cards", icon = "puzzle", face_down = true }
pile "puzzle-track" { name = "puzzle track", icon = "puzzle" }

kind "puzzle_card" { unique = true, fields = { number = "integer" }, defaults = { icon = "puzzle", stand_in = true } }

for number, name in ipairs { "Dawn", "Noon", "Dusk", "Night" } do
  puzzle_card(name:lower()) { name = name, number = number }
end

---@param self puzzle
local function deal(self)
  for _, id in ipairs(definitions "puzzle_card") do
    create(id, find "puzzle-deck")
  end
  find("puzzle-deck"):shuffle()
  self.dealt = true
  self:arrange()
end

---@param self puzzle
---@return boolean
local function is_undealt(self)
  return not self.dealt
end

local function discard_the_cards()
  destroy(list.join(find("puzzle-deck"):contents(), find("puzzle-track"):contents()))
end

kind "puzzle" {
  is = "token",
  fields = {
    reward = { "id:item?", doc = "What the character who solves it gains." },
    dealt = false,
  },
  defaults = { symbol = "Q", icon = "puzzle", ink = "yellow", task = "solve the puzzle" },
  methods = {
    ---Lays the puzzle cards out. They have just been shuffled into the `puzzle-deck`.
    arrange = function() end,
  },
  after "set_up" { name = "Deal at the start", when = is_undealt, run = deal },
  after "lay_card" { name = "Deal when it is found", when = is_undealt, run = deal },
}

event "solve" {
  doc = "A puzzle is solved, and its token is removed.",
  fields = { who = "character", puzzle = "puzzle" },
  resolve = function(e)
    say("{} solves the {}.", e.who, e.puzzle)
    destroy(e.puzzle)
    if e.puzzle.reward then
      emit.gain { who = e.who, item = create(e.puzzle.reward) }
    end
  end,
}

---@param id string
---@return boolean
local function is_a_reward(_, _, id)
  return list.find(all "puzzle", function(puzzle)
    return puzzle.reward == id
  end) ~= nil
end

rule "puzzles" {
  before "scenario_over" { name = "Discard the puzzle cards", run = discard_the_cards },
  modify "obtainable" { when = is_a_reward, set = true },
  modify "found_at" {
    when = is_a_reward,
    set = function()
      return all "puzzle"
    end,
  },
}

check "puzzles" {
  fatal = true,
  run = function(report)
    if #all "puzzle" > 1 then
      report(all("puzzle")[2].def, "there is one puzzle track, so a scenario has one puzzle")
    end
  end,
}

---The condition of a puzzle's action.
---@param id string
---@return fun(character: character): boolean, string, character
local function at(id)
  return function(character)
    return character.at:has(id) ~= nil, "{} is not in that puzzle's square", character
  end
end

-- The portraits: everything is in view, and it takes thought to use few actions.

---@return boolean
local function is_in_order()
  for place, card in ipairs(find("puzzle-track"):contents()) do
    if card.number ~= place then
      return false
    end
  end
  return true
end

puzzle "portraits" {
  name = "Portrait puzzle",
  text = "Hang them as Dawn, Noon, Dusk, Night. An action here will `rehang` one with its right-hand neighbour.",
  stand_in = true,
  arrange = function()
    local track = find "puzzle-track"
    while #find "puzzle-deck" > 0 do
      find("puzzle-deck"):draw(track)
    end
    if is_in_order() then
      track:cut(2)
    end
  end,
}

action "rehang" {
  label = "Swap {} with the portrait to its right",
  when = at "portraits",
  args = {
    pick("puzzle_card", function()
      local cards = find("puzzle-track"):contents()
      return list.without(cards, cards[#cards])
    end),
  },
  run = function(character, card)
    local track = find "puzzle-track"
    place(card, track, list.index(track:contents(), card) + 1)
    say("The portraits hang as {}.", track:contents())
    if is_in_order() then
      emit.solve { who = character, puzzle = character.at:has "portraits" }
    end
  end,
}

-- The chimes: the order is hidden, and is found by trial.

kind "riddle" {
  is = "puzzle",
  fields = { wrong = { "id:puzzle_card[]", default = {}, doc = "What the next card is known not to be." } },
}

riddle "chimes" {
  name = "Chime puzzle",
  text = "Four bells must sound in a hidden order. An action here will `ring` one. If it is the next, it goes on the "
    .. "track. If not, roll the encounter die: the symbol draws an encounter card.",
  stand_in = true,
}

action "ring" {
  label = "Ring the bell of {}",
  when = at "chimes",
  args = {
    pick("string", function(character)
      return list.filter(definitions "puzzle_card", function(id)
        return not find("puzzle-track"):has(id) and not list.has(character.at:has("chimes").wrong, id)
      end)
    end),
  },
  run = function(character, id)
    local puzzle, deck =
      character.at:has "chimes", --[[@as riddle]]
      find "puzzle-deck"
    local card = deck:contents()[1]
    if card.def ~= id then
      say "The bell jars, and the house has heard it."
      puzzle.wrong = list.join(puzzle.wrong, { id })
      character:draw_encounters(roll("encounter", character, "puzzle") == "symbol" and 1 or 0)
      return
    end
    say("{} rings true.", card)
    place(card, find "puzzle-track", "bottom")
    puzzle.wrong = {}
    if #deck == 0 then
      emit.solve { who = character, puzzle = puzzle }
    end
  end,
}
