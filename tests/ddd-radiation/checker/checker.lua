local reactor = require "ddd-radiation/reactor"

extend.kind "game" {
  methods = {
    ---@return string? fault the last that the check reports
    fault = function()
      local found
      reactor.check_leak(function(_, template, ...)
        found = text(template, ...)
      end)
      return found
    end,
  },
}
