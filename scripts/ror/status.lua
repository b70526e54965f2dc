-- The lines under the map. Tabs part columns.

---@param count integer
---@param length integer
---@return string
local function gauge(count, length)
  return ("#"):rep(count) .. ("-"):rep(length - count)
end

---@param card skill
---@return string
local function card_line(card)
  return text("    {}\t{}{}", card, card:caption(), card.text and ". " .. card.text or "")
end

---@param survivor survivor
---@return string[]
local function survivor_lines(survivor)
  if survivor.dead then
    return { text("  {}\tdead", survivor) }
  end
  local health = text("{}/{} health, {} armor", survivor.health, value.max_health(survivor), survivor.armor)
  local dial = text("level {}, damage {}, move {}", survivor.level, value.damage(survivor), value.movement(survivor))
  local cell = survivor.cell and survivor.cell.id or "-"
  local tool = survivor:has "tool"
  dial = tool and text("{}, {}", dial, tool:describe()) or dial
  local lines = { text("  {}\t{}: {}, {} gold; {}", survivor, cell, health, survivor.gold, dial) }
  if during "choose-cards" and not survivor.card then
    lines = list.join(lines, list.map(survivor:hand(), card_line))
  else
    lines[#lines + 1] = text("  \thand: {}", survivor:hand())
  end
  local held = list.join(
    survivor:contents "item",
    list.map(survivor:face_down_items(), function(item)
      return text("({})", item)
    end)
  )
  lines[#lines + 1] = #held > 0 and text("  \titems: {}", held) or nil
  return lines
end

---@param drone drone
---@return string
local function drone_line(drone)
  return text("  {}\t{}: {} armor, range {}; unused: {}", drone, drone.cell.id, drone.armor, drone.range, drone.unused)
end

---@param entry survivor|species|boss|level_token
---@param place integer
---@return string
local function row_line(entry, place)
  local marker = during "turn" and entry == game.marked and ">" or " "
  local card = not entry:is "level_token" and entry.card
  local words = card and text("{} ({})", card, card:caption()) or entry:is "level_token" and "" or "face-down"
  local drones = list.filter(all "drone", function(drone)
    return list.has(drone.waits_on, entry)
  end)
  return text(#drones > 0 and "{} {}. {}\t{} [{}]" or "{} {}. {}\t{}", marker, place, entry, words, drones)
end

---@return string
local function track_line()
  local spaces, token = {}, find("level-token"):space()
  for space = 1, value.track_length(game) do
    local killed = game.track[space]
    spaces[space] = killed and definition(killed.monster).symbol or space == token and "^" or "-"
  end
  return text("  Monster track\t{}{}", table.concat(spaces), token and " (^ is Level Up)" or "")
end

---@return string
local function weather_line()
  local length = value.weather_length(game)
  local words = "  Weather\t{} {}/{}, +{} this round ({}, round {})"
  local icons = value.weather_icons(game)
  return text(words, gauge(game.weather, length), game.weather, length, icons, find(game.difficulty), game.round)
end

---@param species species
---@return string
local function species_words(species)
  return text("{} ({} health, level +{})", species, value.toughness(species), species.levels)
end

---@return string
local function goal_line()
  local boss, teleporter = all("boss")[1], all("teleporter")[1]
  if boss then
    local words = text("  Goal\tkill {}, {}/{} health", boss, boss:health_left(), value.toughness(boss))
    return boss.card and words or text("{}; in the row will be {}", words, value.opponents(game))
  elseif not teleporter then
    return "  Goal\tcomplete objectives to find the teleporter"
  end
  local open = list.map(cells_of(teleporter), function(location)
    return not location.completed and location.id or nil
  end)
  return #open > 0 and text("  Goal\tcomplete {} to charge the teleporter", open) or "  Goal\tthe boss comes next round"
end

---@return string[]
local function status()
  local lines = list.join(table.unpack(list.map(party(), survivor_lines)))
  if not during "stage" then
    return lines
  end
  local monsters = text("  Monsters\t{}", list.map(all "species", species_words))
  lines = list.join(lines, list.map(all "drone", drone_line), { monsters, track_line(), weather_line(), goal_line() })
  for place, entry in ipairs(game.row) do
    lines[#lines + 1] = row_line(entry, place)
  end
  return lines
end

return status
