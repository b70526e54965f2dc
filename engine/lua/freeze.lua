-- Lua keeps no state: once the packs have loaded, every table that a script can reach is frozen,
-- and every local that a function captures is watched.
local kernel = ...
local getmetatable, setmetatable, next, type = getmetatable, setmetatable, next, type

---The number of the script file that a function or a stack frame belongs to. The kernel's is 0.
---@param info debuginfo
---@return integer?
function kernel.file_of(info)
  return math.tointeger(tonumber(kernel.raw_match(info.source, "^=<<(%d+)>>$")))
end

---Moves a table's contents behind a metatable, which holds them at index 1.
---@param t table
---@param complaint string
---@return table contents
local function freeze(t, complaint)
  local contents = {}
  for key, value in next, t do
    contents[key], t[key] = value, nil
  end
  setmetatable(t, {
    contents,
    __index = contents,
    __len = function()
      return #contents
    end,
    __newindex = function()
      error(complaint, 2)
    end,
  })
  return contents
end

---@param sealed table
---@return integer
local function stored_length(sealed)
  return #getmetatable(sealed)[1]
end

---@param sealed table
local function refuse_write(sealed)
  local field = getmetatable(sealed)[2]
  error("`" .. field .. "` is a copy of a stored table; to change it, assign a new table to the field", 2)
end

---The frozen form of the copy of a stored table, which is what a script is handed.
---@param contents table
---@param field string
---@return table
local function seal(contents, field)
  for key, inner in next, contents do
    if type(inner) == "table" then
      contents[key] = seal(inner, field)
    end
  end
  return setmetatable({}, { contents, field, __index = contents, __len = stored_length, __newindex = refuse_write })
end
kernel.seal = seal

local ADVICE = "; Lua keeps no state, so store this in a field of `game` or of an entity"
local seen, watched = {}, {}

---For each of the kernel's functions that stands for one of a script's, that one.
kernel.wrapped = setmetatable({}, { __mode = "k" })

---Freezes all that can be reached from a value.
---@param root any
---@param root_name string
function kernel.freeze_all(root, root_name)
  local values, names, next_up = { root }, { root_name }, 1
  local function reach(value, name)
    if (type(value) == "table" or type(value) == "function") and not seen[value] then
      seen[value], values[#values + 1], names[#values + 1] = true, value, name
    end
  end
  while values[next_up] do
    local value, name = values[next_up], names[next_up]
    next_up = next_up + 1
    reach(kernel.wrapped[value], name)
    if type(value) == "table" and not getmetatable(value) then
      local complaint = "`" .. name .. "` was made while the pack loaded, and is frozen" .. ADVICE
      for key, inner in next, freeze(value, complaint) do
        reach(key, name)
        reach(inner, name)
      end
    elseif type(value) == "function" and (kernel.file_of(debug.getinfo(value, "S")) or 0) > 0 then
      for index = 1, debug.getinfo(value, "u").nups do
        local local_name, captured = debug.getupvalue(value, index)
        if local_name ~= "__fuel" and not seen[debug.upvalueid(value, index)] then
          seen[debug.upvalueid(value, index)] = true
          watched[#watched + 1] = { value, index, captured }
          reach(captured, local_name)
        end
      end
    end
  end
end

---Fails, naming the variable, if a rule has assigned to a local that outlives it. The old value is put back.
function kernel.changed_local()
  local complaint
  for at = kernel.native.first_changed(watched), #watched do
    local entry = watched[at]
    local name, now = debug.getupvalue(entry[1], entry[2])
    if now ~= entry[3] and (now == now or entry[3] == entry[3]) then
      debug.setupvalue(entry[1], entry[2], entry[3])
      local info = debug.getinfo(entry[1], "S")
      complaint = complaint
        or ("%s:%d: a rule changed the local `%s`"):format(info.source:sub(2), info.linedefined, name)
    end
  end
  if complaint then
    error(complaint .. ADVICE, 0)
  end
end

---Text that changes when a value does: a function's source and what it captures, a table's contents.
---Shared modules are left out, or one edit to them would mark every card as changed.
---@param value any
---@param visited? table
---@return string
function kernel.spelled_out(value, visited)
  visited = visited or {}
  if type(value) ~= "table" and type(value) ~= "function" then
    return type(value) == "userdata" and "entity" or ("%q"):format(value)
  elseif visited[value] or kernel.is_module[value] then
    return "shared"
  elseif kernel.wrapped[value] then
    return kernel.spelled_out(kernel.wrapped[value], visited)
  end
  visited[value] = true
  local parts = {}
  if type(value) == "table" then
    for key, inner in kernel.pairs(value) do
      parts[#parts + 1] = kernel.spelled_out(key, visited) .. "=" .. kernel.spelled_out(inner, visited)
    end
    return "{" .. table.concat(parts, ",") .. "}"
  end
  local info = debug.getinfo(value, "Su")
  local file = kernel.file_of(info) or 0
  for index = 1, file > 0 and info.nups or 0 do
    local name, captured = debug.getupvalue(value, index)
    parts[#parts + 1] = name ~= "_ENV" and name ~= "__fuel" and kernel.spelled_out(captured, visited) or ""
  end
  return (file > 0 and kernel.native.source(file, info.linedefined, info.lastlinedefined) or "")
    .. table.concat(parts, ",")
end
