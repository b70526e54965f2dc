-- A survivor's attack.
local ask = require "questions"
local dice = require "dice"
local monsters = require "monsters"
local rooms = require "rooms"

-- The context of each of these values is the weapon, or `nil` for bare fists.
value "attack_dice" {
  doc = "The dice of a survivor's attack.",
  base = function(_, weapon)
    return weapon and weapon.dice or 1
  end,
  min = 0,
  max = dice.MOST,
}
value "range" {
  doc = "How many rooms away a survivor's success hits without aims.",
  base = function(_, weapon)
    return weapon and weapon.range or 0
  end,
}
value "aim_range" {
  doc = "The range that each aim adds to its success.",
  base = function(_, weapon)
    return weapon and weapon.range > 0 and 1 or 0
  end,
}
value "aim_hits" { doc = "The hits that each aim adds to its success.", base = 0 }
value "loose_aim_hits" { doc = "The hits that an aim scores when there is no success to attach it to.", base = 0 }
value "hit_factor" { doc = "How many hits each one counts as.", base = 1 }
value "push_rooms" { doc = "How far one knockback may push.", base = 1 }

---@param attacker survivor
---@param target monster
---@return string
local function manner(attacker, target)
  return attacker.cell == target.cell and "close" or "ranged"
end

---The monsters that an attacker could hit, from one range up to another.
---@param attacker survivor
---@param least integer
---@param most integer
---@return monster[]
local function targets(attacker, least, most)
  return list.filter(most == 0 and attacker.cell:contents "monster" or visible(attacker, "monster"), function(target)
    local range = rooms.range(attacker, target)
    return range >= least
      and range <= most
      and can.hit { target = target, how = manner(attacker, target), by = attacker }
  end)
end

