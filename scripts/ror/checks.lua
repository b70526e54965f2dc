-- What stops a stage from starting, and what `rulekeeper check` says of one that cannot be won or loses something.
local unlocks = require "unlocks"

---@alias reporter fun(place: (string|entity)?, template: string, ...: any)

---@param report reporter
local function check_locations(report)
  for _, cell in ipairs(all "cell") do
    if not cell:is "location" then
      report("[cells]", "{} must be a location; give it an `is` under [cells]", cell.id)
    elseif not list.has(game.scenario.activation, cell) then
      report("activation", "{} is missing from `activation`", cell.id)
    end
  end
  if #all "escape-pod" ~= 1 then
    report("[cells]", "a stage needs exactly one `escape-pod`")
  end
end

check "stage" { fatal = true, run = check_locations }

---@param report reporter
local function check_teleporter(report)
  local is_hidden = find("discovery-deck"):has "teleporter" and #all "undiscovered" > 0
  if not (is_hidden or #all "teleporter" > 0 or #all "boss" > 0) then
    report(
      "discovery-deck",
      "the boss can never come; it takes a `teleporter` in this deck, and an `undiscovered` corner"
    )
  end
  for _, spot in ipairs(list.join(all "undiscovered", all "teleporter")) do
    if not list.has(game.scenario.circuit, spot.at) then
      report("circuit", "the boss may arrive on {}, which is missing from `circuit`", spot.at.id)
    end
  end
end

---@param report reporter
local function check_blanks(report)
  for _, id in ipairs(definitions "blank") do
    local deck = find(definition(id).stands_for)
    local cards = list.count(deck:contents(), function(card)
      return not unlocks.is_locked(card.def)
    end)
    if cards < #all(id) then
      report(deck.id, "there are {} `{}` pieces, but `{}` has cards for only {}", #all(id), id, deck.id, cards)
    end
  end
end

---@param report reporter
local function check_homes(report)
  for _, species in ipairs(all "species") do
    local home = list.find(all "location", function(location)
      return list.has(location.spawns, species.def)
    end)
    local is_called = list.find(find("spawn-deck"):contents(), function(card)
      return list.find(card.lines, function(line)
        return line.type == species.def and not line.on
      end)
    end)
    if is_called and not home then
      report("[cells]", "spawn cards call for `{}`, but no location has it among its `spawns`", species.def)
    end
  end
end

---@param report reporter
local function check_monster_types(report)
  local taken = {}
  for _, id in ipairs(game.scenario.monster_types) do
    local size = definition(id).type
    if taken[size] then
      report(
        "monster_types",
        "`{}` and `{}` are both `{}`; a stage has one monster of each size",
        taken[size],
        id,
        size
      )
    end
    taken[size] = id
  end
end

---@param report reporter
local function check_stage(report)
  check_teleporter(report)
  check_blanks(report)
  check_homes(report)
  check_monster_types(report)
end

check "stage-contents" { run = check_stage }

return { stage = check_stage, locations = check_locations }
