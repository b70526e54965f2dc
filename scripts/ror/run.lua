-- Winning and losing, rewards, and what a run carries from stage to stage: levels, items and upgrades.
local answers = require "bots/answers"
local items = require "items"
local unlocks = require "unlocks"
local run = {}

extend.kind "game" { fields = { stages_won = 0 } }

value "reward_items" { doc = "The Uncommon items that a survivor gains for a boss.", base = 1 }
value "reward_upgrades" { doc = "The action cards that a survivor upgrades for a boss.", base = 1 }
value "head_start_levels" { doc = "The levels that stand for each earlier stage, when one is played alone.", base = 2 }

---Brings the dead back, and every card and item, and clears the tracks.
local function pack_up()
  for _, survivor in ipairs(party()) do
    place(survivor, game)
    for _, card in ipairs(list.join(survivor:discards(), survivor:face_down_items())) do
      place(card, survivor)
    end
    survivor.dead, survivor.gold, survivor.armor, survivor.health = false, 0, 0, value.max_health(survivor)
    survivor.card, survivor.icons, survivor.using, survivor.effect_left = nil, {}, nil, false
  end
  for _, species in ipairs(all "species") do
    if species.card then
      species:put_card_away()
    end
  end
  destroy(list.join(all "foe", all "drone", all "marker"))
  local token = find "level-token"
  game.marked = nil
  game.round, game.row, game.track, game.weather, token.state, token.uses = 0, {}, {}, 0, "track", 0
end

event "stage_over" {
  doc = "The stage ends at once, in the middle of whatever is happening.",
  fields = { won = "boolean", reason = "string" },
  resolve = function(e)
    if e.won then
      game.stages_won = game.stages_won + 1
      tally("stages-won", 1)
      say("{} The stage is won.", e.reason)
    end
    unlocks.earn()
    if not (e.won and game.campaign and game.campaign.scenarios[game.stages_won + 1]) then
      finish(e.won and "won" or "lost", e.reason)
    end
    pack_up()
    abort_phase "stage"
  end,
}

---@param survivor survivor
local function upgrade_a_card(survivor)
  local options = {}
  for _, id in ipairs(definitions "skill") do
    local better = definition(id)
    local card = better.improves and survivor:has(better.improves)
    if card and not card.improves then
      local label = text("{}: {}", better.name, better.gain)
      options[#options + 1] = { value = id, id = card.def, label = label }
    end
  end
  local id = choose(survivor, "Upgrade which card?", options, {
    verb = "upgrade",
    hint = answers.upgrade(survivor),
  })
  if id then
    destroy(survivor:has(definition(id).improves))
    say("{} now has {}.", survivor, create(id, survivor))
  end
end

event "reward" {
  fields = { who = "survivor" },
  resolve = function(e)
    for _ = 1, value.reward_items(e.who) do
      items.offer(e.who, "uncommon")
    end
    for _ = 1, value.reward_upgrades(e.who) do
      upgrade_a_card(e.who)
    end
  end,
}

phase "rewards" { parts = { "boss-reward", "pause" } }

phase "boss-reward" {
  each = party,
  run = function(survivor)
    emit.reward { who = survivor }
  end,
}

phase "pause" {
  actions = true,
  team = party,
  prompt = function()
    return "Go on at once, or `save FILE` and come back later"
  end,
}

action "onward" {
  label = "Go on to the next stage",
  phase = "pause",
  shared = true,
  run = function()
    end_phase "pause"
  end,
}

---Replaces the board and every deck.
function run.lay_out_next()
  for _, id in ipairs(definitions "pile") do
    destroy(find(id):contents())
  end
  lay_out(game.campaign.scenarios[game.stages_won + 1])
  say("Stage {}: {}. {}", game.stages_won + 1, game.scenario.name, game.scenario.text or "")
end

---Makes up for the earlier stages, when a later one is played alone.
function run.give_head_start()
  for _, survivor in ipairs(party()) do
    for _ = 2, game.scenario.stage do
      survivor.level = survivor.level + value.head_start_levels(survivor)
      items.offer(survivor, "common")
      emit.reward { who = survivor }
    end
    survivor.health = value.max_health(survivor)
  end
end

return run
