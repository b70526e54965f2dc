-- The kinds and events that every game has. Packs add to them with `extend`.
local kernel = ...
local native = kernel.native

local COMPASS = one_of("north", "east", "south", "west", "north-east", "south-east", "south-west", "north-west")

kind "entity" {
  doc = "Anything in a game. Every other kind is a sort of it.",
  fields = {
    name = { "string?", doc = "What players call it." },
    text = { "string?", doc = "Its rules, for players to read." },
    symbol = { "string?", doc = "One or two characters that stand for it on the map." },
    icon = { "string?", doc = "The word of its icon, or of a picture in a pack, at the table." },
    ink = { one_of("red", "green", "yellow", "orange", "blue", "magenta", "cyan", "grey") .. "?", doc = "Its colour." },
    disc = { "boolean", default = false, doc = "Pictures show it as a figure, even if it has no size." },
    size = { "integer", default = 0, doc = "How much of a cell's capacity it takes." },
    footprint = { "string|table?", doc = "The cells that it covers, such as `XX/XX`. Only a definition sets it." },
    facing = { COMPASS .. "?", doc = "The side that it faces. Its footprint, arcs and templates turn with it." },
    concealed = { "boolean", default = false, doc = "It lies face down: all know where it is, but not what." },
    seen_by = { "any", doc = "The seats or sides that know this pile's cards, or this piece and its secret fields." },
    plays_for = { "string?", doc = "Its side. Having one makes it a seat, though it is not of the party." },
    stand_in = { "boolean|string[]", default = false, doc = "It is invented, or the listed fields are guesses." },
    lasts = { "string?", doc = "How long `apply` keeps it in play: this, next or own next, and a phase." },
    deck = { "id:pile?", doc = "The pile that its `copies` join when a scenario is laid out." },
    copies = { "integer?", doc = "Left out, this is 1 in an add-on pack and 0 in the rule set's own." },
    tier = { "integer?", doc = "In a face-down pile, players know which places hold cards of its tier." },
    counters = { "table", default = {}, doc = "The tokens that lie on it, by name: `{ charge = 3 }`." },
    init = { "function?", doc = "Runs once, when the entity is made." },
    on_destroy = { "function?", doc = "Runs just before it is destroyed itself, to save what it holds." },
    facts = { "function?", doc = "Returns the rows of its card, as a panel's `rows` does." },
    tint = { "function?", doc = "Returns an ink in place of `ink`, where its colour follows its state." },
    describe = { "function?", doc = "Returns a few words on its state, for the legend of the map." },
  },
  methods = {
    is = native.is,
    has = native.has,
    contents = native.contents,
    all = native.within,

    ---How many counters of a name lie on it.
    ---@param self entity
    ---@param name string
    ---@return integer
    count_counters = function(self, name)
      return self.counters[name] or 0
    end,

    ---Puts counters on it or, with a negative amount, takes off as many as it can. Returns how many it then has.
    ---@param self entity
    ---@param name string
    ---@param amount? integer 1 if left out
    ---@return integer
    add_counters = function(self, name, amount)
      emit.add_counters { target = self, counter = name, amount = amount }
      return self:count_counters(name)
    end,
  },
}

kind "game" {
  doc = "The one entity that holds all that is in play. A rule set's tracks and options are its fields.",
  unique = true,
  fields = { scenario = "scenario?", campaign = "campaign?" },
}

kind "scenario" { doc = "A scenario's TOML file. Its fields are the keys that the file may have.", unique = true }
kind "campaign" { doc = "A TOML file that lists scenarios.", unique = true, fields = { scenarios = "string[]" } }

kind "tile" {
  doc = "A group of cells.",
  fields = {
    hidden = { "boolean", default = false, doc = "It is not drawn, and no sight, step or search enters it." },
    isolated = { "boolean", default = false, doc = "No door or link is meant to lead to it." },
    rooms = { "table?", doc = "For `lay_tile`: one or two rooms, each with its exits by side." },
    floor_plan = { "table?", doc = "A stock tile's `map`, `walls`, `doors`, `links`, `exits`, `cells`, `pieces`." },
  },
}

kind "cell" {
  doc = "A square, a hex or an area.",
  fields = {
    capacity = { "integer?", doc = "The total size that fits in it." },
    move_cost = { "integer", default = 1, doc = "What entering it costs." },
    exits = { "table", default = {}, doc = "Of a room that `lay_tile` made: its exits by side, as turned." },
  },
}

kind "corner" { doc = "A point where squares meet. What it holds is in all of them.", fields = { sides = "cell[]?" } }

kind "edge" {
  doc = "Joins two cells. What it holds is in both.",
  fields = {
    sides = "cell[]?",
    open = { "boolean", default = false, doc = "Closed, it stops steps and sight." },
    opaque = { "boolean", default = false, doc = "It stops sight even when it is open." },
  },
  methods = {
    ---The side that is not this one.
    ---@param self edge
    ---@param side entity
    ---@return any
    across = function(self, side)
      return self.sides[1] == side.cell and self.sides[2] or self.sides[1]
    end,
  },
}
kind "door" { is = "edge", doc = "An edge that starts closed. Closed, it is a wall." }
kind "border" { is = "edge", doc = "An open edge between two areas or tiles.", defaults = { open = true } }
kind "link" { is = "edge", doc = "Joins any two squares, for those who ask for links.", defaults = { open = true } }
kind "effect" { doc = "Hooks and modifiers with no card of their own, put into play by `apply`." }

