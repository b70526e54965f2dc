-- The Reaction Phase, and the reactions that characters provoke out of sequence.
local answers = require "bots/answers"
local routes = require "routes"
local standing = require("characters").standing
local reactions = {}

option "quick" { doc = "Never ask small questions: the order of reactions, equal routes, who goes first and the like." }

---Settles a tie between characters: the active one, or else the active player's choice.
---@param characters character[]
---@param enemy enemy
---@return character?
function reactions.settle(characters, enemy)
  if #characters <= 1 or list.has(characters, active()) then
    return #characters > 1 and active() or characters[1]
  end
  return choose(active() or "team", text("Whom does {} go for?", enemy), characters)
end

---@param enemy enemy
---@return boolean
local function reacts(enemy)
  return enemy.reacts
end

---@param enemy enemy
---@return integer
local function threat(enemy)
  return enemy.threat
end

extend.kind "enemy" {
  methods = {
    ---The characters that an attack of this enemy's could be made on. Left out, its basic attack.
    ---@param self enemy
    ---@param attack? table
    ---@return character[]
    victims = function(self, attack)
      local profile = attack or self.attack
      return list.filter(party(), function(character)
        return self:reaches(character, profile.range, profile) and character:standing()
      end)
    end,
  },
}

extend.kind "character" {
  methods = {
    ---The enemies that react to this character: those on the same and linked tiles, bosses apart.
    ---@param self character
    ---@return enemy[]
    stirs = function(self)
      return list.filter(all("enemy", linked(self)), reacts)
    end,
  },
}

---Whether the rules let an enemy into a square. A boss shoves its way into a full one.
---@param enemy enemy
---@param to cell
---@return boolean, string? reason
local function can_enter(enemy, to)
  if enemy:is "boss" and not fits(enemy, to) then
    ---@cast enemy boss
    return can.shove { boss = enemy, to = to }
  end
  return can.move { who = enemy, from = enemy.cell, to = to }
end

---One step along a shortest route. With `ask`, the active player picks among equal ones.
---@param enemy enemy
---@param prey entity
---@param way table
---@param ask boolean
---@return cell?
function reactions.next_square(enemy, prey, way, ask)
  local steps = list.filter(routes.first_steps(enemy, prey, way), function(to)
    return can_enter(enemy, to)
  end)
  if #steps > 1 and ask and not game.quick then
    local prompt = text("{} makes for {}. By which square?", enemy, prey)
    return choose(active() or "team", prompt, steps, { verb = "via", hint = answers.square(enemy) })
  end
  return steps[1]
end

value "way" {
  doc = "How an enemy finds its way in a move reaction, as the `way` of the board's queries.",
  base = function(enemy)
    return { mover = enemy }
  end,
}

event "approach" {
  doc = "A move reaction: an enemy makes for the closest character. With `ask`, the player picks among equal routes.",
  fields = { enemy = "enemy", squares = { "integer?", doc = "Left out, its movement." }, ask = true },
  can = function(e)
    return e.enemy.in_play
  end,
  resolve = function(e)
    local enemy = e.enemy
    local way = value.way(enemy)
    local closest, gap = routes.closest(enemy, standing(), way)
    local prey = gap ~= 0 and reactions.settle(closest, enemy)
    for _ = 1, prey and (e.squares or value.movement(enemy)) or 0 do
      local to = reactions.next_square(enemy, prey, way, e.ask)
      if not to or not move(enemy, to) then
        break
      end
    end
  end,
}

value "reacts_first" { doc = "Players may order only those enemies for which this is highest.", base = 0 }

local ALL = { id = "all", label = "All of them: attackers first, then the rest by the straightest routes" }

local ORDERING = {
  verb = "react",
  hint = answers.order_of_reactions,
}

---Asks which enemy reacts next. Returns nothing if the player leaves the order, and the routes, to the game.
---@param enemies enemy[]
---@return enemy?
local function ask_order(enemies)
  if #enemies == 1 or game.quick then
    return not game.quick and enemies[1] or nil
  end
  local first = list.best(enemies, value.reacts_first)
  local chosen = choose(active() or "team", "Which enemy reacts next?", list.join({ ALL }, first), ORDERING)
  return chosen ~= ALL.id and chosen or nil
end

---Has enemies make move reactions, in an order that the players choose.
---@param enemies enemy[]
function reactions.approach_all(enemies)
  local function is_free(enemy)
    return enemy.in_play and #standing(enemy.at:contents "character") == 0
  end
  local waiting, asking = list.filter(enemies, is_free), true
  while #waiting > 0 do
    local chosen = asking and ask_order(waiting)
    local enemy = chosen or list.best(waiting, value.reacts_first)[1]
    asking = chosen and true or false
    emit.approach { enemy = enemy, ask = asking }
    waiting = list.filter(list.without(waiting, enemy), is_free)
  end
