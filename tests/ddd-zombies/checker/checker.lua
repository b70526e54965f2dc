local tokens = require "ddd-zombies/tokens"

extend.kind "game" {
  methods = {
    ---@return string? fault the last that the check reports
    fault = function()
      local found
      tokens.check_counts(function(_, template, ...)
        found = text(template, ...)
      end)
      return found
    end,
  },
}
