---@meta
-- What Rust gives to scripts, and the shapes of declarations. This file is never run: editors and `doc` read it.

---@class kernel.declaration

---@alias kernel.condition fun(...: any): any, ...
---@alias kernel.amount number|string|boolean|table|fun(...: any): any
---@alias kernel.compass "north"|"east"|"south"|"west"|"north-east"|"south-east"|"south-west"|"north-west"

---@alias kernel.seats entity|string|(entity|string)[]
---@alias kernel.shape string|integer[][]

---@class kernel.form
---@field doc? string What it is for.
---@field stand_in? boolean It is invented.

---@class form.kind: kernel.form
---@field is? string The parent kind, `entity` by default.
---@field fields? table<string, any> Each a type, a default, or `{ TYPE }` with `default`, `doc`, `secret` or `form`.
---@field defaults? table<string, any> Other defaults for inherited fields and methods.
---@field methods? table<string, function> Fields that hold functions.
---@field unique? boolean Each definition has at most one entity, which goes by its id.
---@field anonymous? boolean Copies have no number, and identical ones are offered once.
---@field automatic? boolean One entity of each definition is in play from the start.
---@field [integer] kernel.declaration Hooks and actions that every copy has.

---@class form.event: kernel.form
---@field fields? table<string, any> As for a kind.
---@field can? kernel.condition `(e)`: whether it can happen, and the reason if not.
---@field resolve? fun(e: any) What it does.
---@field death_of? string It is the death of what this field holds: it happens once, and the victim hears it.

---@class form.value: kernel.form
---@field base? kernel.amount A constant or `function(subject, context)`. By default, the subject's field.
---@field min? integer The least result.
---@field max? integer The greatest result.

---@class form.die: kernel.form
---@field faces? (string|integer|table)[] For each face a word, a whole number, or a table of its symbols.

---@class form.action: kernel.form
---@field run? fun(source: any, ...: any) What it does. Required.
---@field args? table[] A `pick` for each argument.
---@field when? kernel.condition `(source)`: whether it is open at all.
---@field can? kernel.condition `(source, ...)`: whether these arguments will do.
---@field cost? integer|fun(source: any, ...: any): integer Paid from the phase's `points`. 1, or 0 with `anytime`.
---@field label? string|fun(source: any, ...: any): string A template that the arguments fill.
---@field limit? string As in `"once per turn"`, counted for each source.
---@field option? string It exists only while this option is on.
---@field phase? string It is offered only while this is the innermost phase.
---@field anytime? boolean It is offered to every party member beside the options of any decision.
---@field shared? boolean Where several may act, it is offered once, with no name in front.
---@field fallback? boolean It is listed last, and is offered despite its `when` if nothing else is.
---@field secret? boolean Only its actor is told that it was taken, and with what.
---@field concedes? boolean It gives the game up.
---@field hint? number|false|fun(source: any, ...: any): (number|false)? How much a bot should want it.

---@class form.phase: kernel.form
---@field each? fun(outer: any): entity[] Lists actors. The phase runs once for each.
---@field when? kernel.condition `(actor)`: whether this run takes place.
---@field run? fun(actor: any) What happens first.
---@field actions? boolean It asks for actions until `done` holds or a rule ends it.
---@field done? kernel.condition `(actor)`: whether the actions are over.
---@field points? string The actor's field that costs are paid from.
---@field team? fun(actor: any): entity[] Lists who may act, in any order.
---@field prompt? fun(actor: any): string The text above the actions.
---@field parts? string[] The phases inside it, in order.
---@field repeats? boolean It starts again when it is over.

---@class form.step: kernel.form
---@field run? fun(...: any) It is given the arguments of `later`.

---@class form.rule: kernel.form
---@field name? string Shown to players.
---@field option? string All inside it counts only while this option is on.
---@field [integer] kernel.declaration Hooks and actions.

---@class form.option: kernel.form
---@field default? any `false` if left out.
---@field type? string Taken from the default if left out.
---@field kept? boolean A profile carries it from one game to the next.

---@class form.measure: kernel.form
---@field value? fun(): number Read at the end of a game, and added to what has been tallied.

