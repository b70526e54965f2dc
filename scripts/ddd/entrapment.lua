-- Being entrapped, and getting free.
--
-- A victim keeps the round's AP but may spend only one, on an escape. Whatever frees them leaves what is unspent.
local ask = require "questions"
local dice = require "dice"

extend.kind "condition" {
  fields = { captor = { "monster?", doc = "A monster whose death alone ends this entrapment." } },
}

extend.kind "survivor" {
  fields = { struggled = { "boolean", default = false, doc = "Has spent the one AP of an entrapped survivor." } },
  methods = {
    ---@param self survivor
    ---@return integer
    usable_ap = function(self)
      return self:has "entrap-token" and math.min(self.ap, self.struggled and 0 or 1) or self.ap
    end,
  },
}

---@param token condition
---@return boolean
local function has_lapsed(token)
  if token.captor then
    return not token.captor.in_play
  end
  return not token.cell:has "monster"
end

---@param token condition
local function release(token)
  emit.release { target = token.at }
end

condition "entrap-token" {
  name = "Entrapped",
  text = "Cannot leave the room, and has 1 AP, for an escape.",
  icon = "web",
  forbid "action" {
    actor = "holder",
    when = function(_, e)
      return e.cost > 0 and e.action ~= "escape"
    end,
    reason = "an entrapped survivor can spend AP only on an escape",
  },
  after "kill" { name = "The last monster dies", when = has_lapsed, run = release },
  after "move" { name = "The last monster leaves", who = "monster", when = has_lapsed, run = release },
  before "start of round" {
    name = "Another try",
    run = function(self)
      self.at.struggled = false
    end,
  },
}

event "entrap" {
  fields = { target = "survivor", captor = { "monster?", doc = "It holds on until it dies." } },
  can = function(e)
    return e.target.in_play and not e.target:has "entrap-token" and e.target.cell:has "monster" ~= nil
  end,
  resolve = function(e)
    create("entrap-token", e.target, { captor = e.captor })
    e.target.struggled = false
    say("{} is entrapped.", e.target)
  end,
}

event "release" {
  fields = { target = "survivor" },
  can = function(e)
    local token = e.target:has "entrap-token"
    if not token then
      return false, "{} is not entrapped", e.target
    end
    return not (token.captor and token.captor.in_play), "only the death of {} frees {}", token.captor, e.target
  end,
  resolve = function(e)
    destroy(e.target:contents "entrap-token")
    say("{} is free.", e.target)
  end,
}

---@param room cell
---@return survivor[]
local function victims_in(room)
  return list.filter(room:contents "survivor", function(survivor)
    return can.release { target = survivor }
  end)
end

---Has the others in the room, of any team, pay to join an attempt. Victims have no other use for their AP.
---@param leader survivor who has paid already
---@return integer dice
local function gather_dice(leader)
  local count, free = leader.entrap_rate, {}
  for _, survivor in ipairs(list.without(leader.cell:contents "survivor", leader)) do
    if survivor:usable_ap() > 0 and can.pay { who = survivor } then
      if not survivor:has "entrap-token" then
        free[#free + 1] = survivor
      elseif can.release { target = survivor } and count < dice.MOST then
        emit.pay { who = survivor }
        survivor.struggled, count = true, count + survivor.entrap_rate
      end
    end
  end
  while count < dice.MOST do
    local about, settings = { question = "rescuer", dice = count }, { verb = "with", none = "Nobody" }
    local rescuer = ask.one("team", about, text("Who pays 1 AP to add to the {} dice?", count), free, settings)
    if not rescuer then
      break
    end
    emit.pay { who = rescuer }
    count, free = count + rescuer.entrap_rate, list.without(free, rescuer)
  end
  return count
end

---@param leader survivor
local function attempt(leader)
  local room = leader.cell
  local victims = victims_in(room)
  leader.struggled = leader:has "entrap-token" ~= nil
  if list.count(dice.survivors(gather_dice(leader), "escape"), "retreat") < #victims then
    say "The escape fails."
    return
  end
  local about = { question = "flight", who = victims[1] }
  local ways = list.filter(adjacent(room), function(other)
    return list.find(victims, function(victim)
      return can.move { who = victim, from = room, to = other, how = "escape" }
    end)
  end)
  local to = ask.one("team", about, text("Which way out for {}?", victims), ways, { verb = "to" })
  for _, victim in ipairs(victims) do
    emit.release { target = victim }
    if to and to.in_play then
      victim:step(to, "escape")
    end
  end
end

action "escape" {
  label = "Struggle to get free",
  when = function(survivor)
    if survivor:has "entrap-token" and survivor.struggled then
      return false, "{} has had this round's try", survivor
    end
    return can.release { target = survivor }
  end,
  run = attempt,
}

action "rescue" {
  label = "Try to free the entrapped",
  when = function(survivor)
    return #victims_in(survivor.cell) > 0, "nobody here can be freed"
  end,
  run = attempt,
}
