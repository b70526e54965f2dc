-- Ally drones and survivor drones. They have no health, monsters ignore them, and they never Interact.
local actions = require "actions"
local answers = require "bots/answers"
local survivors = require "survivors"
local drones = {}

local ARMOR = 3

kind "drone" {
  is = "ally",
  unique = true,
  defaults = {
    ink = "cyan",
    disc = true,
    ---A token pays for one action, which is then used up for the round.
    ---@param self drone
    ---@param icon string
    spend = function(self, icon)
      self.icons, self.unused = {}, list.without(self.unused, icon)
    end,
  },
  fields = {
    actions = { "string[]", doc = "Its icons. Each can be used once in a round." },
    range = "integer",
    damage = "integer",
    movement = 2,
    pilot = { "survivor?", doc = "The survivor whose death launched it. An ally drone has none." },
    tokens = { "integer", default = 0, doc = "The action tokens beside its card." },
    waits_on = { "entity[]", default = {}, doc = "Whose cards in the row have its tokens." },
    precedence = { "integer", default = 0, doc = "Of the drones that wait on one card, the highest acts first." },
    unused = { "string[]", default = {} },
  },
  methods = {
    ---The steps on the card, for when a survivor becomes this drone.
    set_up = function() end,

    ---@param self drone
    refresh = function(self)
      self.tokens, self.waits_on, self.unused = value.drone_tokens(self), {}, self.actions
    end,
  },

  before "damage" {
    name = "Shield",
    when = function(self, e)
      return self.armor > 0 and e.amount > 0 and within(self, e.target, self.range)
    end,
    run = function(self, e)
      local question = text("{} would deal {} to {}. Spend 1 armor to prevent it?", e.source, e.amount, e.target)
      if confirm(self, question, { hint = answers.shield(e) }) then
        self.armor, e.cancelled = self.armor - 1, true
        say("{} shields {} from {}, and has {} armor left.", self, e.target, e.source, self.armor)
      end
    end,
  },

  after "end of discard" {
    name = "Refresh",
    run = function(self)
      self:refresh()
    end,
  },
}

value "drone_tokens" {
  base = function()
    return #party() == 1 and 3 or 2
  end,
}

event "launch" {
  doc = "A drone enters play.",
  fields = { id = "id:drone", at = "location", pilot = "survivor?" },
  resolve = function(e)
    local drone = create(e.id, e.at, { pilot = e.pilot, armor = ARMOR })
    drone:refresh()
    say("{} starts up on {}.", drone, e.at)
    if e.pilot then
      drone:set_up()
    end
  end,
}

phase "drone-tokens" {
  each = function()
    return all "drone"
  end,
  run = function(drone)
    local prompt = text("Before whose cards will {} act? It has {} tokens", drone, drone.tokens)
    drone.waits_on = choose_some(drone, prompt, game.row, {
      min = drone.tokens,
      max = drone.tokens,
      verb = "token",
      hint = answers.token(drone),
    })
    drone.tokens = drone.tokens - #drone.waits_on
  end,
}

---The drones that have a token on someone's card, in the order in which they act.
---@param entry entity
---@return drone[]
local function waiting_on(entry)
  local waiting = list.filter(all "drone", function(drone)
    return list.has(drone.waits_on, entry)
  end)
  return #waiting < 2 and waiting or list.sorted(waiting, function(drone)
    return -drone.precedence
  end)
end

---Has the players order the drones whose tokens share a card.
---@param entry entity
function drones.agree_order(entry)
  if #all "drone" < 2 or game.quick then
    return
  end
  local waiting = waiting_on(entry)
  while #waiting > 0 do
    local drone = choose("team", "Their tokens are on one card. Which drone acts next?", waiting, {
      verb = "next",
      hint = answers.next_drone,
    })
    drone.precedence, waiting = #waiting, list.without(waiting, drone)
  end
end

phase "drone-action" {
  each = waiting_on,
  -- An earlier drone may have led the card's owner to their death.
  when = function()
    return list.has(game.row, game.marked)
  end,
  run = function(drone)
    drone.icons, drone.using = drone.unused, drone
    drone.waits_on = list.without(drone.waits_on, game.marked)
  end,
  actions = true,
  done = actions.are_spent,
  prompt = function(drone)
    return text("One action of: {}", drone.icons)
  end,
}

action "lend" {
  label = "Give {} the action: {}",
  phase = "drone-action",
  args = {
    pick("survivor", survivors.living),
    pick("string", function(drone)
      return list.unique(drone.icons)
    end),
  },
  can = function(drone, survivor)
    return within(drone, survivor, drone.range), "{} is beyond range {}", survivor, drone.range
  end,
  run = function(drone, survivor, icon)
    say("{} gives {} its {} action.", drone, survivor, icon)
    drone:spend(icon)
    -- The survivor acts with their own values. Having no card, an attack takes the drone's range.
    survivor.icons, survivor.using = { icon }, drone
    later("lent-action", survivor)
  end,
}

phase "lent-action" {
  actions = true,
  done = actions.are_spent,
  prompt = function(survivor)
    return text("{} from {}", survivor.icons, survivor.using)
  end,
}

return drones
