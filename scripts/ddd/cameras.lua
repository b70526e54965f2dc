-- Security cameras, and the camera check.
local ask = require "questions"
local dice = require "dice"
local rooms = require "rooms"

local ARROWS = { north = "^", east = ">", south = "v", west = "<" }

extend.kind "feature" { fields = { facing = { "string", default = "north", doc = "Which way a camera looks." } } }

---@param camera feature
---@return cell[]
local function watched(camera)
  return list.join({ camera.cell }, ray(camera, camera.facing))
end

feature "camera" {
  name = "Camera",
  text = "Watches its own room and those straight ahead. Survivors there make a camera check in each upkeep.",
  symbol = "C^",
  icon = "camera",
  ink = "cyan",
  describe = function(self)
    return "facing " .. self.facing
  end,
}

---The ways that cover the most rooms.
---@param camera feature
---@return string[]
local function best_facings(camera)
  local sides, covered = list.best(rooms.SIDES, function(side)
    return #ray(camera, side)
  end)
  return covered > 0 and sides or { sides[1] }
end

---@param camera feature
---@param side string
local function aim(camera, side)
  camera.facing, camera.symbol = side, "C" .. ARROWS[side]
end

event "aim_cameras" {
  doc = "Each camera is turned, for good, the way that covers the most rooms while the doors are still locked.",
  fields = {},
  resolve = function()
    -- All are aimed before any tie is put to the players, who will want to see the others.
    for _, camera in ipairs(all "camera") do
      aim(camera, best_facings(camera)[1])
    end
    for _, camera in ipairs(all "camera") do
      local prompt = text("Which way does the camera in the {} face?", camera.cell)
      local about = { question = "camera-facing", camera = camera }
      aim(camera, ask.one("team", about, prompt, best_facings(camera), { verb = "face" }))
    end
  end,
}

value "camera_dice" { doc = "The dice that a survivor adds to a camera check.", base = 1, min = 0 }

event "camera_check" {
  fields = { room = "cell", camera = "feature" },
  can = function(e)
    return e.camera.in_play and e.room.in_play and e.room:has "survivor" ~= nil
  end,
  resolve = function(e)
    local survivors = e.room:contents "survivor"
    say("A camera sweeps the {}.", e.room)
    local faces = dice.survivors(list.sum(survivors, value.camera_dice), "camera-check")
    if list.has(faces, "failure") then
      emit.terror { room = e.room, prey = survivors }
    end
  end,
}

---@param room cell
---@return feature[]
local function cameras_on(room)
  return list.filter(all "camera", function(camera)
    return list.has(watched(camera), room)
  end)
end

phase "camera-checks" {
  run = function()
    local left = list.filter(rooms.of(all "survivor"), function(room)
      return #cameras_on(room) > 0
    end)
    local prompt = "Which room makes its camera check next?"
    while #left > 0 do
      local room = ask.finely("team", { question = "camera-order" }, prompt, left, { verb = "in" })
      for _, camera in ipairs(cameras_on(room)) do
        emit.camera_check { room = room, camera = camera }
      end
      left = list.filter(left, function(other)
        return other ~= room and other.in_play
      end)
    end
  end,
}

return { watched = watched, cameras_on = cameras_on }
