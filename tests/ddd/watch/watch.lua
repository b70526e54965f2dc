local plans = require "ddd/floor-plan"
local status = require "ddd/status"

require "bans/bans" "move hit heal reload boost crack douse"

effect "doorman" {
  after "enter" {
    run = function(_, e)
      say("Entered: {} in {} by {}.", e.who.def, e.room.id, e.how)
    end,
  },
}

effect "scorer" {
  before "hit" {
    run = function(_, e)
      say("Hit: {} in {}.", e.how, e.target.cell.id)
    end,
  },
}

effect "one-at-a-time" {
  forbid "crack" {
    when = function(_, e)
      return #e.colours > 1
    end,
  },
}

effect "sure-bite" {
  before "defend" {
    run = function(_, e)
      e.faces, e.certain = list.without(e.faces, "bite"), { "bite" }
    end,
  },
}

-- `vanish-EVENT` takes the event's figure off the board just before it resolves.
for name, field in pairs { hit = "target", kill = "target", heal = "target", eliminate = "target", move = "who" } do
  effect("vanish-" .. name) {
    before(name) {
      run = function(_, e)
        place(e[field])
      end,
    },
  }
end

effect "fatal-roll" {
  after "roll" {
    purpose = "attack",
    run = function()
      emit.damage { target = find "leo", amount = 8 }
    end,
  },
}

action "whistle" { cost = 0, shared = true, run = function() end }

---@param row any
---@return string
local function words(row)
  if type(row) ~= "table" then
    return text("{}", row)
  end
  local parts = list.map(row, function(cell)
    return cell and words(cell) or nil
  end)
  for _, key in ipairs { "value", "max", "note" } do
    if row[key] then
      parts[#parts + 1] = text("{} {}", key, row[key])
    end
  end
  return table.concat(parts, " ")
end

extend.kind "game" {
  methods = {
    ---The rows of a card, parted by semicolons.
    ---@param thing entity
    ---@return string
    card = function(_, thing)
      local rows, shown = thing:facts() or {}, {}
      for at = 1, 20 do
        shown[#shown + 1] = rows[at] and words(rows[at]) or nil
      end
      return table.concat(shown, "; ")
    end,
    ---@return string[] lines with a bar for each tab
    status_lines = function()
      return list.map(status(), function(line)
        return (line:gsub("\t", "|"))
      end)
    end,
    ---@param column integer
    ---@param row integer
    ---@return integer?
    square_number = function(_, column, row)
      return plans.number(column, row)
    end,
    ---Lays a listed house afresh.
    ---@param rows string[]
    ---@param pinned? table
    relay = function(_, rows, pinned)
      emit.build_house { listed = plans.read(rows), pinned = pinned }
    end,
  },
}
