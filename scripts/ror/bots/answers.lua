-- The hints that the rules' questions pass on. Most take what the question is about, and return its hint.
-- Each reads a value, so that an add-on can change it. The rules require this file, so it requires none of them.
local answers = {}

---An item is flipped whenever it can be, unless its hook has a hint of its own.
answers.FLIP = 1

---An item with no flip icon is always used.
answers.USE = 1

---Where a move goes on to.
---@param who any.ally
---@param left integer the steps after this one
---@return fun(to: location): number
function answers.step(who, left)
  return function(to)
    return value.step_worth(to, { who = who, left = left, icons = who.icons })
  end
end

---Which icon becomes an Interact.
---@param survivor survivor
---@return fun(icon: string): number
function answers.spare_icon(survivor)
  return function(icon)
    return value.spare_worth(survivor, icon)
  end
end

---Which foe takes some damage.
---@param amount integer
---@return fun(foe: foe): number
function answers.hit(amount)
  return function(foe)
    return value.hit_worth(foe, amount)
  end
end

---Which arrow a monster follows.
---@param monster foe
---@return fun(to: location): number
function answers.arrow(monster)
  return function(to)
    return value.arrow_worth(to, monster)
  end
end

---Where a monster spawns or lands: among the fewest survivors.
---@param location location
---@return number
function answers.lair(location)
  return -#location:contents "survivor"
end

---From which location a marker is taken.
---@param survivor survivor
---@return fun(from: location): number
function answers.far_from(survivor)
  return function(from)
    return distance(survivor, from)
  end
end

---Which of several drones acts next: first those that can move into place.
---@param drone drone
---@return number
function answers.next_drone(drone)
  return list.count(drone.unused, "move")
end

---Which item is taken, or which discovery is turned up.
---@param survivor survivor
---@return fun(thing: entity): number
function answers.take(survivor)
  return function(thing)
    return value.worth(thing, survivor)
  end
end

---Which item is given up.
---@param survivor survivor
---@return fun(item: item): number
function answers.discard(survivor)
  return function(item)
    return -value.worth(item, survivor)
  end
end

---Which upgraded card is taken.
---@param survivor survivor
---@return fun(id: string): number
function answers.upgrade(survivor)
  return function(id)
    return value.upgrade_worth(survivor, id)
  end
end

---On whose cards a drone's tokens go.
---@param drone drone
---@return fun(entry: entity): number
function answers.token(drone)
  return function(entry)
    return value.token_worth(entry, drone)
  end
end

---Which ally drone comes along.
---@param id string
---@return number
function answers.ally(id)
  return value.ally_worth(game, id)
end

---Who goes next among equals.
---@param survivor survivor
---@return number
function answers.next(survivor)
  return value.urgency(survivor)
end

---Whether a card's free effect is used now.
---@param card skill
---@return number
function answers.effect(card)
  return value.effect_worth(card)
end

---Whether a drone prevents some damage.
---@param e event.damage
---@return number
function answers.shield(e)
  return value.shield_worth(e.target, e.amount)
end

return answers
