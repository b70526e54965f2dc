-- Unlocks, which outlive a game in the player's profile, and the modules among them.
local unlocks = {}

option "unlocks" { type = "string[]", default = {}, kept = true, doc = "The ids of what has been unlocked." }
option "modules" { type = "id:module[]", default = {}, doc = "The unlocked modules to play with." }

kind "module" { unique = true }

-- The book gives neither the list nor its conditions.
value "unlockable" {
  doc = "The ids of all that starts locked. Each stage played unlocks the first that still is.",
  base = {
    "kjaros-band",
    "shrine-of-blood",
    "loader",
    "artifact-of-command",
    "weeping-fungus",
    "legendary-chest",
    "ceremonial-dagger",
    "artifact-of-glass",
  },
}

---@param id string
---@return boolean
function unlocks.is_locked(id)
  return list.has(value.unlockable(game), id) and not list.has(game.unlocks, id)
end

check "unlocks" {
  fatal = true,
  run = function(report)
    local seated = list.map(party(), function(survivor)
      return survivor.def
    end)
    for _, id in ipairs(list.filter(list.join(game.modules, seated), unlocks.is_locked)) do
      report(nil, "{} is still locked: each stage played with --profile FILE unlocks something", definition(id).name)
    end
  end,
}

function unlocks.earn()
  local id = list.find(value.unlockable(game), unlocks.is_locked)
  if id then
    game.unlocks = list.join(game.unlocks, { id })
    say("Unlocked: {}.", definition(id).name)
  end
end

return unlocks
