-- The scripts' environment: declarators, `require` and entities.
local kernel = ...
local native, globals = kernel.native, kernel.globals
local MAX_DECLARATIONS, MOST_UNKNOWN = 20000, 200
local loading = true

---@param t table
---@return string[]
local function keys_of(t)
  local keys = {}
  for key in next, t do
    keys[#keys + 1] = key
  end
  return keys
end
kernel.keys_of = keys_of

---The file and line of the script that is running.
---@return integer file, integer line
local function here()
  for level = 2, 50 do
    local info = debug.getinfo(level, "Sl")
    local file = info and kernel.file_of(info)
    if file or not info then
      return file or 0, info and info.currentline or 1
    end
  end
  return 0, 1
end

debug.setmetatable(native.game, {
  __index = native.get,
  __newindex = native.set,
  __len = native.count,
  __lt = native.older,
  __tostring = function(entity)
    return entity.id
  end,
  __concat = function(a, b)
    return globals.tostring(a) .. globals.tostring(b)
  end,
})

-- Declarations are only collected here. Rust reads and checks them once every file has run.

local declared, guessed, kinds = {}, {}, {}
kernel.declared = declared

---@param name string
---@return string message, boolean has_cure
function kernel.unknown_global(name)
  if kernel.withheld[name] then
    return ("`%s` is not available: %s"):format(name, kernel.withheld[name]), true
  end
  local known = table.move(kinds, 1, loading and #kinds or 0, 1, {})
  local hint = native.suggest(name, globals.list.join(known, keys_of(globals)))
  return ("unknown global `%s`%s"):format(name, hint), hint ~= ""
end

---Makes the function behind `what "id" { ... }`.
---@param what string
---@param mode "define"|"extend"|"override"|"remove"
---@return fun(id: string): fun(body: table): table
local function declarator(what, mode)
  return function(id)
    if not loading then
      error(("`%s` declares a rule, which can be done only while packs load"):format(what), 2)
    elseif type(id) ~= "string" then
      local known = rawget(globals, what) or globals.list.index(kinds, what) or mode ~= "define"
      error(known and ('write this as %s "its-id" { ... }'):format(what) or kernel.unknown_global(what), 2)
    end
    if #declared >= MAX_DECLARATIONS then
      error(("the packs of one game may have at most %d declarations"):format(MAX_DECLARATIONS), 2)
    end
    local record = { what = what, mode = mode, id = id }
    record.file, record.line = here()
    declared[#declared + 1] = record
    kinds[#kinds + 1] = what == "kind" and id or nil
    return function(body)
      if type(body) ~= "table" then
        error(('%s "%s" must be followed by a table: { ... }'):format(what, id), 2)
      end
      record.body = body
      return record
    end
  end
end

kernel.declarator = declarator

local FORMS = [[
  kind event value die action phase step rule option measure check panel hook_stage ruleset
  before instead after forbid modify
]]
for what in FORMS:gmatch("%S+") do
  globals[what] = declarator(what, "define")
end

local aliases = {}

---What one of the kernel's names goes by in these rules.
---@param name string
---@return string
function kernel.named(name)
  return aliases[name] or name
end

---Moves one of the kernel's globals out of the way of an older pack that uses its name.
---@param name string
---@param alias string
function kernel.rename_global(name, alias)
  aliases[name] = alias
  local is_form = FORMS:find("%s" .. name .. "%s")
  globals[alias], globals[name] = is_form and declarator(alias, "define") or rawget(globals, name), nil
end

for _, mode in ipairs { "extend", "override", "remove" } do
  globals[mode] = setmetatable({}, {
    __index = function(_, what)
      return declarator(what, mode)
    end,
    __call = function()
      error(('write this as %s.KIND "its-id"'):format(mode), 2)
    end,
    __newindex = function()
      error(("`%s` cannot be changed"):format(mode), 2)
    end,
  })
end

---One argument of an action.
---@param type string
---@param from? function lists the candidates
---@param why_not? function a condition whose reason tells why something is not among them
---@return table
function globals.pick(type, from, why_not)
  return { type = type, from = from, why_not = why_not }
end

---The type of a field that is one of these words.
---@param ... string
---@return string
function globals.one_of(...)
  return "'" .. table.concat({ ... }, "'|'") .. "'"
end

-- Any other name may be a kind that a later file declares, so it is judged when loading ends.
setmetatable(globals, {
  __index = function(_, name)
    if not loading or kernel.withheld[name] then
      error(kernel.unknown_global(name), 2)
    end
    local file, line = here()
    guessed[#guessed + 1] = { name = name, file = file, line = line }
    return declarator(name, "define")
  end,
})

---The names that scripts used while loading and that no pack has declared as a kind.
---@return { file: integer, line: integer, message: string }[]
function kernel.unknown_globals()
  local is_kind, unknown = {}, {}
  for _, name in ipairs(kinds) do
    is_kind[name] = true
  end
  for _, guess in ipairs(guessed) do
    if not is_kind[guess.name] and #unknown < MOST_UNKNOWN then
      unknown[#unknown + 1], guess.message = guess, kernel.unknown_global(guess.name)
    end
  end
  return unknown
end

---Refuses an assignment to a global.
---@param name string
function kernel.no_globals(_, name)
  error(("cannot set the global `%s`: Lua keeps no state; use a `local`, or a field of an entity"):format(name), 2)
end

local GUARD = { __index = globals, __newindex = kernel.no_globals }
local environments, modules, RUNNING = {}, {}, {}
kernel.is_module = {}

---Runs a file unless it has been run, and returns what it returned.
---@param file integer
---@return any
function kernel.run_file(file)
  if modules[file] == nil then
    modules[file], environments[file] = RUNNING, setmetatable({}, GUARD)
    local ok, module = xpcall(function()
      return native.compile(file, environments[file])(file == 0 and kernel or nil)
    end, debug.traceback)
    modules[file] = ok and { module } or { failure = module }
    kernel.is_module[ok and type(module) == "table" and module or RUNNING] = true
  elseif modules[file] == RUNNING then
    error("these files require each other in a circle", 0)
  end
  if modules[file].failure then
    error(modules[file].failure, 0)
  end
  return modules[file][1]
end

---What another file returns: `require "items"` in the same pack, `require "pack/items"` in one that it requires.
---@param name string
---@return any
function globals.require(name)
  return kernel.run_file(native.module(here(), name))
end

---Puts within each file's direct reach the globals that it never assigns to, which are then quicker to read.
local function drop_needless_guards()
  for file, environment in next, environments do
    for name, is_only_called in next, native.unassigned(file, globals) do
      local own = globals[name]
      rawset(environment, name, is_only_called and type(own) == "table" and kernel.thawed(own) or own)
    end
  end
end

---Ends loading.
---@param events table<string, integer>
---@param tests table<string, function>
---@param values table<string, function>
---@param definitions table<string, table>
function kernel.finish(events, tests, values, definitions)
  loading = false
  kernel.open_catalogues(events, tests, values)
  kernel.definitions = definitions
  for _, record in ipairs(declared) do
    kernel.freeze_all(record.body, record.id)
  end
  for file = 0, #modules do
    kernel.freeze_all(modules[file][1], "this module")
  end
  kernel.freeze_all(definitions, "a definition")
  for name, library in next, globals do
    if type(library) == "table" and not getmetatable(library) then
      kernel.freeze_all(library, name)
      setmetatable(kernel.thawed(library), {
        __index = function(contents, key)
          local why = key == "random" and ": use `roll` or `random`" or native.suggest(tostring(key), keys_of(contents))
          error(("`%s` has no `%s`%s"):format(name, key, why), 2)
        end,
      })
    end
  end
  drop_needless_guards()
end
