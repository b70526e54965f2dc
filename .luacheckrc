std = "lua54"
max_line_length = 120
exclude_files = { "target" }
-- `character "leon"` declares, and `function(character)` names one: shadowing a kind is the house style.
ignore = { "212/self", "43[12]" }

globals, read_globals = {}, {}
local function allow(text, pattern)
  for name in text:gmatch(pattern) do
    table.insert(name == "game" and globals or read_globals, name)
  end
end

-- The kernel's globals are read from its Lua half, and each declared kind is a global too.
local sources = io.popen("find engine templates scripts scenarios tests examples -name '*.lua' -exec cat {} +"):read "*a"
allow(sources, '\nkind "([%w_]+)"')
allow(sources, "function globals%.([%w_]+)")
allow(sources:match "local FORMS = %[%[(.-)%]%]" .. sources:match "local FROM_RUST = %[%[(.-)%]%]", "%S+")
allow("extend override remove emit can list", "%S+")

-- The sandbox is the one place that changes the standard library.
files["engine/lua/sandbox.lua"] = { globals = { "string" } }
files["engine/lua/api.lua"] = { allow_defined_top = true, ignore = { "12[12]", "131", "21[12]" } }
files["engine/lua/library.lua"] = files["engine/lua/api.lua"]
