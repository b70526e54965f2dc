-- Setting up a stage, alone or in a run.
local answers = require "bots/answers"
local run = require "run"
local unlocks = require "unlocks"

extend.kind "scenario" {
  fields = {
    boss = "id:boss",
    activation = { "location[]", doc = "Every location, in the order in which their monsters act." },
    circuit = { "corner[]", doc = "The discovery spaces, clockwise." },
    stage = { "integer", default = 1, doc = "Its place in a run. Played alone, a later stage gives a head start." },
    monster_types = { "id:monster[]", default = {}, doc = "Its own monsters, in place of the usual ones." },
    monster_health = { "integer", default = 0, doc = "Added to every monster's health." },
    monster_levels = { "integer", default = 0, doc = "The level tokens with which each monster type starts." },
  },
}

value "has_ally" {
  doc = "Whether the party gets an ally drone.",
  base = function()
    return #party() <= 2
  end,
}

local function begin_game()
  create(game.difficulty, game)
  for _, id in ipairs(game.modules) do
    create(id, game)
  end
  for _, survivor in ipairs(party()) do
    for _, id in ipairs(survivor.skills) do
      create(id, survivor)
    end
  end
end

---Takes out of the item decks what is still locked, and a copy of each item that a survivor has brought along.
local function thin_item_decks()
  for _, rarity in ipairs { "common", "uncommon", "legendary" } do
    for _, card in ipairs(find(rarity .. "-deck"):contents()) do
      if unlocks.is_locked(card.def) then
        destroy(card)
      end
    end
  end
  for _, item in ipairs(all("item", party())) do
    -- Only a deck that a stage lists under [piles] has been filled with no regard to what is carried.
    local twins = find(item.rarity .. "-deck"):contents(item.def)
    if twins[1] and #twins + #all(item.def, party()) > (item.copies or 1) then
      destroy(twins[1])
    end
  end
end

---Leaves one tile for each hidden discovery. Unlocked tiles come last in the deck, and displace the first ones.
local function deal_discoveries()
  local deck = find "discovery-deck"
  for _, tile in ipairs(deck:contents()) do
    if unlocks.is_locked(tile.def) then
      destroy(tile)
    end
  end
  for _, tile in ipairs(deck:contents()) do
    if #deck > #all "undiscovered" and not tile:is "teleporter" then
      destroy(tile)
    end
  end
end

---Gives a monster type the info card and the deck of this stage's monster of that size.
---@param species species
local function take_info_card(species)
  local usual = definition(species.def)
  local own = list.find(game.scenario.monster_types, function(id)
    return definition(id).type == species.def
  end)
  local card = own and definition(own) or {}
  species.monster, species.name, species.icon = own or usual.monster, card.plural or usual.name, card.icon or usual.icon
  species.health, species.supply = card.base_health or usual.health, card.model_count or usual.supply
  species.levels, species.hardened = game.scenario.monster_levels, false
  if own then
    local deck = find(species.tactics)
    destroy(list.filter(deck:contents(), function(tactic)
      return tactic.used_by and tactic.used_by ~= own
    end))
    for _, id in ipairs(card.action_cards) do
      create(id, deck)
    end
  end
end

local function choose_ally()
  local options = {}
  for _, id in ipairs(definitions "survivor") do
    local drone = definition(id).becomes
    if not exists(id) and not unlocks.is_locked(id) and can.launch { id = drone, at = find "escape-pod" } then
      local card = definition(drone)
      local label = text("{} (range {}, damage {}: {})", card.name, card.range, card.damage, card.actions)
      options[#options + 1] = { value = drone, id = drone, label = label }
    end
  end
  local id = choose("team", "Which ally drone comes along?", options, {
    verb = "ally",
    hint = answers.ally,
  })
  if id then
    emit.launch { id = id, at = find "escape-pod" }
  end
end

phase "set-up" {
  run = function()
    if game.stages_won == 0 then
      begin_game()
    end
    if game.campaign then
      run.lay_out_next()
    end
    thin_item_decks()
    deal_discoveries()
    for _, species in ipairs(all "species") do
      take_info_card(species)
    end
    for _, id in ipairs(definitions "pile") do
      if find(id).face_down then
        find(id):shuffle()
      end
    end
    for _, survivor in ipairs(party()) do
      place(survivor, find "escape-pod")
      survivor.health = value.max_health(survivor)
    end
    if not game.campaign then
      run.give_head_start()
    end
    if value.has_ally(game) then
      choose_ally()
    end
  end,
}
