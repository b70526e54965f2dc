-- Moving and turning figures, and the tables of what moves cost.
local kernel = ...
local native, globals, emit, settled = kernel.native, kernel.globals, kernel.emit, kernel.settled
local list = globals.list

---What the cheapest route from something, or from any of a list, costs: a table by cell. Then a table for each `shun`.
---@param from userdata|userdata[]
---@param way? kernel.way
---@return table<any, integer>, table<any, integer> ...
function globals.costs_from(from, way)
  return table.unpack(native.costs_from(from, way))
end

---What the cheapest route to something, or to any of a list, costs: a table by cell. Then a table for each `shun`.
---@param to userdata|userdata[]
---@param way? kernel.way
---@return table<any, integer>, table<any, integer> ...
function globals.costs_to(to, way)
  return table.unpack(native.costs_to(to, way))
end

---@param e table a `move` event that has not been raised
---@return boolean
local function arrives(e)
  local who, to = e.who, e.to
  e = emit.move(e)
  return not (e.cancelled or e.stop) and who.at == to
end

---Moves a figure to a cell as one `move` event. Returns whether it got there and may go on.
---@param who userdata
---@param to userdata
---@param how? string
---@return boolean
function globals.move(who, to, how)
  return arrives { who = who, from = who.cell, to = to, how = how }
end

---Whether a figure may not stop on one cell of a route, but may on a later one.
---@param who userdata
---@param route userdata[]
---@param at integer
---@return boolean
local function passes_through(who, route, at)
  if not native.passes_anything(who) or native.may_stop(who, route[at]) then
    return false
  end
  for later = at + 1, #route do
    if native.may_stop(who, route[later]) then
      return true
    end
  end
  return false
end

---Moves a figure along a route, one event a step, until a rule stops it. Returns the steps taken.
---@param who userdata
---@param route userdata[]
---@param how? string
---@return integer
function globals.walk(who, route, how)
  for taken, cell in ipairs(route) do
    local from, e = who.at, { who = who, from = who.cell, to = cell, how = how }
    if passes_through(who, route, taken) then
      e[kernel.named "in_passing"] = true
    end
    if not arrives(e) then
      return who.at == from and taken - 1 or taken
    end
  end
  return #route
end

---Turns a figure to a compass point, or to the side nearest to something. Returns whether it then faces that way.
---@param who userdata
---@param towards string|userdata
---@param to? userdata the cell that is to hold a large figure afterwards
---@return boolean
function globals.rotate(who, towards, to)
  local facing = kernel.named "facing"
  if type(towards) ~= "string" then
    local sides = native.facings(who, towards)
    towards = list.has(sides, who[facing]) and who[facing] or sides[1] or who[facing]
  end
  if towards and (towards ~= who[facing] or to and to ~= who.at) then
    emit[kernel.named "rotate"] { who = who, towards = towards, to = to }
  end
  return towards ~= nil and who[facing] == towards
end

---Has a player push a figure to an adjacent cell with room for it. Returns that cell, if any.
---@param who userdata
---@param chooser userdata|"team"
---@param settings? { may?: boolean, hint?: function } `may` lets the player decline
---@return userdata?
function globals.push(who, chooser, settings)
  settings = settled(settings, "may", "hint")
  local to = native.choose(chooser, native.text("Push {} where?", who), function()
    return native.adjacent(who)
  end, {
    verb = "push",
    none = settings.may and "Do not push" or nil,
    hint = settings.hint,
    can = function(cell)
      local near, why = native.touches(who, cell)
      if not near then
        return false, why
      end
      return globals.can.move { who = who, from = who.cell, to = cell, how = "push" }
    end,
  })
  if to then
    globals.move(who, to, "push")
  end
  return to
end

local PROMPTS = { push = "Push {} where?", pull = "Pull {} where?" }

---@param settings? kernel.displacing
---@return kernel.displacing settings, string how
local function one_direction(settings)
  settings = settled(settings, "away_from", "towards", "along", "steps", "how", "chooser", "hint")
  local given = list.count({ "away_from", "towards", "along" }, function(key)
    return settings[key] ~= nil
  end)
  if given ~= 1 then
    error("give one of `away_from`, `towards` and `along`", 3)
  end
  return settings, settings.how or settings.towards and "pull" or "push"
end

---@param who userdata
---@param settings kernel.displacing
---@param how string
---@return userdata[]
local function forced_steps(who, settings, how)
  local source, steps = settings.away_from or settings.towards
  if source then
    steps = native.steps_relative(who, type(source) == "table" and source or { source }, not settings.towards)
  else
    steps = native.steps_along(who, settings.along)
  end
  return list.filter(steps, function(cell)
    return globals.can.move { who = who, from = who.cell, to = cell, how = how }
  end)
end

---The cells that one step of `displace` could take a figure to, the straightest first.
---@param who userdata
---@param settings kernel.displacing
---@return any[]
function globals.displacements(who, settings)
  return forced_steps(who, one_direction(settings))
end

---Pushes or pulls a figure, one `move` event a step, as far as it can go. Returns the steps taken.
---@param who userdata
---@param settings kernel.displacing
---@return integer
function globals.displace(who, settings)
  local given, how = one_direction(settings)
  local steps = math.max(0, given.steps or 1)
  for taken = 1, steps do
    local from, cells = who.at, forced_steps(who, given, how)
    local to = cells[1]
    if given.chooser then
      local prompt = native.text(PROMPTS[how] or "Move {} where?", who)
      to = native.choose(given.chooser, prompt, cells, { verb = how, hint = given.hint })
    end
    if not to or not globals.move(who, to, how) then
      return who.at == from and taken - 1 or taken
    end
  end
  return steps
end
