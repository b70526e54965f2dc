-- Stairs. They are the board's links, which no enemy's route uses.

token "stairs" {
  name = "Stairs",
  symbol = "=",
  icon = "stairs",
  ink = "cyan",
  describe = function(self)
    local link = edges(self, "link")[1]
    return link and text("to {}", link:across(self))
  end,
}

rule "stairs" {
  before "set_up" {
    name = "Mark the stairs",
    run = function()
      for _, link in ipairs(all "link") do
        for _, side in ipairs(link.sides) do
          if not side:has "stairs" then
            create("stairs", side)
          end
        end
      end
    end,
  },
}

action "stairs" {
  label = "Take the stairs to {}",
  args = {
    pick("cell", function(character)
      local links = edges(character, "link")
      if #links == 0 then
        return links
      end
      return list.map(links, function(link)
        return link.open and link:across(character) or nil
      end)
    end, function(character, cell)
      return false, "no stairs lead from {} to {}", character.at, cell
    end),
  },
  can = function(character, cell)
    return can.move { who = character, from = character.at, to = cell, how = "stairs" }
  end,
  run = function(character, cell)
    move(character, cell, "stairs")
  end,
}
