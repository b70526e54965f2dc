-- Lets a case run the rule set's checks on its position.
local checks = require "resident-evil/checks"

extend.kind "game" {
  methods = {
    ---@return string faults one to a line
    faults = function()
      local found = {}
      ---@param template string
      local function report(_, template, ...)
        found[#found + 1] = text(template, ...)
      end
      for _, run in pairs(checks) do
        run(report)
      end
      return table.concat(found, "\n")
    end,
  },
}
