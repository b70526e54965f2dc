-- The mansion map. Of the locks, the book prints only those of the two West B scenarios.

---@param id string
---@param name string
---@param district string
---@param fields table
local function room(id, name, district, fields)
  fields.name, fields.scenario, fields.district = name, "re1/" .. id, district
  location(id)(fields)
end

room("west-2b", "2nd Floor West B", "upstairs", { needs = { "dog-whistle" } })
room("west-2a", "2nd Floor West A", "upstairs", { known = true, reveals = { "west-2b" } })
room("east-2a", "2nd Floor East A", "upstairs", { known = true })

room("west-1b", "1st Floor West B", "downstairs", { needs = { "music-notes" } })
room("west-1a", "1st Floor West A", "downstairs", { known = true, reveals = { "west-1b" }, stand_in = { "reveals" } })
room("east-1a", "1st Floor East A", "downstairs", { known = true })

room("crypts-a", "Crypts A", "below", {
  known = true,
  needs = { "eyeless-mask", "noseless-mask", "mouthless-mask", "blank-mask" },
  stand_in = { "needs" },
})
room("crypts-b", "Crypts B", "below", {
  known = true,
  needs = { "wolf-seal", "eagle-seal", "stone-seal", "metal-seal" },
  reveals = { "helipad" },
  stand_in = { "needs", "reveals" },
})
room("helipad", "Helipad", "below", {
  needs = { "master-key", "fuse-unit", "signal-rockets" },
  final = true,
  stand_in = { "needs" },
})
