-- A special rule that the boss briefs share. By the book a boss acts only for a character on its tile, so without
-- this it could be shot from the next room for ever.

extend.kind "scenario" {
  fields = {
    vengeful = {
      "boolean",
      default = false,
      doc = "Whoever crosses a boss, and ends the turn on another tile, draws a behaviour card after the tension card.",
    },
  },
}

extend.kind "boss" { fields = { crossed_by = { "character?", doc = "Who has hurt or hindered it in this turn." } } }

event "retaliate" {
  doc = "A vengeful boss throws open the doors of its tile, and acts against a character on another.",
  fields = { boss = "boss", who = "character" },
  resolve = function(e)
    say("{} comes after {}.", e.boss, e.who)
    for _, door in ipairs(edges(e.boss.tile, "door")) do
      if not door.open then
        emit.door { door = door, open = true }
      end
    end
    e.boss:behave(e.who)
  end,
}

---@return boolean
local function is_vengeful()
  return game.scenario.vengeful
end

---@param self boss
local function take_offence(self)
  self.crossed_by = active()
end

extend.kind "boss" {
  after "damage" { name = "Hurt", target = "self", when = is_vengeful, run = take_offence },
  after "action:heave" { name = "Hindered", when = is_vengeful, run = take_offence },
  -- On its own tile, the usual card is its answer.
  before "tension_rises" {
    name = "Face to face",
    when = function(self, e)
      return self.crossed_by and (self.crossed_by ~= e.who or e.who.tile == self.tile)
    end,
    run = function(self)
      self.crossed_by = nil
    end,
  },
  after "end of tension" {
    name = "Vengeance",
    when = function(self, e)
      return self.crossed_by == e.actor and e.actor:standing()
    end,
    run = function(self, e)
      self.crossed_by = nil
      emit.retaliate { boss = self, who = e.actor }
    end,
  },
}
