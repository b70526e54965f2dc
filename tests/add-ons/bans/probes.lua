-- Effects that change a number, and that count what sets a hook off.
local probes = {}

kind "probe" { is = "effect", fields = { by = 0, before = 0, after = 0 } }

---Declares `less-EVENT`, which takes its `by` from a number of each such event.
---@param name string
---@param field string
function probes.lessen(name, field)
  probe("less-" .. name) {
    before(name) {
      run = function(self, e)
        e[field] = e[field] - self.by
      end,
    },
  }
end

---Declares `count-EVENT`, which counts how often its `before` and its `after` hook run.
---@param name string
function probes.count(name)
  probe("count-" .. name) {
    before(name) {
      run = function(self)
        self.before = self.before + 1
      end,
    },
    after(name) {
      run = function(self)
        self.after = self.after + 1
      end,
    },
  }
end

return probes