---@class form.check: kernel.form
---@field run? fun(report: fun(place: (string|entity)?, template: string, ...: any)) `place` is sought in the TOML.
---@field fatal? boolean What it reports stops the game from starting. Otherwise only `rulekeeper check` runs it.

---@class form.panel: kernel.form
---@field name? string Its title. By default, its id.
---@field each? fun(): entity[] Those who have one each, under their own names.
---@field rows? fun(each: any): any[] Each row lists cells: text, numbers, entities, lists, or tables such as gauges.
---@field for_set_up? boolean It goes on the printed set-up sheet, and not beside the board.
---@field replaces_status? boolean The panels say all that the rule set's `status` does, so it is not shown beside them.

---@class form.hook_stage: kernel.form
---@field before? string It runs just before this stage. `usual` is that of a hook which names none.
---@field after? string It runs just after this stage.
---@field priority? integer It stands for this number.

---@class form.ruleset: kernel.form
---@field seats? string The kind that players play.
---@field party? string[] The default party.
---@field min_party? integer The size of `party` by default.
---@field max_party? integer The size of `party` by default.
---@field owners? string[] Kinds, and the word `rule`, in the order in which their hooks run.
---@field status? fun(): string[] The lines of the status display. A tab parts its columns.
---@field orders_hooks? fun(e: any, event: string): any Who chooses the order of cards' hooks that apply together.
---@field look_ahead? integer How many times the greedy bot tries an option that has no hint.

---@class form.hook
---@field name? string Shown to players. The default is the owner's name.
---@field doc? string What it is for.
---@field priority? integer|string A `hook_stage`, or a number: higher runs first.
---@field cost? any Amounts to pay, as in `{ gold = 2 }`; or `pay(self, e)`, with perhaps `can`, `may` and `hint`.
---@field limit? string As in `"once per turn"`, `"twice per round"` or `"3 per game"`.
---@field may? boolean|string|fun(self: any, e: any): string It is optional. A string is the question to ask.
---@field option? string It counts only while this option is on.
---@field quiet? boolean `why` lists it only when it fires.
---@field reason? string Why a `forbid` refuses.

---@class form.modify
---@field of? string The subject must be `"self"`, `"holder"` or of this sort.
---@field when? kernel.condition `(self, subject, context)`: whether it applies.
---@field set? kernel.amount A constant or `function(self, subject, context)`, as are the next four.
---@field add? kernel.amount Applied after every `set`.
---@field multiply? kernel.amount Applied after every `add`.
---@field min? kernel.amount The least result.
---@field max? kernel.amount The greatest result.
---@field name? string Shown to players.
---@field doc? string What it is for.
---@field priority? integer|string Of several `set`s, the highest stands.
---@field option? string It counts only while this option is on.

---@class kernel.way
---@field mover? entity It moves: its footprint and costs count, and cells with no room for it are closed.
---@field avoid? entity[] Cells, tiles and edges not to use.
---@field doors? boolean It passes closed edges.
---@field links? boolean|"only" It uses links too, or nothing else.
---@field limit? integer The most that a route may cost.
---@field cost? integer|fun(cell: any, from: any): integer|false What each step costs instead. `false` bars it.
---@field shun? entity[]|entity[][] A route enters the fewest of these, at any cost. Up to three lists rank in order.

---@class kernel.displacing
---@field away_from? entity|entity[] Each step takes it farther from the nearest of these.
---@field towards? entity|entity[] Each step takes it nearer.
---@field along? kernel.compass Each step goes this way.
---@field steps? integer The most steps, 1 if left out.
---@field how? string That of its `move` events, in place of `push` or `pull`.
---@field chooser? entity|"team" Who picks each step. Without one, it goes as straight as it can.
---@field hint? fun(cell: any): (number|false)? How much a bot should want a step.

---@class kernel.asking
---@field verb? string A word in front of each id.
---@field none? string The label of an extra option, `pass`, which gives `nil`.
---@field can? kernel.condition `(value)`: leaves an option out, with a reason.
---@field hint? fun(value: any): (number|false)? How much a bot should want an option.

---Declares a kind of content. Its id becomes the global that declares its definitions.
---@param id string
---@return fun(body: form.kind)
function kind(id) end

