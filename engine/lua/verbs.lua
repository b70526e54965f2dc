-- What rules can do in play. Verbs that raise events are written here; the rest come straight from Rust.
local kernel = ...
local native, globals, emit = kernel.native, kernel.globals, kernel.emit
local list, roll_unheard, type = globals.list, native.roll_unheard, type

local FROM_RUST = [[
  game party seat active all find exists definitions create place set_duration lay_out
  sees visible touches distance path toward nearest effort adjacent reach fits linked edges coordinates
  ray heading between cell_at cells_of occupants dying
  may_stop facings in_arc template_at templates_at templates_over cells_between count_symbols
  disclose look_at tell knows is_known choose_secretly
  tally faces random choose say text print during later end_phase abort_phase switch_phase finish queue set_queue
]]
for name in FROM_RUST:gmatch("%S+") do
  globals[name] = native[name]
end

---A table of settings, which may be left out. One that is not among the names is refused.
---@param settings? table
---@param ... string
---@return table
local function settled(settings, ...)
  if settings ~= nil and type(settings) ~= "table" then
    error(("the settings must be a table, as in { %s = ... }"):format(...), 3)
  end
  for key in next, kernel.thawed(settings or {}) do
    if not list.has({ ... }, key) then
      local keys = list.map(kernel.keys_of(kernel.thawed(settings)), globals.tostring)
      local unknown = list.sorted(list.minus(keys, { ... }), tostring)[1]
      error(("unknown setting `%s`%s"):format(unknown, native.suggest(unknown, { ... })), 3)
    end
  end
  return settings or {}
end

kernel.settled = settled

---The printed fields of a definition.
---@param id string
---@return table
function globals.definition(id)
  local fields = kernel.definitions and kernel.definitions[id]
  if not fields then
    local known = kernel.keys_of(kernel.thawed(kernel.definitions or {}))
    error(("nothing is defined as `%s`%s"):format(id, native.suggest(tostring(id), known)), 2)
  end
  return fields
end

---Takes an entity, or each of a list, and its contents out of the game, the party and every queue.
---@param what userdata|userdata[]
function globals.destroy(what)
  if type(what) ~= "table" then
    return native.destroy(what)
  end
  for at = 1, #what do
    if not what[at].gone then
      native.destroy(what[at])
    end
  end
end

---Whether two things are at most so many steps apart, and the reason if not.
---@param a userdata
---@param b userdata
---@param steps integer
---@param way? kernel.way
---@return boolean, string?
function globals.within(a, b, steps, way)
  local limited = { limit = steps }
  for key, given in next, kernel.thawed(way or limited) do
    limited[key] = key == "limit" and steps or given
  end
  if native.distance(a, b, limited) then
    return true
  end
  return native.no(steps == 1 and "{} is over {} step from {}" or "{} is over {} steps from {}", b, steps, a)
end

---Rolls one die and returns its face, or rolls a list of dice and returns a list of faces.
---@param dice string|string[]
---@param who? userdata
---@param purpose? string
---@return any
function globals.roll(dice, who, purpose)
  local faces = roll_unheard(dice, who, purpose)
  if faces then
    return faces
  elseif type(dice) == "string" then
    return emit.roll({ dice = { dice }, who = who, purpose = purpose }).faces[1]
  end
  return emit.roll({ dice = dice, who = who, purpose = purpose }).faces
end

---Throws dice of a `roll` event again: those at the given places, or all.
---@param e table
---@param places? integer[]
function globals.reroll(e, places)
  local faces, again, dice = list.join(e.faces), {}, {}
  for at, die in ipairs(e.dice) do
    if not places or list.index(places, at) then
      again[#again + 1], dice[#dice + 1] = at, die
    end
  end
  for at, face in ipairs(native.throw(dice, e.who, e.purpose and e.purpose .. ", again")) do
    faces[again[at]] = face
  end
  e.faces = faces
  globals.say("The roll is now: {}.", faces)
end

local YES_OR_NO = { { value = true, label = "Yes" }, { value = false, label = "No" } }

---Asks a question of yes or no.
---@param who userdata|"team"
---@param prompt string
---@param settings? { hint?: number } with a `hint` above 0, a bot leans to yes
---@return boolean
function globals.confirm(who, prompt, settings)
  local hint = settled(settings, "hint").hint
  return native.choose(who, prompt, YES_OR_NO, hint and {
    hint = function(yes)
      return yes and hint or 0
    end,
  })
end

---Asks for several different options, one at a time. With too few on offer, all of them are taken.
---@generic T
---@param who userdata|"team"
---@param prompt string
---@param options T[]
---@param settings? { min?: integer, max?: integer, verb?: string, hint?: function }
---@return T[]
function globals.choose_some(who, prompt, options, settings)
  settings = settled(settings, "min", "max", "verb", "hint")
  local chosen, left, least = {}, options, settings.min or 0
  while #left > 0 and #chosen < (settings.max or #options) do
    local asking = { verb = settings.verb, hint = settings.hint, none = #chosen >= least and "No more" or nil }
    local one = native.choose(who, prompt, #left <= least - #chosen and { left[1] } or left, asking)
    if one == nil then
      break
    end
    chosen[#chosen + 1] = one
    left = list.without(
      left,
      list.find(left, function(option)
        return option == one or (type(option) == "table" and (option.value == one or option.id == one))
      end)
    )
  end
  return chosen
end

---Puts an effect, or a card, into play on a bearer for as long as its `lasts` says.
---@param effect string|userdata a definition's id, or an entity
---@param bearer? userdata `game` if left out
---@param fields? table fields to set first
---@return userdata
function globals.apply(effect, bearer, fields)
  if type(effect) == "string" then
    effect = native.create(effect, bearer or native.game, fields)
  else
    for field, given in kernel.pairs(fields or {}) do
      effect[field] = given
    end
    native.place(effect, bearer or native.game)
  end
  if effect.lasts then
    native.set_duration(effect, effect.lasts)
  end
  return effect
end