end

---@param enemy enemy
---@return character[]
local function reaction_victims(enemy)
  local attack = value.reaction_attack(enemy)
  return list.filter(enemy:victims(attack), function(character)
    return can.enemy_attack { enemy = enemy, target = character, attack = attack }
  end)
end

event "reaction" {
  doc = "An enemy attacks if it can, and otherwise moves. `spent` lists the enemies whose reaction this uses up.",
  fields = {
    enemy = "enemy",
    among = { "enemy[]", doc = "All who have yet to react." },
    ask = true,
    spent = "enemy[]?",
  },
  resolve = function(e)
    local own_victims = reaction_victims(e.enemy)
    local target = reactions.settle(own_victims, e.enemy)
    if not target then
      emit.approach { enemy = e.enemy, ask = e.ask }
      return
    end
    local in_range = list.filter(e.among, function(enemy)
      -- Where there was no choice of victim, nothing has happened since they were listed.
      local victims = enemy == e.enemy and #own_victims == 1 and own_victims or reaction_victims(enemy)
      return list.has(victims, target)
    end)
    -- One who could attack the active character leads no attack on another, and joins none that a lower threat leads.
    local may_lead = list.filter(in_range, function(enemy)
      return target == active() or not list.has(reaction_victims(enemy), active())
    end)
    local leaders = list.best(may_lead, threat)
    local leader = list.has(leaders, e.enemy) and e.enemy or choose(active() or "team", "Which one attacks?", leaders)
    leader = leader or e.enemy
    e.spent = list.filter(in_range, function(enemy)
      return enemy.threat <= leader.threat
    end)
    emit.enemy_attack { enemy = leader, target = target, attack = value.reaction_attack(leader) }
  end,
}

---@param enemies enemy[] those that have yet to react
---@param asking boolean
local function queue_reactions(enemies, asking)
  if #enemies > 0 then
    later("react", enemies, asking)
  end
end

---Has some enemies react once the present step is over, bosses apart.
---@param enemies enemy[]
function reactions.queue(enemies)
  queue_reactions(list.filter(enemies, reacts), true)
end

---@param enemy enemy
---@return boolean
local function can_attack(enemy)
  return #reaction_victims(enemy) > 0
end

step "react" {
  doc = "One enemy's reaction. It queues the next.",
  run = function(enemies, asking)
    local waiting = list.filter(enemies, function(enemy)
      return enemy.in_play
    end)
    local chosen = #waiting > 0 and asking and ask_order(waiting)
    local first = chosen and { chosen } or list.best(waiting, value.reacts_first)
    local enemy = #first > 1 and list.find(first, can_attack) or first[1]
    if enemy then
      local e = emit.reaction { enemy = enemy, among = waiting, ask = chosen and true or false }
      queue_reactions(list.minus(waiting, e.spent or { enemy }), e.ask)
    end
  end,
}

---The noise of an attack draws every enemy that it did not hit.
---@param attacker character
---@param struck enemy[]
function reactions.noise(attacker, struck)
  reactions.approach_all(list.filter(attacker:stirs(), function(enemy)
    return not list.has(struck, enemy)
  end))
end

event "provoke" {
  doc = "An action other than an attack draws an attack from an enemy in the square. A hit costs the action.",
  fields = { who = "character", action = "string", hit = false },
  resolve = function(e)
    local able = list.filter(e.who.at:contents "enemy", function(enemy)
      return can.enemy_attack { enemy = enemy, target = e.who }
    end)
    local enemy = choose(e.who, "Which enemy attacks?", (list.best(able, threat)))
    if enemy then
      e.hit = emit.enemy_attack({ enemy = enemy, target = e.who }).hit
    end
  end,
}

rule "provoked" {
  after "attack" {
    name = "Noise",
    run = function(_, e)
      reactions.noise(e.who, e.struck)
    end,
  },

  -- After the noise, so that an enemy which is pushed back does not walk straight in again.
  after "attack" {
    name = "Point-blank miss",
    point_blank = true,
    when = function(_, e)
      return #e.struck == 0, "the attack hit"
    end,
    run = function(_, e)
      emit.enemy_attack { enemy = e.target, target = e.who, unavoidable = true }
    end,
  },

  before "action" {
    name = "Acting among enemies",
    when = function(_, e)
      return e.cost > 0 and e.action ~= "attack" and e.actor.at:has "enemy"
    end,
    run = function(_, e)
      e.cancelled = emit.provoke({ who = e.actor, action = e.action }).hit
      if e.cancelled then
        say "The action is lost."
      end
    end,
  },
}

return reactions
