-- For lua.test.

local function sink(self)
  destroy(self.at)
end

charm "quicksand" { before "move" { who = "holder", run = sink }, before "draw" { to = "holder", run = sink } }

charm "lantern" { modify "power" { when = touches, add = 1 } }
