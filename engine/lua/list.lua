-- `list`: helpers for lists. None changes the list that it is given.
local kernel = ...
local list = {}
kernel.globals.list = list

---The items that pass a test.
---@generic T
---@param items T[]
---@param test fun(item: T): any
---@return T[]
function list.filter(items, test)
  local kept, count = {}, 0
  for at = 1, #items do
    if test(items[at]) then
      count = count + 1
      kept[count] = items[at]
    end
  end
  return kept
end

---What a function makes of each item. `nil` results are left out.
---@generic T, U
---@param items T[]
---@param make fun(item: T): U?
---@return U[]
function list.map(items, make)
  local made = {}
  for at = 1, #items do
    made[#made + 1] = make(items[at])
  end
  return made
end

---The first item that passes a test.
---@generic T
---@param items T[]
---@param test fun(item: T): any
---@return T?
function list.find(items, test)
  for at = 1, #items do
    if test(items[at]) then
      return items[at]
    end
  end
end

---Where a value first stands in a list, or `nil` if it is not there.
---@generic T
---@param items T[]
---@param value T
---@return integer?
function list.index(items, value)
  for at = 1, #items do
    if items[at] == value then
      return at
    end
  end
end

---Whether a value is in a list.
---@generic T
---@param items T[]
---@param value T
---@return boolean
function list.has(items, value)
  for at = 1, #items do
    if items[at] == value then
      return true
    end
  end
  return false
end

---How many items pass a test, or equal a value.
---@generic T
---@param items T[]
---@param wanted T|fun(item: T): any
---@return integer
function list.count(items, wanted)
  local count, is_test = 0, type(wanted) == "function"
  for at = 1, #items do
    if is_test and wanted(items[at]) or items[at] == wanted then
      count = count + 1
    end
  end
  return count
end

---The sum of the items, or of what a function makes of them.
---@generic T
---@param items T[]
---@param measure? fun(item: T): number
---@return number
function list.sum(items, measure)
  local total = 0
  for at = 1, #items do
    total = total + (measure and measure(items[at]) or items[at])
  end
  return total
end

---All the items that share the highest score, and that score.
---@generic T
---@param items T[]
---@param score fun(item: T): number
---@return T[], number?
function list.best(items, score)
  local ties, highest = {}, nil
  for at = 1, #items do
    local own = score(items[at])
    if not highest or own > highest then
      ties, highest = { items[at] }, own
    elseif own == highest then
      ties[#ties + 1] = items[at]
    end
  end
  return ties, highest
end

---Several lists as one.
---@generic T
---@param ... T[]
---@return T[]
function list.join(...)
  local joined = {}
  for at = 1, select("#", ...) do
    local items = select(at, ...)
    table.move(items, 1, #items, #joined + 1, joined)
  end
  return joined
end

---The list without the first occurrence of a value.
---@generic T
---@param items T[]
---@param value T
---@return T[]
function list.without(items, value)
  local rest, count, is_found = {}, 0, false
  for at = 1, #items do
    local item = items[at]
    if is_found or item ~= value then
      count = count + 1
      rest[count] = item
    else
      is_found = true
    end
  end
  return rest
end

---The list without one occurrence of each of the others.
---@generic T
---@param items T[]
---@param others T[]
---@return T[]
function list.minus(items, others)
  local rest = list.join(items)
  for at = 1, #others do
    local place = list.index(rest, others[at])
    if place then
      table.remove(rest, place)
    end
  end
  return rest
end

---The first occurrence of each value.
---@generic T
---@param items T[]
---@return T[]
function list.unique(items)
  local seen = {}
  return list.filter(items, function(item)
    local is_new = not seen[item]
    seen[item] = true
    return is_new
  end)
end

---The items from one place to another, or to the end.
---@generic T
---@param items T[]
---@param first integer
---@param last? integer
---@return T[]
function list.slice(items, first, last)
  local part = {}
  for at = math.max(first, 1), math.min(last or #items, #items) do
    part[#part + 1] = items[at]
  end
  return part
end

---One value, several times.
---@generic T
---@param value T
---@param count integer
---@return T[]
function list.times(value, count)
  local copies = {}
  for at = 1, count do
    copies[at] = value
  end
  return copies
end

---The items in rising order, of a key or else of themselves. Equal ones keep their order.
---@generic T
---@param items T[]
---@param key? fun(item: T): number|string
---@return T[]
function list.sorted(items, key)
  local sorted = list.join(items)
  kernel.sort(sorted, key and function(a, b)
    return key(a) < key(b)
  end)
  return sorted
end
