-- Lets a case run the rule set's checks on its position.
local checks = require "ror/checks"

extend.kind "game" {
  methods = {
    ---@return string faults one to a line
    faults = function()
      local found = {}
      ---@param template string
      local function report(_, template, ...)
        found[#found + 1] = text(template, ...)
      end
      checks.locations(report)
      checks.stage(report)
      return table.concat(found, "\n")
    end,
  },
}
