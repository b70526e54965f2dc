-- This title's items, and its rules for them.

weapon "shotgun" {
  name = "Shotgun",
  text = "Range 2, two red dice. A hit deals 1; a strong hit deals 1 and pushes.",
  range = 2,
  dice = { "red", "red" },
  results = { hit = { damage = 1 }, strong = { damage = 1, push = true } },
  max_ammo = 5,
  stand_in = true,
}

rule "discarding" {
  modify "may_discard" { name = "In any phase", set = true },
}

---@param character character
---@return recovery[]
local function herbs_of(character)
  return list.filter(character:contents "recovery", function(item)
    return item.herb
  end)
end

---Those whom a character could use a herb on.
---@param character character
---@param herb recovery
---@return entity[]
local function patients(character, herb)
  return list.filter(herb:targets(character), function(target)
    return can.use_item { who = character, item = herb, target = target }
  end)
end

rule "herbs" {
  modify "takes_slots" {
    name = "Carried with a Green Herb",
    of = "recovery",
    when = function(_, item)
      local green = item.herb and item.at:has "green-herb"
      return green and green ~= item
    end,
    set = 0,
  },

  after "discard" {
    name = "Losing the Green Herb",
    item = "green-herb",
    from = "character",
    run = function(_, e)
      e.from:make_room()
    end,
  },

  after "use_item" {
    name = "Several herbs at once",
    item = "recovery",
    when = function(_, e)
      return e.item.herb
    end,
    run = function(_, e)
      local function useful()
        return list.filter(herbs_of(e.who), function(herb)
          return #patients(e.who, herb) > 0
        end)
      end
      local herb = choose(e.who, "Use another herb in the same action?", useful, { verb = "add", none = "No more" })
      if herb then
        local target = choose(e.who, "On whom?", patients(e.who, herb), { verb = "on" })
        emit.use_item { who = e.who, item = herb, target = target }
      end
    end,
  },
}