kind "pile" {
  doc = "Cards in order, top first. They are not in play unless the pile is `live`.",
  unique = true,
  automatic = true,
  fields = {
    face_down = false,
    live = false,
    discards = { "id:pile?", doc = "The pile that is shuffled to refill it when it is empty." },
  },
  methods = {
    shuffle = native.shuffle,
    peek = native.peek,

    ---Takes the top card to a holder, or sets it aside. Returns nothing if the pile stays empty.
    ---@param self pile
    ---@param to? entity
    ---@return any
    draw = function(self, to)
      if #self == 0 then
        emit.exhausted { pile = self }
      end
      return #self > 0 and emit.draw({ pile = self, to = to }).card or nil
    end,

    ---Shuffles all the cards of another pile into this one.
    ---@param self pile
    ---@param other pile
    shuffle_in = function(self, other)
      for _, card in ipairs(other:contents()) do
        place(card, self)
      end
      self:shuffle()
    end,

    ---Moves some cards from the top to the bottom.
    ---@param self pile
    ---@param count integer
    cut = function(self, count)
      for _, card in ipairs(table.move(self:contents(), 1, count, 1, {})) do
        place(card, self, "bottom")
      end
    end,
  },
}

-- The first definition also stands for any that a reload removes.
for _, name in ipairs { "entity", "game", "tile", "cell", "corner", "door", "border", "link" } do
  kernel.declarator(name, "define")(name) {}
end

local may_pass, may_stop = native.may_pass, native.may_stop
local MOVED = { push = "{} is pushed to {}.", pull = "{} is pulled to {}." }

event "move" {
  doc = "One step of a figure. An `after` hook sets `stop` to end a longer walk here.",
  fields = {
    who = "entity",
    from = "cell?",
    to = "cell",
    how = { "string", default = "walk" },
    stop = false,
    in_passing = { "boolean", default = false, doc = "It may not stop here, and is on its way to where it may." },
  },
  can = function(e)
    local who = e.who
    if not who.in_play then
      return false, "{} is not in play", who
    end
    return (e.in_passing and may_pass or may_stop)(who, e.to)
  end,
  resolve = function(e)
    -- A `before` hook may have been the mover's end.
    if not e.who.in_play then
      e.cancelled = true
      return
    end
    place(e.who, e.to)
    say(MOVED[e.how] or "{} moves to {}.", e.who, e.to)
  end,
}

event "rotate" {
  doc = "A figure turns to face another side. A large one may shift to `to` as it does.",
  fields = { who = "entity", towards = COMPASS, to = "cell?" },
  can = function(e)
    if not e.who.cell then
      return false, "{} is not on the board", e.who
    end
    if e.who.footprint or e.to then
      return native.may_stop(e.who, e.to or e.who.cell, e.towards)
    end
    return true
  end,
  resolve = function(e)
    if not e.who.in_play then
      e.cancelled = true
      return
    end
    e.who.facing = e.towards
    if e.to and e.to ~= e.who.at then
      place(e.who, e.to)
    end
    say("{} turns to face {}.", e.who, e.towards)
  end,
}

event "roll" {
  doc = "Dice are thrown. A `before` hook changes `dice`, and an `after` hook changes `faces`.",
  fields = { dice = "id:die[]", faces = { "table", default = {} }, who = "entity?", purpose = "string?" },
  resolve = function(e)
    e.faces = native.throw(e.dice, e.who, e.purpose)
    local lead = e.who and "{1} rolls" or "The roll"
    say(lead .. (e.purpose and " for {2}: {3}." or ": {3}."), e.who, e.purpose, e.faces)
  end,
}

event "draw" {
  doc = "The top card leaves a pile.",
  fields = { pile = "pile", to = "entity?", card = "entity?" },
  resolve = function(e)
    if e.to and e.to.gone then
      e.cancelled = true
      return
    end
    e.card = native.top(e.pile, e.to)
    if e.card then
      place(e.card, e.to)
    end
  end,
}

event "exhausted" {
  doc = "A card is wanted from an empty pile.",
  fields = { pile = "pile" },
  resolve = function(e)
    local discards = e.pile.discards and find(e.pile.discards)
    if discards and #discards > 0 then
      e.pile:shuffle_in(discards)
      say("The {} is made anew from its discards.", e.pile)
    end
  end,
}

event "add_counters" {
  doc = "Counters are put on something or, with a negative amount, taken off.",
  fields = { target = "entity", counter = "string", amount = 1 },
  resolve = function(e)
    local had = e.target:count_counters(e.counter)
    local has = math.max(0, had + e.amount)
    e.amount = has - had
    if has == had then
      e.cancelled = true
      return
    end
    e.target.counters = kernel.with_entry(e.target.counters, e.counter, has)
    say("{} has {} {}.", e.target, has, e.counter)
  end,
}

event "expire" {
  doc = "An effect's time is up.",
  fields = { entity = "entity" },
  resolve = function(e)
    destroy(e.entity)
  end,
}

value "step_cost" {
  doc = "What a figure pays to enter a cell, which is the context.",
  base = function(_, cell)
    return cell.move_cost
  end,
  min = 0,
}
value "can_stand" { doc = "Whether a figure may be on a cell, which is the context.", base = true }
value "can_pass" {
  doc = "Whether a figure may go through the context: a figure that leaves it no room, or a cell it cannot stand on.",
  base = false,
}

value "score" { doc = "How well the game stands for whoever decides. The greedy bot looks ahead by it.", base = 0.0 }
