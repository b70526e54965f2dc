-- The standard library as scripts see it: an allow-list, with nothing that can differ between runs.
local kernel = ...
local native = kernel.native
local raw_next, raw_tostring, raw_format, raw_match = next, tostring, string.format, string.match

-- Lua names a function in an error as its caller does. So those that are wrapped here are called as fields of this
-- table, and never as a tail call.
local raw = {}
for name, own in next, string do
  raw[name] = own
end

---@return any ...
local function results(...)
  return ...
end

---The table that holds a frozen table's contents, or else the table itself.
---@param t table
---@return table
local function thawed(t)
  local meta = getmetatable(t)
  return meta and meta[1] or t
end

---@param t any
---@param name string
local function need_table(t, name)
  if type(t) ~= "table" then
    error(raw_format("`%s` needs a table, not %s", name, type(t) == "userdata" and "an entity" or type(t)), 3)
  end
end

---Sorts in place, and keeps equal items in their order.
---@generic T
---@param items T[]
---@param less? fun(a: T, b: T): boolean
local function stable_sort(items, less)
  need_table(items, "sort")
  local count = #items
  if count < 2 then
    return
  end
  local from, to, width = items, {}, 1
  while width < count do
    for first = 1, count, 2 * width do
      local middle, stop = math.min(first + width, count + 1), math.min(first + 2 * width, count + 1)
      local left, right = first, middle
      for at = first, stop - 1 do
        local a, b = from[left], from[right]
        if right < stop and (left >= middle or (less and less(b, a)) or (not less and b < a)) then
          to[at], right = b, right + 1
        else
          to[at], left = a, left + 1
        end
      end
    end
    from, to, width = to, from, width * 2
  end
  if from ~= items then
    table.move(from, 1, count, 1, items)
  end
end

local RANKS = { number = 1, string = 2, boolean = 3, userdata = 4 }

---@param a any
---@param b any
---@return boolean
local function key_before(a, b)
  local kind, other = type(a), type(b)
  if not (RANKS[kind] and RANKS[other]) then
    error("tables and functions have no fixed order, so a table that has them as keys cannot be walked", 0)
  elseif kind ~= other then
    return RANKS[kind] < RANKS[other]
  elseif kind == "boolean" then
    return b and not a
  elseif kind == "string" then
    return native.precedes(a, b)
  end
  return a < b
end

