-- The lines under the map. Tabs part columns.
local goals = require "goals"
local health = require "health"
local map = require "campaign-map"

value "note" { doc = "A few words that the status shows for a character, a boss or an effect in play.", base = false }

---@param figure figure
---@return string
local function note_on(figure)
  local note = value.note(figure)
  return note and text(" ({})", note) or ""
end

---@param effect effect
---@return string?
local function effect_line(effect)
  local note = value.note(effect)
  return note and text("  {}: {}", effect.name or effect, note) or nil
end

---@param item item
---@return string
local function caption(item)
  return item:caption()
end

---@param character character
---@return string
local function character_line(character)
  local marker = character == active() and ">" or " "
  local track = ("#"):rep(character.health) .. ("-"):rep(health.FINE - character.health)
  local condition = character:condition() .. (character.poisoned and ", poisoned" or "") .. note_on(character)
  local items = list.map(character:contents "item", caption)
  return text("{} {}\t{}\t{} {}\t{}", marker, character, character.cell or "-", track, condition, items)
end

---@param boss boss
---@return string
local function boss_line(boss)
  return text("  {}\t{}\t{}/{} health{}", boss, boss.cell, boss:health_left(), value.boss_health(boss), note_on(boss))
end

---@return string
local function tension_line()
  local line = text("  Tension deck: {} cards", #find "tension-deck")
  if not value.reshuffles(game.scenario) then
    line = text("{}. Ink ribbons: {}", line, game.ribbons)
  end
  local marks = value.effect_box(game)
  if #marks > 0 then
    line = text("{}. Effect box: {}", line, marks)
  end
  local lasting = all "tension"
  return #lasting > 0 and text("{}. In force: {}", line, lasting) or line
end

---@return string[]
local function status()
  local playing = during "scenario"
  local lines = list.map(party(), character_line)
  if playing then
    lines = list.join(lines, list.map(all "boss", boss_line), list.map(all "effect", effect_line), { tension_line() })
  end
  local stored = list.map(find("stored-items"):contents(), caption)
  if #stored > 0 then
    lines[#lines + 1] = text("  Item box: {}", stored)
  end
  local tasks = playing and goals.remaining() or {}
  if #tasks > 0 then
    lines[#lines + 1] = text("  Goal: {}", tasks)
  end
  local limit = value.danger_limit(game)
  if limit > 0 and not (playing and game.scenario.tutorial) then
    local band = text("{} {}", value.band_word(game), value.danger_band(game))
    lines[#lines + 1] = text("  Danger level: {}/{}, {}", game.danger, limit, band)
  end
  return playing and lines or list.join(lines, map.lines())
end

return status