---Declares something that happens. `emit.ID { ... }` raises it, and `can.ID { ... }` asks whether it could be.
---@param id string
---@return fun(body: form.event)
function event(id) end

---Declares a value that is worked out from its modifiers whenever `value.ID(subject, context)` reads it.
---@param id string
---@return fun(body: form.value)
function value(id) end

---Declares a named place in the order of hooks, which a hook gives as its `priority`.
---@param id string
---@return fun(body: form.hook_stage)
function hook_stage(id) end

---Declares a die.
---@param id string
---@return fun(body: form.die)
function die(id) end

---Declares an action: of every actor, or of whoever is or holds the definition that it is written in.
---@param id string
---@return fun(body: form.action): kernel.declaration
function action(id) end

---Declares a part of the order of play. Play starts with the phase `game`.
---@param id string
---@return fun(body: form.phase)
function phase(id) end

---Declares a piece of work that `later` can queue.
---@param id string
---@return fun(body: form.step)
function step(id) end

---Declares hooks and actions that belong to no card.
---@param id string
---@return fun(body: form.rule)
function rule(id) end

---Declares a setting that is chosen when a game starts, and read as a field of `game`.
---@param id string
---@return fun(body: form.option)
function option(id) end

---Declares a figure that simulations report.
---@param id string
---@return fun(body: form.measure)
function measure(id) end

---Declares a test of each scenario, made once its board, pieces and piles are laid out.
---@param id string
---@return fun(body: form.check)
function check(id) end

---Declares a small table that is shown beside the board. One with no rows is left out.
---@param id string
---@return fun(body: form.panel)
function panel(id) end

---Declares who plays, and what the status shows. A game has one.
---@param id string
---@return fun(body: form.ruleset)
function ruleset(id) end

---A hook that may edit or cancel an event. It takes `run(self, e)`, `when`, `hint` and the event's fields to match.
---@param event string
---@return fun(body: form.hook): kernel.declaration
function before(event) end

---A hook that takes the place of an event. Without a `run`, it just stops it.
---@param event string
---@return fun(body: form.hook): kernel.declaration
function instead(event) end

---A hook that runs once an event has been resolved.
---@param event string
---@return fun(body: form.hook): kernel.declaration
function after(event) end

---A hook that refuses an event, or keeps an action from being offered. It takes no `run`, `limit`, `may` or `hint`.
---@param event string
---@return fun(body: form.hook): kernel.declaration
function forbid(event) end

---Changes a value while its owner is in play.
---@param value string
---@return fun(body: form.modify): kernel.declaration
function modify(value) end

---Whether it is of a kind, or is a copy of a definition.
---@param sort string
---@return boolean
function entity:is(sort) end

---The first thing of a sort that it holds directly.
---@generic T
---@param sort `T`
---@return T?
function entity:has(sort) end

---What it holds directly, in order.
---@param sort? string
---@return any[]
function entity:contents(sort) end

---What is in play inside it, at any depth.
---@generic T
---@param sort `T`
---@return T[]
function entity:all(sort) end

---Shuffles all its cards, or those at some places.
---@param first? integer
---@param last? integer
function pile:shuffle(first, last) end

---Its top cards, which the players now know.
---@param count integer
---@return any[]
function pile:peek(count) end

---Everything of a sort that is in play, in order of entry.
---@generic T
---@param sort `T`
---@param holders? entity[] only what is somewhere inside one of these
---@return T[]
function all(sort, holders) end

---The entity with an id, square or seat, or a definition's only copy in play. It is an error if there is none.
---@param name string
---@return any
function find(name) end

---Whether an entity with this id exists, in play or not.
---@param id string
---@return boolean
function exists(id) end

---Makes an entity. It raises no event, and ignores capacity.
---@param id string its definition
---@param holder? entity
---@param fields? table `id` names it
---@return any
function create(id, holder, fields) end

---Moves an entity, or sets it aside. It raises no event, and ignores capacity.
---@param what entity
---@param holder? entity
---@param position? "top"|"bottom"|integer by default last, or on top of a pile
function place(what, holder, position) end

---The ids of all definitions of a sort.
---@param sort string
---@return string[]
function definitions(sort) end

---The players' figures, in seating order.
---@return any[]
function party() end

