-- Spawn cards and the supply.
local answers = require "bots/answers"
local row = require "row"

pile "spawn-deck" { name = "spawn deck", face_down = true, discards = "spawn-discards", icon = "spawn" }
pile "spawn-discards" { name = "spawn discards" }

kind "spawn_card" {
  anonymous = true,
  defaults = { deck = "spawn-deck" },
  fields = {
    upgrade = { one_of("level", "health"), doc = "The symbol beside the first line." },
    lines = { "table", doc = "Each has a monster `type`. With `on` (1, 2, 3 or 'last') it spawns on that survivor." },
  },
}

---The spawn locations of a type, in the order in which they are filled. The players choose if the models run short.
---@param species species
---@return location[]
local function homes_in_order(species)
  local homes = list.filter(all "location", function(location)
    return list.has(location.spawns, species.def)
  end)
  if #homes < 2 or game.quick then
    return homes
  end
  local with_room = list.filter(homes, function(location)
    return fits(species.monster, location)
  end)
  local left = species:in_supply() + list.count(game.track, species)
  if left <= 0 or left >= #with_room then
    return homes
  end
  local first = choose_some("team", text("Too few {} are left. Where does one spawn?", species), with_room, {
    min = left,
    max = left,
    verb = "at",
    hint = answers.lair,
  })
  return list.join(first, list.minus(homes, first))
end

extend.kind "species" {
  methods = {
    ---@param self species
    ---@return integer
    in_supply = function(self)
      return self.supply - #self:on_the_stage() - list.count(game.track, self)
    end,

    ---Spawns one monster on each of the type's spawn locations.
    ---@param self species
    spawn_at_home = function(self)
      for _, location in ipairs(homes_in_order(self)) do
        emit.spawn { species = self, at = location }
      end
    end,
  },
}

---Takes the rightmost monster of a type off the track; the rest close up. Returns whether there was one.
---@param species species
---@return boolean
local function take_from_track(species)
  local track = list.join(game.track)
  for space = #track, 1, -1 do
    if track[space] == species then
      table.remove(track, space)
      game.track = track
      say("The supply is empty, so a model comes off the monster track.")
      return true
    end
  end
  return false
end

event "spawn" {
  doc = "Afterwards, `monster` is the new one. If there is none, the weather rose and the event is cancelled.",
  fields = { species = "species", at = "location", monster = "monster?" },
  resolve = function(e)
    local species = e.species
    if not fits(species.monster, e.at) then
      emit.weather { reason = text("{} is too full for a spawn", e.at) }
    elseif species:in_supply() > 0 or take_from_track(species) then
      e.monster = create(species.monster, e.at)
      say("{} spawns on {}.", e.monster, e.at)
    else
      emit.weather { reason = text("no {} are left to spawn", species) }
    end
    e.cancelled = e.monster == nil
  end,
}

---Who a survivor line means. A place that nobody holds goes to a survivor drone, each once, and then to the last.
---@param place integer|"last"
---@param drones drone[] those not yet used; the one chosen is taken out
---@return ally
local function victim(place, drones)
  local order = row.survivors()
  if place == "last" or order[place] or #drones == 0 then
    return order[place] or order[#order]
  end
  local drone = choose("team", "On which drone does the monster spawn?", drones, { verb = "on" })
  return table.remove(drones, list.index(drones, drone))
end

event "spawn_card" {
  doc = "The first lines of a spawn card are resolved. With no `card`, one is drawn.",
  fields = { lines = "integer", card = "spawn_card?" },
  resolve = function(e)
    e.card = e.card or find("spawn-deck"):draw()
    if not e.card then
      return
    end
    say("The spawn card is {}.", e.card)
    local drones = list.filter(all "drone", function(drone)
      return drone.pilot ~= nil
    end)
    for number = 1, math.min(e.lines, #e.card.lines) do
      local line = e.card.lines[number]
      if line.on then
        emit.spawn { species = find(line.type), at = victim(line.on, drones).cell }
      else
        find(line.type):spawn_at_home()
      end
    end
    if not e.card.gone then
      place(e.card, find "spawn-discards")
    end
  end,
}
