-- The final showdown.
local ask = require "questions"
local monsters = require "monsters"
local reactions = require "reactions"
local rooms = require "rooms"
local spawning = require "spawning"

local FULL_BOX, COLLAPSE_DAMAGE = 6, 3
local BOXES = { "left", "middle", "right" }

extend.kind "game" {
  fields = {
    keeper = { "survivor?", doc = "Who holds the antidote." },
    lab = { "cell?", doc = "Where the showdown began." },
  },
}

-- In the showdown, `ap` is the action markers in hand.
extend.kind "survivor" {
  fields = {
    boxes = { "integer[]", default = { 0, 0, 0 }, doc = "Action markers in the left, middle and right box." },
    extra = { "integer", default = 0, doc = "AP in hand that are not markers, and lapse at the next shift." },
  },
}

extend.kind "multitracker" {
  fields = { strays = { "integer", default = 0, doc = "Extra AP that were spent into the left box." } },
}

---The rooms of the corners, other than the lab's, that the nemesis has still to destroy. Fire does not do its work.
---@return cell[]
local function standing_corners()
  return list.filter(rooms.of(list.join(all "terminal", all "burnt-corner")), function(room)
    return #room.tile:all "laboratory" == 0
  end)
end

---@param box integer
---@return integer
local function markers_in(box)
  return list.sum(all "survivor", function(survivor)
    return survivor.boxes[box]
  end) + (box == 1 and find("showdown-side").strays or 0)
end

---@param survivor survivor
---@param box integer
---@param change integer
local function put(survivor, box, change)
  local boxes = list.join(survivor.boxes)
  boxes[box] = boxes[box] + change
  survivor.boxes = boxes
end

---@param tracker multitracker
---@param survivor survivor
---@param amount integer
local function spend(tracker, survivor, amount)
  local extra = math.min(amount, survivor.extra)
  survivor.extra, tracker.strays = survivor.extra - extra, tracker.strays + extra
  put(survivor, 1, amount - extra)
end

