-- `emit`, `can`, `current` and `value`, and the loop that runs an event's hooks.
--
-- When nobody reads the log, an event that no live hook could apply to is resolved right here, and a value that
-- nothing modifies is its base. Crossing to Rust would change nothing but the checks on the script.
local kernel = ...
local native, globals = kernel.native, kernel.globals
local enter, advance, follow = native.enter, native.advance, native.follow
local is_awaited, is_followed, is_forbidden = native.is_awaited, native.is_followed, native.is_forbidden
local is_modified, compute = native.is_modified, native.value
local getmetatable, setmetatable = getmetatable, setmetatable

local MAX_DEPTH = 1100
local events, verbose

---The events that are under way, outermost first: a record, then its table.
local open = { top = 0 }

---@param on boolean whether anyone reads the log
function kernel.set_events_verbose(on)
  verbose = on
end

---Replaces the list of open events, and returns the old one. Unwinding leaves it stale.
---@param list? table
---@return table
function kernel.set_open(list)
  local old = open
  open = list or { top = 0 }
  return old
end

---Runs an event to its end.
---@param number integer
---@param e table
---@return table e
local function raise(number, e)
  local event, stack = events[number], open
  local top = stack.top
  if top > 2 * MAX_DEPTH then
    error("events are nested too deeply, in a cycle", 2)
  end
  stack.top, stack[top + 1], stack[top + 2] = top + 2, event, e
  local run, first, second
  if verbose or getmetatable(e) or (event.has_early_hooks and is_awaited(number, e)) then
    run, first, second = enter(number, e)
  elseif setmetatable(e, event.metatable) and event.can and not event.can(e) then
    e.cancelled = true
  else
    if event.resolve then
      event.resolve(e)
    end
    if event.has_late_hooks and is_followed(number, e) then
      run, first, second = follow(number, e)
    end
  end
  while run do
    run(first, second)
    run, first, second = advance()
  end
  stack.top = top
  return e
end
kernel.raise = raise

---The innermost declared event of this name that is under way.
---@param name string
---@return table?
function globals.current(name)
  local event = kernel.events[name]
  if not event then
    local hint = native.suggest(globals.tostring(name), kernel.keys_of(kernel.events))
    error(("`current` takes a declared event, not `%s`%s"):format(globals.tostring(name), hint), 2)
  end
  for at = open.top - 1, 1, -2 do
    if open[at] == event then
      return open[at + 1]
    end
  end
end

---@param name string
---@param known table<string, true>
---@param defaults table
---@return table
function kernel.event_metatable(name, known, defaults)
  local function check(key)
    if not known[key] then
      error(
        ("the event `%s` has no field `%s`%s"):format(name, key, native.suggest(tostring(key), kernel.keys_of(known))),
        3
      )
    end
  end
  setmetatable(defaults, {
    __index = function(_, key)
      check(key)
    end,
  })
  return {
    __index = defaults,
    __newindex = function(e, key, value)
      check(key)
      rawset(e, key, value)
    end,
  }
end

---The table of an action's event.
---@param number integer
---@param actor userdata
---@param cost integer
---@param source userdata
---@return table
local function action_event(number, actor, cost, source, ...)
  return { actor = actor, action = events[number].action, cost = cost, source = source, target = ..., args = { ... } }
end
kernel.action_event = action_event

---@param number integer
function kernel.raise_action(number, ...)
  raise(number, action_event(number, ...))
end

---How an action's event resolves.
---@param run function
---@param count integer how many arguments the action has
---@return fun(e: table)
function kernel.action_resolver(run, count)
  return function(e)
    run(e.source, e.target, table.unpack(e.args, 2, count))
  end
end

---A global such as `emit`, which has one function for each declared name.
---@param global string
---@param what string
---@param call? function what calling the global itself does
---@return table<string, function> functions
local function catalogue(global, what, call)
  local functions = {}
  setmetatable(functions, {
    __index = function(_, name)
      if not events then
        error(("there is no game while packs load; use `%s.%s` inside a function"):format(global, name), 2)
      end
      error(("no %s is called `%s`%s"):format(what, name, native.suggest(tostring(name), kernel.keys_of(functions))), 2)
    end,
  })
  globals[global] = setmetatable({}, {
    functions,
    __index = functions,
    __newindex = kernel.no_globals,
    __call = call or function()
      error(("write this as %s.NAME { ... }"):format(global), 2)
    end,
  })
  return functions
end

local declare_value = globals.value
local emit, can = catalogue("emit", "event"), catalogue("can", "event")
local value = catalogue("value", "value", function(_, id)
  return declare_value(id)
end)
kernel.emit, kernel.events = emit, {}

---Fills `emit`, `can` and `value`, once all is declared.
---@param all_events table<integer, table>
---@param values table<string, table>
function kernel.open_catalogues(all_events, values)
  events = all_events
  for number, event in next, events do
    local name, test, metatable = event.name, event.can, event.metatable
    event.action = name:match "^action:(.*)"
    if not name:find "[ :]" then
      kernel.events[name] = event
      emit[name] = function(e)
        return raise(number, e or {})
      end
      can[name] = function(e)
        if verbose or not e or getmetatable(e) or (event.has_forbids and is_forbidden(number, e)) then
          return native.can(number, e or {})
        end
        return not test or test(setmetatable(e, metatable)) and true or false
      end
    end
  end
  for name, record in next, values do
    local number, base, has_modifiers = record.number, record.base, record.has_modifiers
    value[name] = function(subject, context)
      if base and not verbose and not (has_modifiers and is_modified(number, subject)) then
        return (base(subject, context))
      end
      return compute(number, subject, context)
    end
  end
end