---Replaces the party.
---@param members entity[]
function seat(members) end

---Starts or replaces the duration of something in play.
---@param what entity
---@param duration string `this`, `next` or `own next`, and a phase
---@param whose? entity the actor of `own next`
function set_duration(what, duration, whose) end

---The actor of the innermost phase that has one.
---@return any
function active() end

---Whether a phase is under way.
---@param phase string
---@return boolean
function during(phase) end

---Queues a step with its arguments, or a whole phase with its actor, to run after the present step.
---@param name string
---@param ... any
function later(name, ...) end

---The actors who have yet to take a phase.
---@param phase string
---@return any[]
function queue(phase) end

---Replaces the actors who have yet to take a phase: to skip, insert or sort.
---@param phase string
---@param actors entity[]
function set_queue(phase, actors) end

---Ends this run of a phase, and all inside it, once the present step is over.
---@param phase string
function end_phase(phase) end

---Ends this run of a phase at once. What has been done stands.
---@param phase string
function abort_phase(phase) end

---Ends a phase for good, and puts another in its place.
---@param old string
---@param new string
function switch_phase(old, new) end

---Ends the game at once. Nothing runs after it.
---@param outcome string `won`, `lost` or another word
---@param reason? string
---@param winners? (entity|string)[] seats, or the names of sides
function finish(outcome, reason, winners) end

---Clears the board and lays out a scenario of the campaign.
---@param id string
function lay_out(id) end

---Asks for one option. A single one is taken silently, and none gives `nil`.
---@param who entity|"team"
---@param prompt string
---@param options any[]|fun(): any[] values, or tables with `value`, `id` and `label`
---@param settings? kernel.asking
---@return any
function choose(who, prompt, options, settings) end

---The faces of a die.
---@param die string
---@return any[]
function faces(die) end

---One item of a list, at random.
---@generic T
---@param items T[]
---@return T
function random(items) end

---Writes its arguments to the log.
---@param ... any
function print(...) end

---Adds a sentence to the log. `{}` stands for the next argument.
---@param template string
---@param ... any
function say(template, ...) end

---Fills a template: `{}` takes the next argument, and `{2}` the second.
---@param template string
---@param ... any
---@return string
function text(template, ...) end

---Adds to a measure, in a simulation.
---@param measure string
---@param amount integer
---@param at? entity where it happened
function tally(measure, amount, at) end

---Whether there is a line of sight, and the reason if not.
---@param a entity
---@param b entity
---@param blockers? entity[] their cells are opaque
---@return boolean, string?
function sees(a, b, blockers) end

---Everything of a sort that something sees.
---@generic T
---@param from entity
---@param sort `T`
---@return T[]
function visible(from, sort) end

---The cells that something sees in one direction, nearest first, without its own.
---@param from entity
---@param heading kernel.compass
---@return any[]
function ray(from, heading) end

---The compass point from one thing to another, or `nil` in the same cell.
---@param a entity
---@param b entity
---@return kernel.compass?
function heading(a, b) end

---Whether two things are exactly one step apart, and the reason if not.
---@param a entity
---@param b entity
---@return boolean, string?
function touches(a, b) end

---The number of steps between two things, or for a `mover` their cost. It is `nil` if there is no way.
---@param a entity
---@param b entity
---@param way? kernel.way
---@return integer?
function distance(a, b, way) end

---The cost of the cheapest way to any goal, and that goal. A closed edge on it costs one more.
---@param from entity
---@param goals entity[]
---@param way? kernel.way
---@return integer?, any
function effort(from, goals, way) end

---The cells of one cheapest route, without the first.
---@param a entity
---@param b entity
---@param way? kernel.way
---@return any[]?
function path(a, b, way) end

---Every first step of a cheapest route.
---@param a entity
---@param b entity
---@param way? kernel.way
---@return any[]
function toward(a, b, way) end

---All of some things that tie for nearest, and their distance.
---@generic T
---@param from entity
---@param among T[]
---@param way? kernel.way
---@return T[], integer?
function nearest(from, among, way) end

---The cells one step away, in reading order.
---@param from entity
---@param way? kernel.way
---@return any[]
function adjacent(from, way) end

