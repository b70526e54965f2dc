-- Lisa Trevor as a boss, and her crests. Her reference card is printed, and so is part of Furious Charge.
local stride = require("bosses/moves").stride

kind "crest" {
  doc = "A stone that the characters heave to its pit, while Lisa drags it back.",
  is = "token",
  fields = { pit = { "cell?", doc = "The square at which it drops out of play." }, origin = "cell?" },
  defaults = {
    ink = "yellow",
    stand_in = true,
    init = function(self)
      self.origin = self.cell
    end,
    describe = function(self)
      return text("pit at {}", self.pit)
    end,
  },
  methods = {
    ---Moves it one square closer to where it started.
    ---@param self crest
    drag = function(self)
      local to = toward(self, self.origin)[1]
      if to then
        place(self, to)
        say("The {} is dragged back to {}.", self, to)
      end
    end,
  },
}

local CREST_ICONS = { sun = "sun", moon = "moon", star = "star", wind = "storm" }

for id, name in pairs { sun = "Sun", moon = "Moon", star = "Star", wind = "Wind" } do
  crest(id .. "-crest") {
    name = name .. " Crest",
    icon = CREST_ICONS[id],
    symbol = name:sub(1, 2),
    task = "heave the " .. name .. " Crest",
  }
end

check "crests" {
  fatal = true,
  run = function(report)
    for _, crest in ipairs(all "crest") do
      if not crest.pit or crest.pit == crest.cell or crest.pit.tile ~= crest.tile then
        report(crest.def, "the crest at {} needs a `pit`, which is another square of its tile", crest.cell.id)
      end
    end
  end,
}

action "heave" {
  label = "Heave the {} towards its pit",
  args = {
    pick("crest", function(character)
      return character.at:contents "crest"
    end, function(character)
      return false, "there is no such crest in {}", character.at
    end),
  },
  run = function(character, crest)
    local to = toward(crest, crest.pit)[1]
    if to == crest.pit then
      say("{} tips the {} into its pit.", character, crest)
      destroy(crest)
    else
      say("{} heaves the {} to {}.", character, crest, to)
      place(crest, to)
      move(character, to, "heave")
    end
  end,
}

extend.kind "behaviour" { fields = { crest = { "id:crest?", doc = "Of Lisa's cards: the crest that it shows." } } }

pile "lisa-deck" { name = "Lisa's deck", face_down = true, discards = "lisa-discards" }
pile "lisa-discards" { name = "Lisa's discards" }

---@param self boss
---@return boolean
local function is_down(self)
  return self:health_left() == 0
end

---Her dial is reset in place of an event that would have drawn a behaviour card.
---@param self boss
---@param e table
local function get_up(self, e)
  self.wounds, e.cancelled = 0, true
  say("{} gathers herself: {} health.", self, self:health_left())
end

boss "lisa-subject" {
  name = "Lisa Trevor",
  text = "Chain Drag: each of her cards moves its crest 1 square back. Invulnerable: at 0 health she stays, and her "
    .. "dial is reset in place of her next behaviour card. Flailing Limbs: an action in her square "
    .. "needs a middle evade, or it is lost and deals 1.",
  symbol = "L",
  icon = "ghost",
  size = 2,
  movement = 2,
  hit_points = 10,
  behaviours = "lisa-deck",
  stand_in = { "size", "movement", "text" },
  after "behaviour" {
    name = "Chain Drag",
    boss = "self",
    run = function(_, e)
      for _, crest in ipairs(e.card.crest and all(e.card.crest) or {}) do
        crest:drag()
      end
    end,
  },
  instead "kill" {
    name = "Invulnerable",
    target = "self",
    run = function(self)
      say("{} reels, but does not fall.", self)
    end,
  },
  before "tension_rises" {
    name = "Back on her feet",
    priority = "just-behind",
    when = function(self, e)
      return is_down(self) and e.who.tile == self.tile
    end,
    run = get_up,
  },
  before "retaliate" { name = "Back on her feet, not after them", boss = "self", when = is_down, run = get_up },
  before "action" {
    name = "Flailing Limbs",
    when = function(self, e)
      return e.cost > 0 and e.actor.at == self.at
    end,
    run = function(self, e)
      say("{} flails at {}.", self, e.actor)
      if not e.actor:dodge(self, "middle") then
        e.cancelled = true
        say "The action is lost."
      end
    end,
  },
  modify "models_left" {
    name = "Her only model",
    when = function(_, _, id)
      return id == "lisa"
    end,
    set = 0,
  },
}

---@param boss boss
---@return crest?
local function closest_crest(boss)
  return choose(active() or "team", "Which crest is closest?", (nearest(boss, all "crest")))
end

behaviour "furious-charge" {
  name = "Furious Charge",
  text = "She moves 2 towards the closest crest. Then the closest crest moves 1 square back.",
  deck = "lisa-deck",
  crest = "sun-crest",
  supply = 2,
  lines = {
    stride(2, closest_crest),
    function(boss)
      local crest = closest_crest(boss)
      if crest then
        crest:drag()
      end
    end,
  },
  stand_in = { "crest", "lines" },
}

behaviour "shackle-swing" {
  name = "Shackle Swing",
  text = "She moves 2, then attacks at range 1 for 2 damage and a push. Evade: middle.",
  deck = "lisa-deck",
  crest = "moon-crest",
  supply = 2,
  lines = { stride(2), { range = 1, damage = 2, push = true, evade = "middle" } },
  stand_in = true,
}

behaviour "whirling-chains" {
  name = "Whirling Chains",
  text = "She moves 1, then sweeps at range 2 for 1 damage. Evade: middle.",
  deck = "lisa-deck",
  crest = "star-crest",
  supply = 2,
  lines = { stride(1), { range = 2, all = true, damage = 1, evade = "middle" } },
  stand_in = true,
}

behaviour "sudden-leap" {
  name = "Sudden Leap",
  text = "She moves 4, then attacks at range 0 for 2 damage. Evade: low.",
  deck = "lisa-deck",
  crest = "wind-crest",
  supply = 2,
  lines = { stride(4), { range = 0, damage = 2, evade = "low" } },
  stand_in = true,
}

behaviour "wail" {
  name = "Wail",
  text = "She sweeps at range 5 for a push. Evade: top.",
  deck = "lisa-deck",
  crest = "moon-crest",
  supply = 2,
  lines = { { range = 5, all = true, push = true, evade = "top" } },
  stand_in = true,
}