---Walks a table in a fixed order: numbers, strings, booleans, then entities by age.
---@param t table
---@return fun(): any, any
local function ordered_pairs(t)
  need_table(t, "pairs")
  t = thawed(t)
  local keys, at = {}, 0
  for key in raw_next, t do
    keys[#keys + 1] = key
  end
  if #keys > 1 then
    table.sort(keys, key_before)
  end
  return function()
    repeat
      at = at + 1
    until keys[at] == nil or t[keys[at]] ~= nil
    if keys[at] ~= nil then
      return keys[at], t[keys[at]]
    end
  end
end

---@param t table
---@param after any
---@return any, any
local function ordered_next(t, after)
  need_table(t, "next")
  t = thawed(t)
  local first
  for key in raw_next, t do
    if (after == nil or key_before(after, key)) and (first == nil or key_before(key, first)) then
      first = key
    end
  end
  if first == nil then
    return nil
  end
  return first, t[first]
end

---Like `tostring`, without addresses.
---@param value any
---@return string
local function plain_tostring(value)
  local kind = type(value)
  return (kind == "table" or kind == "function") and kind or raw_tostring(value)
end

---@param template string
---@return string
function string.format(template, ...)
  if type(template) == "string" and raw.find(raw.gsub(template, "%%%%", ""), "%%[-%d]*p") then
    error("`%p` would show an address, which differs between runs", 2)
  end
  local args = table.pack(...)
  for at = 1, args.n do
    if type(args[at]) == "table" or type(args[at]) == "function" then
      args[at] = type(args[at])
    end
  end
  return (raw.format(template, table.unpack(args, 1, args.n)))
end

-- Loops inside the C library escape the instruction count, so they pay in advance.

---@param text string
---@param count integer
---@param separator? string
---@return string
function string.rep(text, count, separator)
  native.spend(tonumber(count) or 0)
  return (raw.rep(text, count, separator))
end

---Charges for a search, unless Lua will refuse its arguments.
---@param how "find"|"gmatch"|"plain"
---@param text any
---@param pattern any
---@param start any
---@param most_matches any
local function spend_on_search(how, text, pattern, start, most_matches)
  local function is_text(given)
    return type(given) == "string" or type(given) == "number"
  end
  start, most_matches = math.tointeger(tonumber(start or 1)), math.tointeger(tonumber(most_matches))
  if is_text(text) and is_text(pattern) and start and most_matches then
    native.spend_on_search(how, text, pattern, start, most_matches)
  end
end

function string.find(text, pattern, start, is_plain)
  is_plain = is_plain or (type(pattern) == "string" and not raw.find(pattern, "[%^$*+?.(%[%%-]"))
  native.spend(type(pattern) == "string" and #pattern or 0)
  spend_on_search(is_plain and "plain" or "find", text, pattern, start, 1)
  return results(raw.find(text, pattern, start, is_plain))
end

function string.match(text, pattern, start)
  spend_on_search("find", text, pattern, start, 1)
  return results(raw.match(text, pattern, start))
end

function string.gmatch(text, pattern, start)
  spend_on_search("gmatch", text, pattern, start, math.maxinteger)
  return (raw.gmatch(text, pattern, start))
end

function string.gsub(text, pattern, replacement, most)
  spend_on_search("find", text, pattern, 1, most or math.maxinteger)
  return results(raw.gsub(text, pattern, replacement, most))
end

---Charges for going through the places from one to another, if they are many.
---@param first any
---@param last any
---@param cost number of each
local function spend_on_places(first, last, cost)
  local count = (tonumber(last) or 0) + 0.0 - (tonumber(first) or 0)
  if count > 100 then
    native.spend(count * cost)
  end
end

-- Moving an item takes about a quarter of the time of an instruction.
local MOVE = 0.25
local metered = {}

function metered.move(from, first, last, to, into)
  spend_on_places(first, last, 1)
  return (table.move(from, first, last, to, into))
end

function metered.insert(items, ...)
  need_table(items, "insert")
  if select("#", ...) > 1 then
    spend_on_places(..., #items, MOVE)
  end
  table.insert(items, ...)
end

function metered.remove(items, place)
  need_table(items, "remove")
  spend_on_places(place or #items, #items, MOVE)
  return (table.remove(items, place))
end

function metered.concat(items, separator, first, last)
  need_table(items, "concat")
  spend_on_places(first or 1, last or #items, 1)
  return (table.concat(items, separator, first, last))
end

function metered.unpack(items, first, last)
  need_table(items, "unpack")
  spend_on_places(first or 1, last or #items, 20)
  return results(table.unpack(items, first, last))
end

-- Every unwinding builds a traceback, which would search this table for each function's name.
debug.getregistry()._LOADED = {}

string.dump, string.pack, string.packsize, string.unpack = nil, nil, nil, nil

---@param library table
---@param names string
---@return table
local function only(library, names)
  local copy = {}
  for name in names:gmatch("%S+") do
    copy[name] = library[name]
  end
  return copy
end

local globals = only(_G, "assert error ipairs select tonumber type")
globals.pairs, globals.next, globals.tostring = ordered_pairs, ordered_next, plain_tostring
globals.math = only(math, "abs ceil floor fmod huge max maxinteger min mininteger modf pi sqrt tointeger type")
globals.string = only(string, "byte char find format gmatch gsub len lower match rep reverse sub upper")
globals.utf8 = only(utf8, "char codepoint codes len offset")
globals.table, metered.pack, metered.sort = metered, table.pack, stable_sort

---Why a standard name is missing.
kernel.withheld = {}
for why, names in pairs {
  ["scripts cannot reach files, processes or the clock"] = "io os dofile loadfile package",
  ["scripts cannot load code, except with `require`"] = "load loadstring debug collectgarbage _G",
  ["an error undoes the whole input, and cannot be caught"] = "pcall xpcall",
  ["a rule asks with `choose`, and is never suspended"] = "coroutine",
  ["use a kind's `methods` instead of metatables"] = "setmetatable getmetatable rawget rawset rawequal rawlen",
} do
  for name in names:gmatch("%S+") do
    kernel.withheld[name] = why
  end
end

kernel.raw_match = raw_match
kernel.globals, kernel.thawed, kernel.pairs, kernel.sort = globals, thawed, ordered_pairs, stable_sort