---Strikes out a die for each failure. Nothing is lost by pairing failures off, or by giving up a face that is of no
---use, so the attacker is asked only about a real loss.
---@param e table the `attack`
---@param faces string[]
---@return string[]
local function strike_out(e, faces)
  local left = list.filter(faces, function(face)
    return face ~= "failure"
  end)
  if (#faces - #left) % 2 == 0 or #left == 0 or not e.who.in_play then
    return left
  end
  local aims_count = value.loose_aim_hits(e.who, e.weapon) > 0
    or (list.has(left, "success") and value.aim_range(e.who, e.weapon) + value.aim_hits(e.who, e.weapon) > 0)
  local face = (list.has(left, "aim") and not aims_count and "aim")
    or (list.has(left, "knockback") and not e.who.cell:has "monster" and "knockback")
    or ask.one(e.who, { question = "failure", attack = e }, "Which die does the failure cancel?", left, {
      verb = "cancel",
    })
  say("The failure cancels: {}.", face)
  return list.without(left, face)
end

---How many aims go with each success. Spreading them is never worse, unless only a stack reaches something.
---@param e table the `attack`
---@param successes integer
---@param aims integer
---@return integer[]
local function attach_aims(e, successes, aims)
  local shares = {}
  for at = 1, successes do
    shares[at] = (aims + at - 1) // successes
  end
  local range, step = value.range(e.who, e.weapon), value.aim_range(e.who, e.weapon)
  if successes > 1 and #targets(e.who, range + step * shares[successes] + 1, range + step * aims) > 0 then
    local options = {
      { value = "spread", label = text("Share them: up to {} rooms", range + step * shares[successes]) },
      { value = "stack", label = text("All on one success: up to {} rooms", range + step * aims) },
    }
    if
      ask.one(e.who, { question = "aims", attack = e }, "How are the aims used?", options, { verb = "aims" }) == "stack"
    then
      return list.join(list.times(0, successes - 1), { aims })
    end
  end
  return shares
end

---The range of each hit that the dice score, shortest first.
---@param e table the `attack`
---@param faces string[]
---@return integer[]
local function hits_of(e, faces)
  local successes, aims = list.count(faces, "success"), list.count(faces, "aim")
  local range, factor = value.range(e.who, e.weapon), value.hit_factor(e.who, e.weapon)
  if successes == 0 then
    return list.times(range, aims * value.loose_aim_hits(e.who, e.weapon) * factor)
  end
  local hits = {}
  for _, share in ipairs(attach_aims(e, successes, aims)) do
    local count = (1 + share * value.aim_hits(e.who, e.weapon)) * factor
    hits = list.join(hits, list.times(range + share * value.aim_range(e.who, e.weapon), count))
  end
  return hits
end

---The room straight on from one that a monster has been pushed to, if the attacker still sees it.
---@param attacker survivor
---@param monster monster
---@return cell?
local function straight_on(attacker, monster)
  if not monster.in_play or not sees(attacker, monster) then
    return nil
  end
  return list.find(rooms.open_to(monster, "push"), function(room)
    return heading(monster, room) == heading(attacker, monster)
  end)
end

---@param monster monster
---@param room cell
local function shove(monster, room)
  say(monster:is "walker" and "A {} is knocked into the {}." or "{} is knocked into the {}.", monster, room)
  move(monster, room, "push")
end

event "knockback" {
  fields = { target = "monster", by = "survivor", weapon = "weapon?" },
  can = function(e)
    if e.target.cell == e.by.cell then
      return e.target.floored or #rooms.open_to(e.target, "push") > 0
    end
    return straight_on(e.by, e.target) ~= nil
  end,
  resolve = function(e)
    if not (e.target.in_play and e.by.in_play) then
      e.cancelled = true
      return
    end
    if e.target.floored then
      emit.hit { target = e.target, how = "close", by = e.by }
      return
    end
    local about = { question = "push", target = e.target, by = e.by }
    local room = e.target.cell ~= e.by.cell and straight_on(e.by, e.target)
      or ask.one(e.by, about, "Into which room?", rooms.open_to(e.target, "push"), { verb = "into" })
    shove(e.target, room)
    for _ = 2, value.push_rooms(e.by, e.weapon) do
      room = straight_on(e.by, e.target)
      about = { question = "push-on", target = e.target, room = room }
      if not room or not ask.whether(e.by, about, text("Knock it on into the {}?", room)) then
        return
      end
      shove(e.target, room)
    end
  end,
}

---@param e table the `attack`
---@param opponents monster[] those who were in the attacker's room when the dice fell
---@return monster[]
local function pushable(e, opponents)
  return list.filter(opponents, function(target)
    return target.in_play and can.knockback { target = target, by = e.who, weapon = e.weapon }
  end)
end

---Uses one knockback. Returns whether the attacker had a use for it.
---@param e table the `attack`
---@param opponents monster[]
---@return boolean
local function knock_back(e, opponents)
  local about, settings = { question = "knockback", attack = e }, { verb = "knock", none = "Nothing" }
  local options = list.map(pushable(e, opponents), monsters.option)
  local target = ask.one(e.who, about, "What is knocked back?", options, settings)
  if target then
    emit.knockback { target = target, by = e.who, weapon = e.weapon }
  end
  return target ~= nil
end

---Whether the attacker wants a knockback before the next hit. It matters only if the dice could get through to a
---monster of the room that others shield.
---@param e table the `attack`
---@param results integer the hits and knockbacks that are left
---@return boolean
local function knocks_first(e, results)
  local here, exposed = e.who.cell:contents "monster", targets(e.who, 0, 0)
  if #exposed == #here or #exposed >= results or #pushable(e, exposed) == 0 then
    return false
  end
  local about, faces = { question = "attack-order", attack = e }, { "success", "knockback" }
  return ask.finely(e.who, about, "Which die is next?", faces, { verb = "next" }) == "knockback"
end

---@param e table the `attack`
---@param hits integer[] the range of each
---@param knockbacks integer
local function deal_blows(e, hits, knockbacks)
  local opponents = e.who.cell:contents "monster"
  -- What the attack sets off may be the attacker's end.
  while e.who.in_play and #hits + knockbacks > 0 do
    if #hits == 0 or (knockbacks > 0 and knocks_first(e, #hits + knockbacks)) then
      local used = knock_back(e, opponents)
      knockbacks = used and knockbacks - 1 or 0
    else
      monsters.hit_one(targets(e.who, 0, table.remove(hits, 1)), function(target)
        return manner(e.who, target)
      end, e.who)
    end
  end
end

---@param attacker survivor
---@param count integer
local function retreat(attacker, count)
  local room = attacker.cell
  for _ = 1, count do
    local able = list.filter(room.in_play and room:contents "survivor" or {}, function(survivor)
      return survivor:can_leave()
    end)
    local settings = { verb = "retreat", none = "Nobody" }
    local survivor = ask.one("team", { question = "retreat", room = room }, "Who retreats?", able, settings)
    if not survivor then
      return
    end
    survivor:flee "retreat"
  end
end

event "attack" {
  fields = { who = "survivor", weapon = "weapon?" },
  resolve = function(e)
    if not e.who.in_play then
      e.cancelled = true
      return
    end
    say(e.weapon and "{} attacks with the {}." or "{} attacks bare-handed.", e.who, e.weapon)
    if e.weapon and e.weapon.ammo then
      e.weapon.ammo = e.weapon.ammo - 1
    end
    local faces = strike_out(e, dice.survivors(value.attack_dice(e.who, e.weapon), "attack", e.who))
    if e.who.in_play then
      deal_blows(e, hits_of(e, faces), list.count(faces, "knockback"))
    end
    if e.who.in_play then
      retreat(e.who, list.count(faces, "retreat"))
    end
  end,
}

value "attack_cost" { doc = "The AP that a survivor's next attack costs.", base = 1, min = 0 }

---How far the luckiest roll could hit, once the weapon is in hand.
---@param survivor survivor
---@param weapon? weapon
---@return integer
local function longest_shot(survivor, weapon)
  return value.range(survivor, weapon) + value.aim_range(survivor, weapon) * (value.attack_dice(survivor, weapon) - 1)
end

action "attack" {
  label = function(survivor, weapon)
    local count = value.attack_dice(survivor, weapon)
    local means = weapon and "with the " .. weapon.name or "bare-handed"
    return text(count == 1 and "Attack {}: {} die" or "Attack {}: {} dice", means, count)
  end,
  args = {
    pick("weapon?", function(survivor)
      return survivor:contents "weapon"
    end),
  },
  when = function(survivor)
    return #visible(survivor, "monster") > 0, "no monster is in sight"
  end,
  can = function(survivor, weapon)
    if weapon and weapon.ammo == 0 then
      return false, "the {} is empty", weapon
    end
    -- Within the room, a knockback or a retreat is reason enough.
    if not survivor.cell:has "monster" and #targets(survivor, 0, longest_shot(survivor, weapon)) == 0 then
      return false, "nothing that it could hit is within range"
    end
    return can.attack { who = survivor, weapon = weapon }
  end,
  cost = function(survivor)
    return value.attack_cost(survivor)
  end,
  run = function(survivor, weapon)
    if weapon then
      survivor:take_in_hand(weapon)
    end
    emit.attack { who = survivor, weapon = weapon }
  end,
}
