-- This title's side of the rules for bosses. None is confined to its tile, unless a brief modifies `confined`.
local moves = {}

---A movement line. The boss spends all of it, and so may push its target more than once.
---@param squares integer
---@param goal? fun(boss: boss): entity? left out, the character who drew the card
---@return fun(boss: boss, character: character)
function moves.stride(squares, goal)
  return function(boss, character)
    local prey = not goal and character or goal and goal(boss)
    if prey then
      emit.boss_move { boss = boss, prey = prey, squares = squares, relentless = true }
    end
  end
end

option "sweep-needs-sight" { doc = "A boss's Sweep passes by those who are in its range but out of its sight." }

rule "sweep" {
  before "boss_attack" {
    when = function(_, e)
      return e.attack.all and not game.sweep_needs_sight
    end,
    run = function(_, e)
      e.targets = list.filter(e.boss:foes(), function(character)
        return distance(e.boss, character, { limit = e.attack.range })
      end)
    end,
  },
}

return moves
