-- `cached`: what a bot's hints have in common is worked out once for all the options of a decision.
--
-- Rust says when the game stands still for a bot, and empties `kernel.cache` as soon as it no longer does.
local kernel = ...
local globals, stands_still = kernel.globals, kernel.native.stands_still
local getmetatable, select, type = getmetatable, select, type

local DEEPEST = 32
-- Keys that stand for an argument that is `nil`, and for the end of the arguments.
local NIL, RESULTS = {}, {}

---For each function, a tree with a level for each argument.
local cache = {}
kernel.cache = cache

---@param frozen table
---@return integer
local function length(frozen)
  return #getmetatable(frozen)[1]
end

local function refuse_write()
  error("this table comes from a `cached` function, whose callers share it; change a copy", 2)
end

---A copy that cannot be changed. A table that has a metatable is frozen already, or is an event.
---@param value any
---@param depth integer
---@return any
local function frozen_copy(value, depth)
  if type(value) ~= "table" or getmetatable(value) then
    return value
  elseif depth > DEEPEST then
    error(("a `cached` function returns tables that are nested over %d deep"):format(DEEPEST), 0)
  end
  local contents = {}
  for key, inner in next, value do
    contents[key] = type(inner) == "table" and frozen_copy(inner, depth + 1) or inner
  end
  return setmetatable({}, { contents, __index = contents, __len = length, __newindex = refuse_write })
end

---@param ... any
---@return table
local function frozen_results(...)
  local results = table.pack(...)
  for at = 1, results.n do
    results[at] = frozen_copy(results[at], 1)
  end
  return results
end

---Whether an argument means the same whenever it is given. A table may have been changed, unless it is frozen.
---@param argument any
---@return boolean
local function is_constant(argument)
  if type(argument) == "table" then
    return kernel.thawed(argument) ~= argument
  end
  return type(argument) ~= "function" and argument == argument
end

---The place of a call's results in the cache, if it can have one.
---@param work function
---@param ... any
---@return table?
local function entry_of(work, ...)
  local entry = cache[work] or {}
  cache[work] = entry
  for at = 1, select("#", ...) do
    local key = select(at, ...)
    if key == nil then
      key = NIL
    elseif not entry[key] and not is_constant(key) then
      return nil
    end
    local inner = entry[key] or {}
    entry[key], entry = inner, inner
  end
  return entry
end

---A function that gives what `work` does, as frozen tables. While a bot weighs one position, `work` runs only once for
---the same arguments.
---@generic F: function
---@param work F
---@return F
function globals.cached(work)
  if type(work) ~= "function" then
    error("`cached` takes a function", 2)
  end
  local function cached_work(...)
    local entry = stands_still() and entry_of(work, ...)
    local results = entry and entry[RESULTS]
    if not results then
      results = frozen_results(work(...))
      if entry then
        entry[RESULTS] = results
      end
    end
    return table.unpack(results, 1, results.n)
  end
  kernel.wrapped[cached_work] = work
  return cached_work
end
