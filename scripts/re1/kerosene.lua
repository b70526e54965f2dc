-- Kerosene, and the items that burn it.
local kerosene = {}

extend.kind "character" {
  fields = {
    kerosene = { "integer", default = 0, doc = "The kerosene tokens held." },
    kerosene_limit = { "integer", default = 0, doc = "The most kerosene tokens that can be held." },
  },
  methods = {
    ---Gains kerosene tokens, as far as the limit allows. Left out, the number is as many as it takes to reach it.
    ---@param self character
    ---@param tokens? integer
    ---@return integer gained
    gain_kerosene = function(self, tokens)
      local room = math.max(0, value.kerosene_limit(self) - self.kerosene)
      local gained = math.max(-self.kerosene, math.min(room, tokens or room))
      self.kerosene = self.kerosene + gained
      if gained > 0 then
        say("{} gains {} kerosene.", self, gained)
      end
      return gained
    end,
  },
}

value "kerosene_limit" { doc = "The most kerosene tokens that a character can hold.", min = 0 }

---@param item item
---@return boolean, string reason, entity holder
local function has_kerosene(item)
  return item.at.kerosene > 0, "{} has no kerosene", item.at
end

-- It is neither ammunition nor a recovery item, so it has an action of its own, and is kept.
item "lighter" {
  name = "Lighter",
  icon = "fire",
  text = "An action and a kerosene token remove every corpse in the holder's square, or in an adjacent one.",
  stand_in = { "text" },
  action "burn" {
    label = "Burn the corpses at {}",
    when = has_kerosene,
    args = {
      pick("cell", function(self)
        return list.filter(reach(self, 2), function(cell)
          return cell:has "remains"
        end)
      end, function(_, cell)
        return false, "no corpse at {} is within reach", cell
      end),
    },
    can = function(self, cell)
      return value.within_reach(self.at, cell), "{} is not within reach", cell
    end,
    run = function(self, cell)
      -- It may have been dropped while an enemy was being evaded.
      local character = active() --[[@as character]]
      if self.at == character then
        character.kerosene = character.kerosene - 1
        say("{} burns the corpses at {}.", character, cell)
        destroy(cell:contents "remains")
      end
    end,
  },
}

local ROUNDS_A_TOKEN = 3

kind "burner" {
  doc = "A weapon that is Kerosene Fuelled.",
  is = "weapon",
  action "refuel" {
    label = function(self, tokens)
      return text("Pour {} kerosene into the {}", tokens, self)
    end,
    when = has_kerosene,
    args = {
      pick("integer", function(self)
        local amounts = {}
        for tokens = 1, self.at.kerosene do
          amounts[tokens] = tokens
        end
        return amounts
      end),
    },
    can = function(self)
      return self.ammo < self.max_ammo, "the {} is full", self
    end,
    run = function(self, tokens)
      local character = active() --[[@as character]]
      if self.at == character then
        character.kerosene = character.kerosene - tokens
        say("{} pours {} kerosene into the {}.", character, tokens, self)
        self:reload(ROUNDS_A_TOKEN * tokens)
      end
    end,
  },
}

---@param character character
---@return string
function kerosene.in_words(character)
  return text("kerosene {}", character.kerosene)
end

return kerosene