---The cells within some steps, its own included. A `mover` pays their cost, and must be able to stop there.
---@param from entity
---@param steps integer
---@param way? kernel.way
---@return any[]
function reach(from, steps, way) end

---The tile that something is on, then the tiles joined to it by chains of open edges.
---@param from entity
---@param way? kernel.way
---@return any[]
function linked(from, way) end

---The column and the row of something, from 1.
---@param what entity
---@return integer, integer
function coordinates(what) end

---The first cell on a square, or `nil`.
---@param column integer
---@param row integer
---@return any
function cell_at(column, row) end

---Whether an entity's death has been raised, and has not yet happened or been prevented.
---@param entity entity
---@return boolean
function dying(entity) end

---The cells that something is in: one, those of a large figure or a tile, or all around an edge or a corner.
---@param what entity
---@return any[]
function cells_of(what) end

---Everything of a sort that shares a cell with something, on edges and corners too.
---@generic T
---@param at entity
---@param sort `T`
---@return T[]
function occupants(at, sort) end

---The edges of the cell that something is on, or of a tile.
---@param at entity
---@param sort? string
---@return any[]
function edges(at, sort) end

---The door or border that joins two cells, or `nil`.
---@param a entity
---@param b entity
---@return any
function between(a, b) end

---Whether an entity, or a definition's id, has room in a holder, and the reason if not.
---@param what entity|string
---@param holder entity
---@return boolean, string?
function fits(what, holder) end

---Whether a figure has room on a cell and can stand on it, and the reason if not.
---@param who entity
---@param cell entity
---@param facing? kernel.compass the way that it would face there
---@return boolean, string?
function may_stop(who, cell, facing) end

---The compass points that a figure can face here. Given two things, those in which one most nearly faces the other.
---@param from? entity
---@param to? entity
---@return kernel.compass[]
function facings(from, to) end

---Whether something is in an arc of a figure, and the reason if not. The line between two arcs is in both.
---@param who entity
---@param target entity
---@param arc "front"|"back"|"left"|"right"|"front-left"|"front-right"|"back-left"|"back-right"
---@return boolean, string?
function in_arc(who, target, arc) end

---The cells that a shape covers when its `@` lies on something.
---@param shape kernel.shape
---@param origin entity
---@param facing? kernel.compass by default, the origin's
---@param mirrored? boolean
---@return any[]
function template_at(shape, origin, facing, mirrored) end

---The cells of each different way to turn and mirror a shape whose `@` lies on something.
---@param shape kernel.shape
---@param origin entity
---@return any[][]
function templates_at(shape, origin) end

---The cells of each different way to lay a shape so that it covers something.
---@param shape kernel.shape
---@param target entity
---@return any[][]
function templates_over(shape, target) end

---The cells that the straight line between two things passes through, without their own.
---@param a entity
---@param b entity
---@return any[]
function cells_between(a, b) end

---How often a face, or a list of faces, shows a symbol. Without one, the sum of their plain numbers.
---@param faces any
---@param symbol? string
---@return integer
function count_symbols(faces, symbol) end

---Lets seats know face-down cards or pieces as they lie, or one of their secret fields until it changes.
---@param what entity|entity[]
---@param to? kernel.seats everybody, if left out
---@param field? string
function disclose(what, to, field) end

---The top cards of a pile, which only these seats now know.
---@param who kernel.seats
---@param pile entity
---@param count? integer all, if left out
---@return any[]
function look_at(who, pile, count) end

---Adds a sentence to the log that only these seats can read.
---@param who kernel.seats
---@param template string
---@param ... any
function tell(who, template, ...) end

---Whether any of these seats knows something, or one of its fields.
---@param who kernel.seats
---@param what entity
---@param field? string
---@return boolean
function knows(who, what, field) end

---Whether everybody knows something, or one of its fields. In a status, panel or `describe`, whether the viewer does.
---@param what entity
---@param field? string
---@return boolean
function is_known(what, field) end

---Has each player commit to an option, in any order and unseen. Returns their answers by player, once all are in.
---@param players entity[]
---@param prompt string
---@param options any[]|fun(player: any): any[]
---@param settings? kernel.asking
---@return table<any, any>
function choose_secretly(players, prompt, options, settings) end
