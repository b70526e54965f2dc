-- The lines under the map. Tabs part columns.
local darkness = require "darkness"

---@param things entity[]
---@return string[] names each once, with a count if there are several
local function counted(things)
  local names = list.map(things, function(thing)
    return thing.name
  end)
  return list.map(list.unique(names), function(name)
    local count = list.count(names, name)
    return count > 1 and text("{} ×{}", name, count) or name
  end)
end

---@param survivor survivor
---@return string[]
local function survivor_lines(survivor)
  if not survivor.cell then
    return { text("  {}\t-\teliminated", survivor) }
  end
  local team = during "turn" and active()
  local marker = team and list.has(team.roster, survivor) and ">" or " "
  local track = ("#"):rep(survivor.energy) .. ("-"):rep(math.max(0, survivor:wounds()))
  local notes = list.join(
    { survivor == game.keeper and "Keeper" or nil },
    counted(survivor:contents "condition"),
    { survivor.decay > 0 and text("Decay {}/{}", survivor.decay, #survivor.skills) or nil },
    counted(survivor:contents "skill"),
    counted(survivor:contents "chip")
  )
  local head =
    text("{} {}\t{}\t{} {} AP {} XP", marker, survivor, survivor.cell.id, track, survivor:usable_ap(), survivor.xp)
  local lines = { text("{}  {}", head, notes) }
  for at, item in ipairs(survivor:contents "item") do
    local caption = item:caption() .. (item:is "gear" and not item.in_hand and " (stowed)" or "")
    if at % 2 == 1 then
      lines[#lines + 1] = "\t\t" .. caption
    else
      lines[#lines] = lines[#lines] .. ", " .. caption
    end
  end
  return lines
end

---@return string
local function clock_line()
  local stage = game.keeper and "Showdown" or text("Round {}", game.round)
  local line = text("  {}. Darkness {}/{}", stage, game.darkness, darkness.tracker().last_space)
  if game.last_round then
    line = text("{}: reach the lab by the end of round {}", line, game.last_round)
  end
  return text("{}. Next event: {}", line, darkness.next_event())
end

---@return string[]
local function status()
  local lines = list.join(table.unpack(list.map(party(), survivor_lines)))
  lines[#lines + 1] = clock_line()
  if not game.keeper then
    local code = #game.code > 0 and table.concat(game.code, " ") or "broken, and the lab is open"
    lines[#lines + 1] = text("  Code: {}. Chips entered: {}/3", code, #find "security-board")
  end
  for _, brute in ipairs(all "brute") do
    lines[#lines + 1] = text("  {} in {}: {}", brute, brute.cell.id, brute:describe())
  end
  for _, tracker in ipairs(all "tracker") do
    lines[#lines + 1] = tracker.describe and "  " .. tracker:describe() or nil
  end
  return lines
end

return status
