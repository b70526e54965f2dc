-- Where the greedy bot's characters go. A bot has no memory, so each errand is one that only grows more
-- attractive as it gets nearer: that is what keeps a character from turning back and forth.
local goals = require "goals"
local map = require "campaign-map"
local standing = require("characters").standing
local errands = {}

---The nearest of some one-way doors that a character would come to from its wrong side.
---@param walker character
---@param doors door[]
---@param way table
---@return door?
local function wrong_way(walker, doors, way)
  local function gap(cell)
    return effort(walker, { cell }, way) or math.huge
  end
  local wrong = list.filter(doors, function(door)
    return gap(door:across(door.opens_from)) < gap(door.opens_from)
  end)
  return list.best(wrong, function(door)
    return -gap(door:across(door.opens_from))
  end)[1]
end

---The way that a character plans by: through every door but those whose key nobody has, or that open the other way.
---@param walker character
---@return table way, boolean is_shared whether it is the same for every character
local function route(walker)
  local one_way = {}
  local shut = list.filter(all "door", function(door)
    one_way[#one_way + 1] = door.opens_from and door
    return door.lock
      and not list.find(party(), function(character)
        return character:standing() and value.has_key(character, door)
      end)
  end)
  local way = { doors = true, links = true, avoid = shut }
  local is_shared = #one_way == 0
  while #one_way > 0 do
    local door = wrong_way(walker, one_way, way)
    shut[#shut + 1] = door
    one_way = door and list.without(one_way, door) or {}
  end
  return way, is_shared
end

---The boss whose tile a character is on.
---@param character character
---@return boss?
function errands.boss(character)
  return all("boss", { character.tile })[1]
end

value "destination" {
  doc = "Where a bot's character expects to finish the scenario. A special rule may `set` other squares.",
  base = function()
    local scenario = game.scenario
    local quarry = scenario.kill and all(scenario.kill) or {}
    if #quarry > 0 then
      return quarry
    end
    local tile = scenario.leave_by or goals.meeting_tile(scenario)
    return tile and tile:contents "cell" or list.join({ scenario.exit }, scenario.escape_at)
  end,
}

---Those who have fallen, if the character can stand them up or needs what they hold.
local function the_fallen(character)
  return list.filter(party(), function(other)
    if other.health > 0 then
      return false
    end
    local can_help = character:has "first-aid-spray"
    return not other.dead and can_help
      or (other:has "scenario_item" or not other.dead and other:has "first-aid-spray") and character:free_slots() > 0
  end)
end

---Whether someone has fallen who must be stood up before the scenario can be won.
---@return boolean
function errands.is_needed()
  return list.find(party(), function(other)
    return other.health == 0 and not other.dead and value.leaves_nobody_behind(game.scenario, other)
  end) ~= nil
end

---@param character character
---@return boolean
function errands.wants_spray(character)
  return errands.is_needed() and not character:has "first-aid-spray"
end

---Where a Spray may be had, if the scenario cannot be won without one.
local function a_spray(character)
  if not errands.wants_spray(character) then
    return {}
  end
  return find("stored-items"):has "first-aid-spray" and all "container"
    or find("deck-b"):has "first-aid-spray" and all "item-b"
    or {}
end

---Whether it is time to spend an ink ribbon.
---@return boolean
function errands.time_is_short()
  return game.ribbons > 0 and #find "tension-deck" <= 6 + 2 * #party()
end

---A typewriter, for whoever is nearest to one.
local function a_typewriter(character, way)
  if not errands.time_is_short() then
    return {}
  end
  local desks = all "desk"
  local typist = list.best(standing(), function(other)
    return not errands.boss(other) and -(effort(other, desks, way) or math.huge) or -math.huge
  end)[1]
  return typist == character and desks or {}
end

---Items that are a short way off. A boss is worth a longer search, while there is time.
local function loot(character, way)
  local tokens = all "item_token"
  local gap, token = effort(character, tokens, way)
  local detour = game.scenario.kill and (game.ribbons > 0 or #find "tension-deck" > 16) and 7 or 3
  -- With no boss or later scenario to arm for, an item is not worth an encounter.
  if gap and not game.scenario.kill and not game.campaign and token.tile:unexplored() then
    return {}
  end
  return gap and gap <= detour and character:free_slots() > 0 and { token } or {}
end

value "hunting_worth" {
  doc = "Whether a bot searches every token of an item deck. The brief lists each deck, so its cards are no secret.",
  base = function(deck)
    return deck:has "scenario_item" ~= nil
  end,
}

---Whether a token's deck still has a key or the like.
---@param token item_token
---@return boolean
function errands.may_hide_key(token)
  return token.once or value.hunting_worth(find(token.draws))
end

---The tokens that may hide a key, but for those that someone nearer is making for.
local function keys(character, way)
  local tokens = list.filter(all "item_token", errands.may_hide_key)
  for _, other in ipairs(#tokens > 1 and party() or {}) do
    if other ~= character and #tokens > 1 and other:standing() then
      local gap, token = effort(other, tokens, way)
      if gap and gap < (effort(character, { token }, way) or 0) then
        local rest = list.without(tokens, token)
        tokens = effort(character, rest, way) and rest or tokens
      end
    end
  end
  return tokens
end

---The tokens that the goal or the campaign calls for. All go, since one may hold the key to another's way.
local function tasks(character)
  local tokens = list.join(goals.uncleared(), game.campaign and map.tokens() or {})
  local doable = list.filter(tokens, function(token)
    local needs = token:is "objective" and (token --[[@as objective]]).needs
    return not needs or character:has(needs)
  end)
  return #doable > 0 and doable or tokens
end

value "frontier" {
  doc = "The squares from which a bot's character wants to go on to a hidden tile. The context is their way.",
  base = {},
}

local function the_unknown(character, way)
  return value.frontier(character, way)
end

local function the_end(character)
  return value.destination(character)
end

---The first of some errands that a character can get to the end of.
---@param character character
---@param way table
---@param among function[]
---@return integer? gap, entity? nearest, entity[]? targets
local function first_of(character, way, among)
  for _, errand in ipairs(among) do
    local targets = errand(character, way)
    if #targets > 0 then
      local gap, target = effort(character, targets, way)
      if gap then
        return gap, target, targets
      end
    end
  end
end

---@type (fun(character: character, way: table): entity[])[]
local ERRANDS = { the_fallen, a_spray, a_typewriter, loot, keys, the_unknown, tasks, the_end }

value "errands" {
  doc = "What a bot's character makes for: the first errand that can be reached by the way given as the context.",
  base = function(character, way)
    if errands.boss(character) then
      return list.filter(the_fallen(character), function(other)
        return other.tile == character.tile
      end)
    end
    local _, _, targets = first_of(character, way, ERRANDS)
    return targets or {}
  end,
}

---A character's way, the targets of their errand, and how many actions off those are.
---@param character character
---@return table, entity[], integer
local errand_of = cached(function(character)
  local way = route(character)
  local targets = value.errands(character, way)
  return way, targets, effort(character, targets, way) or 0
end)

---How many actions a character is from the end of their errand, and how many they would be from another square.
---@param character character
---@param from? entity
---@return integer now, integer? from_there
function errands.remaining(character, from)
  local way, targets, now = errand_of(character)
  return now, from and (effort(from, targets, way) or now)
end

-- How many steps out of the way an unknown item is worth, if there is a boss to come.
local LOOT = 4
local AFTER_KEYS, NO_TASKS = { the_unknown, tasks, the_end }, { the_unknown, the_end }
local DETOURS = { the_fallen, a_spray, a_typewriter }

---Gives some characters a token each, and different ones if it can, so that they have least far to go in all.
---With the shares of `keys`, that total would jump when one character overtakes another.
---@param walkers character[]
---@param ways table<character, table>
---@param tokens item_token[]
---@return table<character, item_token>
local function share_out(walkers, ways, tokens)
  local best, least = {}, math.huge
  for first = 1, #tokens > 1 and #walkers or math.min(#tokens, 1) do
    local shares, total, free = {}, 0, tokens
    for turn = first, first + #walkers - 1 do
      local walker = walkers[(turn - 1) % #walkers + 1]
      local gap, token = effort(walker, free, ways[walker])
      if not gap then
        gap, token = effort(walker, tokens, ways[walker])
      end
      shares[walker], total, free = token, total + (gap or 0), list.without(free, token)
    end
    if total < least then
      best, least = shares, total
    end
  end
  return best
end

---How many actions a character is from some targets, by way of any detour that they are making.
---@param character character
---@param way table
---@param direct integer how many it is with no detour
---@param targets entity[]
---@param has_detours boolean
---@return integer
local function journey(character, way, direct, targets, has_detours)
  local gap, stop = first_of(character, way, has_detours and DETOURS or {})
  if gap and stop then
    return gap + (effort(stop, targets, way) or 0)
  elseif game.scenario.kill then
    gap, stop = first_of(character, way, { loot })
  end
  return gap and stop and math.min(direct, gap + (effort(stop, targets, way) or 0) - LOOT) or direct
end

---@param character character
---@return boolean
local function has_fallen(character)
  return character.health == 0
end

---What the party has left to do. The score asks thousands of times a turn, so errands that nobody has are skipped.
---@return integer tasks tokens to search, operate or clear
---@return integer steps of all the characters, each to their next task or the goal
function errands.left()
  local walkers, ways, way, is_shared = {}, {}, nil, false
  for _, character in ipairs(party()) do
    if character.cell and not errands.boss(character) then
      if not is_shared then
        way, is_shared = route(character)
      end
      walkers[#walkers + 1], ways[character] = character, way
    end
  end
  local searches = list.filter(all "item_token", errands.may_hide_key)
  local count = #searches + #list.unique(list.join(goals.uncleared(), all "objective"))
  local main = (count > 0 or game.campaign) and AFTER_KEYS or NO_TASKS
  local has_detours = list.find(party(), has_fallen) ~= nil or errands.time_is_short()
  local shares, steps = share_out(walkers, ways, searches), 0
  for _, walker in ipairs(walkers) do
    local direct, _, targets
    if shares[walker] then
      targets = { shares[walker] }
      direct = effort(walker, targets, ways[walker])
    else
      direct, _, targets = first_of(walker, ways[walker], main)
    end
    if direct and targets then
      steps = steps + (walker.health > 0 and journey(walker, ways[walker], direct, targets, has_detours) or direct)
    end
  end
  return count, steps
end

---How many actions nearer to the end of their errand a character would be on another square.
---@param character character
---@param there entity
---@return integer
function errands.progress(character, there)
  -- Nothing is known of a hidden tile, but that it is the next step from the frontier.
  if there.tile.hidden then
    local _, targets = errand_of(character)
    return list.has(targets, character.at) and 2 or -1
  end
  local now, after = errands.remaining(character, there)
  return now - after
end

return errands
