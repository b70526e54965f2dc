-- What a hook's `cost` adds to its `when` and its `run`.
local kernel = ...
local native, list = kernel.native, kernel.globals.list

---What pays an amount for a hook's owner: the nearest of it and its holders that has a field or a counter of that name.
---@param owner any
---@param name string
---@param counters string the field that holds an entity's counters
---@return any payer, integer has, boolean is_field
local function payer_of(owner, name, counters)
  local holder = owner
  while holder do
    if type(kernel.definitions[holder.def][name]) == "number" then
      return holder, holder[name], true
    elseif holder[counters][name] then
      return holder, holder[counters][name], false
    end
    holder = holder.at
  end
  return owner, 0, false
end

---The `can` and the `pay` of a cost that lists amounts, as in `{ gold = 2 }`.
---@param amounts table<string, integer|function>
---@param counters string
---@return function can, function pay
local function from_amounts(amounts, counters)
  local names = kernel.keys_of(amounts)
  table.sort(names, native.precedes)
  local function amount_of(name, owner, e)
    local amount = amounts[name]
    return math.max(0, type(amount) == "function" and amount(owner, e) or amount)
  end
  local function can(owner, e)
    for _, name in ipairs(names) do
      local amount, payer, has = amount_of(name, owner, e), payer_of(owner, name, counters)
      if has < amount then
        return false, "it costs {} {}, and {} has {}", amount, name, payer, has
      end
    end
    return true
  end
  local function pay(owner, e)
    local due = list.map(names, function(name)
      return amount_of(name, owner, e)
    end)
    for at, name in ipairs(names) do
      local payer, has, is_field = payer_of(owner, name, counters)
      if is_field then
        payer[name] = has - due[at]
      else
        payer[counters] = kernel.with_entry(payer[counters], name, has - due[at])
      end
    end
  end
  return can, pay
end

---A copy of a table, with one entry set.
---@param t table
---@param key string
---@param value any
---@return table
function kernel.with_entry(t, key, value)
  local copy = {}
  for own, kept in next, kernel.thawed(t) do
    copy[own] = kept
  end
  copy[key] = value
  return copy
end

---@param holds any
---@return any holds, any ...
local function then_ask(can, owner, e, holds, ...)
  if holds then
    return can(owner, e)
  end
  return holds, ...
end

---@param cost table
---@param when? function
---@param run? function
---@param counters string
---@return function? when, function run
function kernel.with_cost(cost, when, run, counters)
  local can, pay = cost.can, cost.pay
  if type(pay) ~= "function" then
    can, pay = from_amounts(cost, counters)
  end
  local function both(owner, e)
    return then_ask(can, owner, e, when(owner, e))
  end
  local function pay_and_run(owner, e)
    pay(owner, e)
    if run then
      return run(owner, e)
    end
  end
  return when and can and both or when or can, pay_and_run
end
