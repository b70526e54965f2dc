-- The standard library as scripts see it: an allow-list, with nothing that can differ between runs.
local kernel = ...
local native = kernel.native
local raw_next, raw_tostring, raw_format, raw_rep, raw_match = next, tostring, string.format, string.rep, string.match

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
  local count, from, to, width = #items, items, {}, 1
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
  table.sort(keys, key_before)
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
  if type(template) == "string" and template:gsub("%%%%", ""):find("%%[-%d]*p") then
    error("`%p` would show an address, which differs between runs", 2)
  end
  local args = table.pack(...)
  for at = 1, args.n do
    if type(args[at]) == "table" or type(args[at]) == "function" then
      args[at] = type(args[at])
    end
  end
  return raw_format(template, table.unpack(args, 1, args.n))
end

-- Loops inside the C library escape the instruction count, so they pay in advance.

---@param text string
---@param count integer
---@param separator? string
---@return string
function string.rep(text, count, separator)
  native.spend(count)
  return raw_rep(text, count, separator)
end

for _, name in ipairs { "find", "match", "gmatch", "gsub" } do
  local search = string[name]
  string[name] = function(text, pattern, ...)
    text = type(text) == "number" and raw_tostring(text) or text
    if type(text) == "string" and type(pattern) == "string" then
      -- Each repeat that can give characters back multiplies the worst case by the text's length, and each `?` by two.
      local repeats, doubles, plain = 0, 1.0, name == "find" and select(2, ...)
      local at = 1
      while not plain and at <= #pattern do
        local byte = pattern:byte(at)
        local is_balanced = byte == 37 and (pattern:byte(at + 1) or 0) == 98
        local is_reference = byte == 37 and (pattern:byte(at + 1) or 0) - 48 < 10 and (pattern:byte(at + 1) or 0) > 48
        if byte == 42 or byte == 43 or byte == 45 or is_balanced or is_reference then
          repeats = repeats + 1
        elseif byte == 63 then
          doubles = doubles * 2
        end
        at = at + (byte == 37 and 2 or 1)
      end
      local ways = (#text + 1) * doubles
      for taken = 1, repeats do
        ways = ways * (#text + taken) / (taken + 1)
      end
      native.spend(ways * #pattern / 16)
    end
    return search(text, pattern, ...)
  end
end

---@param from table
---@param first integer
---@param last integer
---@param to integer
---@param into? table
---@return table
local function metered_move(from, first, last, to, into)
  native.spend(last + 0.0 - first)
  return table.move(from, first, last, to, into)
end

---A library function that walks a list, charged for the length of a long one. A few keys can make `#` any number.
---@param name string
---@return function
local function metered(name)
  local work = table[name]
  return function(items, ...)
    need_table(items, name)
    if #items > 100 or #items < 0 then
      native.spend(math.abs(#items + 0.0))
    end
    return work(items, ...)
  end
end

---@param items table
---@param first? integer
---@param last? integer
---@return any ...
local function metered_unpack(items, first, last)
  need_table(items, "unpack")
  first, last = first or 1, last or #items
  if last + 0.0 - first > 100 then
    native.spend(100 * (last + 0.0 - first))
  end
  return table.unpack(items, first, last)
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
globals.table = { pack = table.pack, sort = stable_sort, move = metered_move, unpack = metered_unpack }
globals.table.concat, globals.table.insert, globals.table.remove = metered "concat", metered "insert", metered "remove"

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
