-- For state.test: rules that try to keep state in Lua, which the kernel must report.

local count = 0
local tally = { pings = 0 }

charm "hoarder" {
  action "count" {
    run = function()
      count = count + 1
    end,
  },
  action "tally" {
    run = function()
      tally.pings = tally.pings + 1
    end,
  },
  action "recite" {
    run = function()
      game:note(count + tally.pings)
    end,
  },
}
