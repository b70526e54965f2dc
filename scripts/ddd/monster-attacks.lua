-- A monster's attack: the creature dice, the defense roll, and what each face does.
local ask = require "questions"
local dice = require "dice"
local monsters = require "monsters"
local rooms = require "rooms"
local spawning = require "spawning"

local MOST_DICE = 6

value "defense_dice" {
  doc = "The dice of a defense roll in a room.",
  base = function(room)
    return #room:contents "survivor"
  end,
  max = dice.MOST,
}

event "defend" {
  doc = "Each success cancels one of `faces`. Before it, a rule may move a face to `certain`, out of the dice's reach.",
  fields = { room = "cell", attackers = "monster[]", faces = "string[]", certain = { "string[]", default = {} } },
  resolve = function(e)
    local rolled = #e.faces > 0 and dice.survivors(value.defense_dice(e.room), "defense") or {}
    local blocks = list.count(rolled, "success")
    for _ = 1, math.min(blocks, #e.faces) do
      local about = { question = "defense", defense = e }
      local face = blocks >= #e.faces and e.faces[1]
        or ask.one("team", about, text("Which die is cancelled: {}?", e.faces), e.faces, { verb = "cancel" })
      say("The defense cancels: {}.", face)
      e.faces, blocks = list.without(e.faces, face), blocks - 1
    end
  end,
}

---The way by which the zombies of a room could answer a call from a fight, if they can.
---@param from cell
---@param fight cell
---@return cell[]?
local function way_in(from, fight)
  if touches(from, fight) then
    return sees(from, fight) and { fight } or nil
  end
  local columns, rows = rooms.offset(from, fight)
  if columns ~= 1 or rows ~= 1 then
    return nil
  end
  local routes = list.map(adjacent(from), function(room)
    local is_open = touches(room, fight) and sees(from, room) and sees(fight, room) and not room:burning()
    return is_open and { room, fight } or nil
  end)
  return monsters.safest(monsters.horde(from), routes)
end

---@param fight cell
local function reinforce(fight)
  local able = list.filter(rooms.of(list.join(all "walker", all "spawn-token")), function(room)
    local route = not fight:burning() and way_in(room, fight)
    return route and (room:has "spawn-token" or #monsters.open_part(monsters.horde(room), route) == #route)
  end)
  local about = { question = "reinforcement", room = fight }
  local from = rooms.choose(about, "Which horde joins the fight?", able, { verb = "horde" })
  if not from then
    return
  end
  for _, token in ipairs(from:contents "spawn-token") do
    spawning.reveal(token)
  end
  say("The horde in the {} joins the fight.", from)
  local horde = monsters.horde(from)
  for _, zombie in ipairs(horde) do
    -- The dice are cast, so newcomers wait for the next reaction.
    zombie.acted = true
  end
  emit.advance { group = horde, route = way_in(from, fight) }
end

event "power_attack" {
  fields = { who = "brute", room = "cell" },
  can = function(e)
    return e.who.in_play
  end,
  resolve = function(e)
    say("{} uses a power attack.", e.who)
    e.who:power(e.room)
  end,
}

---What a face does to the survivor who is chosen for it.
---@class Harm
---@field prompt string
---@field can fun(survivor: survivor, attacker: monster): boolean
---@field run fun(survivor: survivor, attacker: monster)

---@type table<string, Harm>
local HARMS = {
  damage = {
    prompt = "Who takes 1 damage?",
    can = function(survivor, attacker)
      return can.damage { target = survivor, amount = 1, source = attacker }
    end,
    run = function(survivor, attacker)
      emit.damage { target = survivor, amount = 1, source = attacker }
    end,
  },
  heavy = {
    prompt = "Who takes 2 damage?",
    can = function(survivor, attacker)
      return can.damage { target = survivor, amount = 2, source = attacker }
    end,
    run = function(survivor, attacker)
      emit.damage { target = survivor, amount = 2, source = attacker }
    end,
  },
  bite = {
    prompt = "Who is bitten?",
    can = function(survivor)
      return can.bite { target = survivor }
    end,
    run = function(survivor)
      emit.bite { target = survivor }
    end,
  },
  entrap = {
    prompt = "Who is entrapped?",
    can = function(survivor)
      return can.entrap { target = survivor }
    end,
    run = function(survivor)
      emit.entrap { target = survivor }
    end,
  },
  fear = {
    prompt = "Who flees?",
    can = function(survivor)
      return survivor:can_leave "fear"
    end,
    run = function(survivor)
      survivor:flee "fear"
    end,
  },
}

---@param e table the `monster_attack`
---@param face string
local function resolve_face(e, face)
  local attacker = e.attackers[1]
  if face == "reinforcement" and attacker:is "brute" then
    emit.power_attack { who = attacker, room = e.room }
  elseif face == "reinforcement" then
    reinforce(e.room)
  else
    local harm = HARMS[face]
    local open = list.filter(e.room:contents "survivor", function(survivor)
      return (e.target or survivor) == survivor and harm.can(survivor, attacker)
    end)
    local victim = ask.one("team", { question = face, attack = e }, harm.prompt, open, { verb = face })
    if victim then
      harm.run(victim, attacker)
    end
  end
end

---Leaves out the faces that a creature lacks, or that its filled locations cancel.
---@param attacker monster
---@param faces string[]
---@return string[]
local function live_faces(attacker, faces)
  if attacker:is "brute" then
    ---@cast attacker brute
    local rolled = #faces
    for _ = 1, attacker.bites and attacker:crippled "orange" or #faces do
      faces = list.without(faces, "bite")
    end
    for _ = 1, attacker.power and attacker:crippled "white" or #faces do
      faces = list.without(faces, "reinforcement")
    end
    if #faces < rolled then
      say(#faces > 0 and "Not all of {}'s dice count. That leaves: {}." or "None of {}'s dice count.", attacker, faces)
    end
  end
  return faces
end

---Whether the order of some dice can change what they do. Nothing more goes to one who has fled or died, and a power
---attack may take the card that a bite would, or hold whom an entrap would.
---@param e table the `monster_attack`
---@param faces string[]
---@return boolean
local function order_matters(e, faces)
  local has_power = e.attackers[1]:is "brute" and list.has(faces, "reinforcement")
  if list.has(faces, "fear") or (has_power and (list.has(faces, "bite") or list.has(faces, "entrap"))) then
    return true
  end
  local prey = e.target and { e.target } or e.room:contents "survivor"
  local wounds = list.count(faces, "damage") + 2 * list.count(faces, "heavy")
  return #prey > 1 and list.find(prey, function(survivor)
    return survivor.energy <= wounds
  end) ~= nil
end

event "monster_attack" {
  doc = "A horde, or one creature or nemesis, attacks the survivors in a room, or one `target` there.",
  fields = { attackers = "monster[]", room = "cell", target = "survivor?" },
  can = function(e)
    return e.room:has "survivor" ~= nil
  end,
  resolve = function(e)
    local first, prey = e.attackers[1], e.target or e.room:contents "survivor"
    local subject = #e.attackers > 1 and "{3} zombies attack" or first:is "walker" and "A {1} attacks" or "{1} attacks"
    say(subject .. " {2}.", first, prey, #e.attackers)
    local count = math.min(list.sum(e.attackers, value.attack), MOST_DICE)
    local faces = live_faces(first, roll(list.times("creature", count), nil, "monster-attack"))
    local defense = emit.defend { room = e.room, attackers = e.attackers, faces = faces }
    faces = list.join(defense.faces, defense.certain)
    while #faces > 0 and e.room.in_play do
      local about = { question = "face-order", attack = e, faces = faces }
      local face = faces[1]
      if order_matters(e, faces) then
        face = ask.finely("team", about, "Which die is next?", faces, { verb = "next" })
      end
      faces = list.without(faces, face)
      resolve_face(e, face)
    end
  end,
}
