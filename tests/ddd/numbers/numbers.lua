extend.kind "game" {
  methods = {
    ---@param id string
    ---@param fields string their names, parted by spaces
    ---@return string values with `-` for one that is not set
    printed = function(_, id, fields)
      return (
        fields:gsub("%S+", function(field)
          local printed = definition(id)[field]
          return printed == nil and "-" or tostring(printed)
        end)
      )
    end,

    ---@param id string a creature or a nemesis
    ---@return string
    locations = function(_, id)
      return table.concat(
        list.map(definition(id).zones, function(zone)
          return zone.size and text("{} {}", zone.colour, zone.size) or zone.colour
        end),
        ", "
      )
    end,
  },
}
