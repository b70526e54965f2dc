-- Every choice inside a rule goes through here, so that a bot's files can advise on it without touching the rule.

option "quick" { doc = "Never ask about the order of dice and fights, equal routes, odd markers or what is put away." }

local ask = {}

---@param about table
---@param settings? table
---@return table
local function advised(about, settings)
  settings = settings or {}
  settings.hint = function(option)
    return value.preference(option, about)
  end
  return settings
end

---Like `choose`.
---@param who survivor|"team"
---@param about { question: string }
---@param prompt string
---@param options any[]|function
---@param settings? table
---@return any
function ask.one(who, about, prompt, options, settings)
  return choose(who, prompt, options, advised(about, settings))
end

---Like `ask.one`, for a fine point. The option `quick` takes the first answer without asking.
---@param who survivor|"team"
---@param about { question: string }
---@param prompt string
---@param options any[]
---@param settings? table
---@return any
function ask.finely(who, about, prompt, options, settings)
  return ask.one(who, about, prompt, game.quick and { options[1] } or options, settings)
end

---Like `confirm`. The preference is that for `true`.
---@param who survivor|"team"
---@param about { question: string }
---@param prompt string
---@return boolean
function ask.whether(who, about, prompt)
  return confirm(who, prompt, { hint = value.preference(true, about) })
end

---The `hint` of an optional hook.
---@param question string
---@return fun(self: entity, e: table): number?
function ask.hint(question)
  return function(self, e)
    return value.preference(true, { question = question, source = self, event = e })
  end
end

---Has the players pick a tile by its square.
---@param about { question: string }
---@param prompt string
---@param tiles tile[]
---@param verb string
---@return tile?
function ask.tile(about, prompt, tiles, verb)
  local options = list.map(tiles, function(tile)
    return { value = tile, id = tile:square(), label = tile:title() }
  end)
  return ask.one("team", about, prompt, options, { verb = verb })
end

return ask
