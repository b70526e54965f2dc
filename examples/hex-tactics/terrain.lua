-- Terrain, and who may go where. Every search with a `mover` reads these values, so no other rule repeats them.

local TRAP_DAMAGE = 3

extend.kind "cell" {
  fields = { terrain = { one_of("floor", "obstacle", "trap", "difficult"), default = "floor" } },
  defaults = { capacity = 1 },
}

value "footing" {
  doc = "What it costs a figure to set foot on a hex.",
  base = function(figure, hex)
    return hex.terrain == "difficult" and not figure.flying and 2 or 1
  end,
}

extend.value "step_cost" {
  base = function(figure, hex)
    -- A jumper pays for its footing only where it lands, which no single step can know.
    return figure.jumping and 1 or value.footing(figure, hex)
  end,
}

extend.value "can_stand" {
  base = function(figure, hex)
    return hex.terrain ~= "obstacle" or figure.flying
  end,
}

extend.value "can_pass" {
  base = function(figure, other)
    local side = figure:is "monster" and "monster" or "adventurer"
    return figure.flying or figure.jumping or other:is(side)
  end,
}

rule "traps" {
  after "move" {
    name = "Trap",
    when = function(_, e)
      return e.to.terrain == "trap" and not e.who.flying
    end,
    run = function(_, e)
      say("{} springs the trap on {}.", e.who, e.to)
      e.to.terrain, e.to.symbol = "floor", ""
      emit.damage { target = e.who, amount = TRAP_DAMAGE }
      e.stop = e.who.gone
    end,
  },
}

local terrain = {}

---The hexes that would hurt a figure.
---@param figure figure
---@return cell[]
function terrain.traps_for(figure)
  if figure.flying then
    return {}
  end
  return list.filter(all "cell", function(hex)
    return hex.terrain == "trap"
  end)
end

---How a figure finds its way: over as few traps as it can, and only then by the cheapest route.
---@param figure figure
---@return table
function terrain.way(figure)
  return { mover = figure, shun = figure.jumping and {} or terrain.traps_for(figure) }
end

---@class Stop
---@field hex cell
---@field cost integer The movement that it takes to get there.
---@field traps integer The traps that are sprung on the way.

---Every hex where a figure could end a move, however long, its own included.
---@param figure figure
---@return Stop[]
function terrain.stops(figure)
  local costs, traps = costs_from(figure, terrain.way(figure))
  local stops = { { hex = figure.cell, cost = 0, traps = 0 } }
  for hex, cost in pairs(costs) do
    if hex ~= figure.cell and may_stop(figure, hex) then
      local stop = { hex = hex, cost = cost, traps = traps and traps[hex] or 0 }
      if figure.jumping and not figure.flying then
        stop.cost = cost - 1 + value.footing(figure, hex)
        stop.traps = hex.terrain == "trap" and 1 or 0
      end
      table.insert(stops, stop)
    end
  end
  return stops
end

---Takes a figure to a hex. A jumper touches nothing on the way.
---@param figure figure
---@param hex cell
function terrain.go(figure, hex)
  if hex == figure.cell then
    return
  end
  if figure.jumping then
    move(figure, hex, "jump")
  else
    walk(figure, path(figure, hex, terrain.way(figure)) or {})
  end
end

return terrain