---@param survivor survivor
local function lose_marker(survivor)
  local options = survivor.ap > survivor.extra and { { value = 0, id = "hand", label = "From the hand" } } or {}
  for box, name in ipairs(BOXES) do
    if survivor.boxes[box] > 0 then
      options[#options + 1] = { value = box, id = name, label = text("From the {} box", name) }
    end
  end
  local about = { question = "lose-marker", who = survivor }
  local box = ask.one(survivor, about, text("Which marker does {} lose?", survivor), options, { verb = "from" })
  if box == 0 then
    survivor.ap = survivor.ap - 1
  else
    put(survivor, box, -1)
  end
  say("{} loses an action marker from the {}.", survivor, box == 0 and "hand" or BOXES[box] .. " box")
end

---Makes a survivor's markers as many as their energy allows.
---@param e table a `wound` or a `heal`
local function count_markers(_, e)
  local survivor = e.target
  if survivor.in_play then
    local change = value.action_points(survivor) - (survivor.ap - survivor.extra + list.sum(survivor.boxes))
    if change > 0 then
      survivor.ap = survivor.ap + change
      say("{} now has {} action markers in hand.", survivor, survivor.ap)
    end
    for _ = 1, -change do
      lose_marker(survivor)
    end
  end
end

---Loses the game once no corner stands.
local function check_corners()
  if #standing_corners() == 0 then
    finish("lost", "The three corners of the house were destroyed.")
  end
end

-- The rules of the showdown are this side's hooks, so they count from the moment that the multitracker is flipped.
multitracker "showdown-side" {
  name = "Multitracker",
  stand_in = { "events", "fire_space", "last_space" },
  describe = function()
    local boxes = {}
    for box, name in ipairs(BOXES) do
      local owners = list.map(all "survivor", function(survivor)
        return survivor.boxes[box] > 0 and text("{} {}", survivor, survivor.boxes[box]) or nil
      end)
      boxes[box] = text(#owners > 0 and "{} {} ({})" or "{} {}", name, markers_in(box), owners)
    end
    local corners = list.map(standing_corners(), tostring)
    return text("Action markers: {}. Corners standing: {}", table.concat(boxes, "; "), corners)
  end,

  forbid "search" { reason = "there is no time to search in the showdown" },
  forbid "douse" { reason = "there is no time to fight fires in the showdown" },
  modify "stride" { set = 2 },
  modify "turn_is_over" {
    when = function()
      return markers_in(1) >= FULL_BOX
    end,
    set = true,
  },

  before "action" {
    run = function(self, e)
      spend(self, e.actor, e.cost)
    end,
  },
  after "pay" {
    run = function(self, e)
      spend(self, e.who, e.amount)
    end,
  },
  after "boost" {
    run = function(_, e)
      e.who.extra = e.who.extra + e.amount
    end,
  },
  after "damage" { run = count_markers },
  after "heal" { run = count_markers },

  after "kill" {
    target = "nemesis",
    run = function(_, e)
      finish("won", text("{} was destroyed, and the antidote is safe.", e.target))
    end,
  },
  instead "darkness_falls" {
    run = function()
      finish("lost", "Darkness fell during the showdown.")
    end,
  },
}

rule "the-antidote" {
  after "eliminate" {
    when = function(_, e)
      return e.target == game.keeper
    end,
    run = function()
      finish("lost", "The keeper of the antidote was lost.")
    end,
  },
}

---Removes every lock and camera, and reveals every spawn token.
local function open_the_house()
  for _, barrier in ipairs(all "barrier") do
    barrier:lift()
  end
  destroy(all "camera")
  for _, token in ipairs(all "spawn-token") do
    spawning.reveal(token)
  end
end

---Spreads markers evenly over a nemesis's locations. The players place the odd ones.
---@param nemesis nemesis
---@param markers integer
local function spread_markers(nemesis, markers)
  local share = markers // #nemesis.zones
  local left, open = {}, {}
  for at, zone in ipairs(nemesis.zones) do
    -- However few there are, a guarded location gets one.
    left[at] = zone.guarded and math.max(share, 1) or share
    if left[at] == share then
      open[#open + 1] = at
    end
  end
  nemesis.left = left
  for _ = list.sum(left) + 1, markers do
    local options = list.map(open, function(at)
      local zone = nemesis.zones[at]
      return { value = at, id = zone.name, label = text("{} (at 0: {})", zone.name, monsters.EFFECTS[zone.colour]) }
    end)
    local about = { question = "odd-marker", nemesis = nemesis }
    local at = ask.finely("team", about, text("Where does {} get an odd marker?", nemesis), options, { verb = "on" })
    say("An odd marker goes on the {}.", nemesis.zones[at].name)
    left[at], open = share + 1, list.without(open, at)
    nemesis.left = left
  end
end

---Puts a nemesis in the lab.
local function unleash_nemesis()
  local nemesis = find("nemeses"):draw(game.lab)
  local markers = list.sum(all "survivor", value.action_points) + #all "survivor"
  say("{} steps out of the shadows, and will take {} hits to stop.", nemesis, markers)
  spread_markers(nemesis, markers)
  emit.enter { who = nemesis, room = game.lab, how = "spawn" }
end

phase "showdown" {
  run = function()
    say "The final showdown begins. Every door opens."
    destroy(find "house-side")
    create("showdown-side", game)
    game.darkness, game.event_space, game.last_round = 1, 0, nil
    for at, space in ipairs(all "team_space") do
      space.roster = at == 1 and party() or {}
    end
    for _, survivor in ipairs(all "survivor") do
      survivor.ap = value.action_points(survivor)
    end
    open_the_house()
    emit.outbreak {}
    unleash_nemesis()
    check_corners()
  end,
  parts = { "round" },
}

action "shift" {
  label = "Shift the boxes now, and face the reaction",
  cost = 0,
  shared = true,
  fallback = true,
  when = function()
    return during "showdown", "the showdown has not begun"
  end,
  run = function()
    end_phase "actions"
  end,
}

phase "nemesis-reaction" {
  when = function()
    return during "showdown"
  end,
  run = function()
    say "The boxes shift, and the nemesis reacts."
    find("showdown-side").strays = 0
    for _, survivor in ipairs(all "survivor") do
      local left, middle, right = table.unpack(survivor.boxes)
      survivor.boxes, survivor.ap, survivor.extra = { 0, left, middle }, survivor.ap - survivor.extra + right, 0
    end
  end,
  parts = { "event", "fire-spreads", "zombification", "nemesis", "monsters-hunt" },
}

---@param nemesis nemesis
local function demolish(nemesis)
  say("{} tears the {} down.", nemesis, nemesis.cell)
  if not nemesis.tile.destroyed then
    emit.destroy_tile { tile = nemesis.tile }
  end
  local room = nemesis.cell
  destroy(room:contents "burnt-corner")
  check_corners()
  for _, zombie in ipairs(room:contents "walker") do
    emit.kill { target = zombie }
  end
  for _ = 1, COLLAPSE_DAMAGE do
    for _, creature in ipairs(room:contents "creature") do
      emit.hit { target = creature, how = "collapse" }
    end
  end
  for _, survivor in ipairs(room:contents "survivor") do
    emit.damage { target = survivor, amount = COLLAPSE_DAMAGE, source = nemesis }
  end
  reactions.attack { nemesis }
end

---@param nemesis nemesis
local function march(nemesis)
  for _ = 1, value.movement(nemesis) do
    local steps = {}
    for _, corner in ipairs(nearest(nemesis, standing_corners())) do
      steps = list.join(steps, toward(nemesis, corner))
    end
    steps = list.filter(steps, function(room)
      return can.move { who = nemesis, from = nemesis.cell, to = room }
    end)
    local about = { question = "nemesis-route", nemesis = nemesis }
    local room = ask.finely("team", about, text("Which way does {} go?", nemesis), steps, { verb = "to" })
    if not room then
      return
    end
    say("{} moves to the {}.", nemesis, room)
    move(nemesis, room)
    reactions.attack { nemesis }
    if list.has(standing_corners(), nemesis.cell) then
      return
    end
  end
end

phase "nemesis" {
  run = function()
    for _, nemesis in ipairs(all "nemesis") do
      nemesis.has_reacted = true
      if list.has(standing_corners(), nemesis.cell) then
        demolish(nemesis)
      else
        march(nemesis)
      end
    end
  end,
}

phase "monsters-hunt" {
  run = function()
    reactions.begin()
    reactions.close_in(all "survivor", true)
  end,
}

return { standing_corners = standing_corners, markers_in = markers_in, BOXES = BOXES, FULL_BOX = FULL_BOX }
