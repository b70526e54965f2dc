// What the server sends. `snapshot.rs`, `scene.rs` and `lobby.rs` make it.

/** @typedef {[number, number]} Point */
/** @typedef {[number, number, number, number]} Rect Left, top, right and bottom. */

/**
 * @typedef {object} Look What gives a thing its picture.
 * @property {string | null} [icon]
 * @property {string | null} [ink]
 * @property {string | null} [definition]
 */

/**
 * @typedef {Look & {
 *   text: string, refers: string[], label?: string, value?: number, max?: number, note?: string, marked?: boolean,
 *   joins?: string[], parts?: Phrase[]
 * }} Phrase
 * @typedef {{ id: string | null, name: string, about?: Phrase, rows: Phrase[][] }} Panel
 * @typedef {Look & {
 *   id: string, name: string, kind: string, text: string | null, note: string | null, facts: Phrase[][],
 *   has_own_facts: boolean, holds: Phrase[], face_down: number, is_stand_in: boolean, is_of_board: boolean,
 *   at: string | null
 * }} Card
 */

/**
 * @typedef {Look & {
 *   id: string, name: string, symbol: string, number: string, note: string | null, is_figure: boolean,
 *   is_player: boolean, at: string, facing: string | null, covers: string[]
 * }} Piece
 * @typedef {{ room: Rect, pieces: Piece[] }} Spot
 * @typedef {Spot & { own: Piece, tile: number, path: string, terrain: string | null, cost: number }} Cell
 * @typedef {{ own: Piece, open: boolean, from: Point, to: Point }} Door
 * @typedef {Door & { is_link: boolean, one_way: boolean }} Road
 * @typedef {{
 *   areas: boolean, hexes: boolean, bounds: Rect, cells: Cell[], tiles: Piece[], walls: string, doors: Door[], roads: Road[], spots: Spot[]
 * }} Scene
 */

/**
 * @typedef {{
 *   id: string, label: string, action: string | null, refers: string[], by?: string, cost?: number,
 *   concedes?: boolean, anytime?: boolean
 * }} Choice
 * @typedef {{ id: string, faces: string[] }} RealDie
 * @typedef {{ who: string, prompt: string, source?: string, options: Choice[], dice?: RealDie[] }} Decision
 * @typedef {{ is_set_up: boolean, board: string[], decks: string[] }} Chores
 * @typedef {{ id: string, name: string, side: string | null, is_viewer: boolean, is_bot: boolean }} Seat
 * @typedef {{ number: number, text: string }} LogLine
 * @typedef {{ word: string, reason: string | null, winners?: string[] }} Outcome
 * @typedef {{
 *   scenario: string, packs?: string[], party?: string[], options?: [string, string][], seed?: string,
 *   manual_dice?: boolean
 * }} Wish
 */

/**
 * @typedef {object} Host What only the host is sent.
 * @property {string} lobby
 * @property {string | null} origin Where other machines reach the server, if they can.
 * @property {Record<string, string>} links
 * @property {string} watch_link
 * @property {boolean} guests_may_undo
 * @property {boolean} may_edit
 * @property {string | null} seed
 * @property {Wish} again
 * @property {string[]} breakpoints
 * @property {string[]} watches
 * @property {string[]} notices
 * @property {string[]} remarks
 * @property {number} reloads
 * @property {string | null} broken_edit
 */

/**
 * @typedef {object} Snapshot
 * @property {string} at Names the position.
 * @property {number} input
 * @property {"host" | "seat" | "watcher"} role
 * @property {string} title
 * @property {string | null} brief
 * @property {Seat[]} seats
 * @property {Scene | null} scene
 * @property {Panel[]} panels
 * @property {{ id: string, cards: (string | null)[] }[]} piles
 * @property {Record<string, Card>} cards Of all that the decision names.
 * @property {string[]} pictures
 * @property {boolean} is_action
 * @property {Decision | null} decision
 * @property {string | null} actor
 * @property {boolean} has_turns
 * @property {{ event?: string, reason?: string, stack?: string[] } | null} stop
 * @property {Outcome | null} outcome
 * @property {LogLine[]} log
 * @property {boolean} can_undo
 * @property {boolean} can_redo
 * @property {boolean} are_bots_held
 * @property {string[]} faults
 * @property {Host | null} host
 * @property {Chores | null} chores In a game with real components.
 */

/**
 * @typedef {{ type: "said", text: string }
 *   | { type: "die", die: string, face: string }
 *   | { type: "drawn", entity: string, pile: string }
 *   | { type: "moved", entity: string, to: string | null }
 *   | { type: "counted", entity: string, field: string, by: number }} Beat
 * @typedef {{ snapshot: Snapshot, beats: Beat[], drawn: Record<string, Card> }} News
 */

/**
 * @typedef {{ file: string, line: number }} Span
 * @typedef {{
 *   kind: string, text: string, span?: Span, effects?: string[], asked?: boolean, children?: Cause[]
 * }} Cause
 * @typedef {Record<string, string[]>} Sources Excerpts by `file:line`.
 * @typedef {{
 *   id: string, name: string, kind: string, span: Span, at: string | null, fields: [string, string][],
 *   contents: string[], abilities: { form: string, on: string, name: string | null, span: Span }[]
 * }} Sheet
 */

/**
 * @typedef {{ name: string, description: string | null }} Pack
 * @typedef {{ id: string, name: string, brief: string | null, is_campaign: boolean, is_stand_in: boolean }} Scenario
 * @typedef {{ pack: Pack, scenarios: Scenario[] }} Game
 * @typedef {{ sitting: string, scenario: string | null, is_finished: boolean, time: number }} Save
 * @typedef {{ id: string, name: string, doc: string, usual: unknown, words: string[] }} SetupOption
 * @typedef {{
 *   candidates: Card[], party: string[], party_sizes: [number, number], options: SetupOption[],
 *   expansions: { pack: Pack, is_chosen: boolean }[]
 * }} SetupChoices
 */

export {};
