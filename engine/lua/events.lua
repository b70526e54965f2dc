-- `emit`, `can`, `current` and `value`, and the loop that calls an event's functions.
--
-- Rust decides what is called next, and makes every check. The calls are made here because Lua allows only 200 nested
-- calls through Rust, too few for a long chain of triggers.
local kernel = ...
local native, globals = kernel.native, kernel.globals
local enter, advance = native.enter, native.advance

---The number of each declared event, once the packs have loaded.
---@type table<string, integer>?
local numbers

---Runs an event to its end.
---@param number integer
---@param e table
---@param leg? integer of a death that happens at once with others: up to its resolution, that, or what follows it
---@return table e
local function raise(number, e, leg)
  local run, owner = enter(number, e, leg)
  while run do
    if owner then
      run(owner, e)
    else
      run(e)
    end
    run, owner = advance(e)
  end
  return e
end

---Raises an event that has one field.
---@param number integer
---@param field string
---@param entity? userdata
---@return table e
function kernel.raise_for(number, field, entity)
  return raise(number, { [field] = entity })
end

---Does some work, and has the deaths that it causes happen together when it is over.
---@param work fun()
function globals.at_once(work)
  local is_outermost = native.open_batch()
  work()
  if not is_outermost then
    return
  end
  local events, tables = native.close_batch()
  for leg = 1, 3 do
    for at, e in ipairs(tables) do
      if not e.cancelled then
        raise(events[at], e, leg)
      end
    end
  end
  native.drop_batch()
end

---The innermost declared event of this name that is under way.
---@param name string
---@return table?
function globals.current(name)
  local number = numbers and numbers[name]
  if not number then
    local hint = native.suggest(globals.tostring(name), kernel.keys_of(numbers or {}))
    error(("`current` takes a declared event, not `%s`%s"):format(globals.tostring(name), hint), 2)
  end
  return (native.current(number))
end

---@param name string
---@param known table<string, true>
---@param defaults table
---@return table
function kernel.event_metatable(name, known, defaults)
  local function refuse(key)
    local hint = native.suggest(tostring(key), kernel.keys_of(known))
    error(("the event `%s` has no field `%s`%s"):format(name, key, hint), 3)
  end
  setmetatable(defaults, {
    __index = function(_, key)
      if not known[key] then
        refuse(key)
      end
    end,
  })
  return {
    __index = defaults,
    __newindex = function(e, key, value)
      if not known[key] then
        refuse(key)
      end
      rawset(e, key, value)
    end,
  }
end

---The table of an action's event.
---@param _ integer its number
---@param action string
---@param actor userdata
---@param cost integer
---@param source userdata
---@return table
local function action_event(_, action, actor, cost, source, ...)
  return { actor = actor, action = action, cost = cost, source = source, target = ..., args = { ... } }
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
  call = call or function()
    error(("write this as %s.NAME { ... }"):format(global), 2)
  end
  setmetatable(functions, {
    __call = call,
    __index = function(_, name)
      if not numbers then
        error(("there is no game while packs load; use `%s.%s` inside a function"):format(global, name), 2)
      end
      error(("no %s is called `%s`%s"):format(what, name, native.suggest(tostring(name), kernel.keys_of(functions))), 2)
    end,
  })
  globals[global] = setmetatable({}, {
    functions,
    __index = functions,
    __newindex = kernel.no_globals,
    __call = call,
  })
  return functions
end

local declare_value = globals.value
local emit, can = catalogue("emit", "event"), catalogue("can", "event")
local value = catalogue("value", "value", function(_, id)
  return declare_value(id)
end)
kernel.emit = emit

---A value, or else a field, of an entity as it was just before the death that is under way.
---@param entity any
---@param name string
---@param context? any for a value
---@return any
function globals.last_known(entity, name, context)
  return native.recall(entity, function()
    local compute = rawget(value, name)
    if compute then
      return compute(entity, context)
    end
    return entity[name]
  end)
end

---Fills `emit`, `can` and `value`, once all is declared.
---@param events table<string, integer>
---@param tests table<string, function>
---@param values table<string, function>
function kernel.open_catalogues(events, tests, values)
  numbers = events
  for name, number in next, events do
    can[name] = tests[name]
    emit[name] = function(e)
      return raise(number, e or {})
    end
  end
  for name, compute in next, values do
    value[name] = compute
  end
end
