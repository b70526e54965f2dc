//! Save format 1, which also defines the hash of a position. **Nothing in a position may change**: a field that is
//! moved or spelled otherwise would cost every saved game its undo. A new one must be left out wherever it has the
//! value that older games imply.
//!
//! The state may grow freely, since only `convert` knows both.

mod convert;
mod spelling;

use std::rc::Rc;

use serde::{Deserialize, Serialize};
pub(super) use spelling::{checksum, to_json};

pub(super) const VERSION: u64 = 1;

type Text = Rc<str>;
/// An entity's place in the state's list.
type Id = u32;
type Place = (i32, i32);

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Identifies a position.
pub(super) fn hash(position: &crate::play::Position) -> String {
    format!("{:016x}", checksum(&to_json(&Position::from(position))))
}

/// Stands for a state.
pub(super) fn digest(state: &crate::model::State) -> u64 {
    checksum(&to_json(&State::from(state)))
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Game {
    pub setup: Setup,
    pub packs: Vec<Pack>,
    pub scenarios: Vec<Scenario>,
    pub position: Position,
    pub journal: Vec<Moment>,
    /// The keys from here on may be left out, and are no part of any hash.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub undone: Vec<Moment>,
    /// For each timer of the checkpoint, how often its actor has been passed over.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub passed_over: Vec<u32>,
    /// The cards of the checkpoint that have changed piles unseen, each with the piles that it might be in.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub doubts: Vec<(Id, Vec<Id>)>,
    /// It holds only the end of its journal, and the rest is in another save.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub follows: Option<Follows>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Follows {
    /// The checksum of the other save.
    pub checksum: String,
    /// How many of that one's moments, undone ones included, come before those of this journal.
    pub kept: usize,
    /// How many of all the moments are not undone.
    pub played: usize,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Setup {
    seed: u64,
    party: Vec<String>,
    options: Vec<(String, String)>,
    manual_dice: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Pack {
    pub name: String,
    pub digest: String,
    /// Where a pack that is not built in was found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dir: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Scenario {
    id: String,
    pack: Option<String>,
    toml: File,
    script: Option<File>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    under: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
struct File {
    path: String,
    text: String,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Moment {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    input: Option<Input>,
    hash: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stopped_after: Option<u32>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    lines: Rc<[String]>,
    /// What not everybody may read of the lines.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    secrets: Vec<Secret>,
    /// The seat whose input it is, unless it is the team's or an edit.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by: Option<Id>,
    /// Who may know the input, if not everybody.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    known_to: Option<Vec<Id>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Secret {
    line: usize,
    /// The bytes of a name in it. Without them, the whole line is meant.
    name: Option<(usize, usize)>,
    known_to: Vec<Id>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Input {
    line: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    code: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Position {
    checkpoint: State,
    tape: Vec<Entry>,
    cursor: Option<u32>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Entry {
    Answer { asker: String, id: String },
    Edit { code: String, event: Option<u32> },
}

#[derive(Clone, Serialize, Deserialize)]
struct State {
    seed: u64,
    streams: Vec<(Text, u64)>,
    forced: Vec<(Text, Value)>,
    stacked: Vec<Id>,
    manual: bool,
    entities: Vec<Entity>,
    made: Vec<(Text, u32)>,
    in_play: Vec<Id>,
    party: Vec<Id>,
    board: Board,
    frames: Vec<Frame>,
    timers: Vec<Timer>,
    uses: Vec<Uses>,
    disabled: Vec<Text>,
    turns: u32,
    outcome: Option<Outcome>,
    /// What has been shown, perhaps which of its fields, and to whom.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    glimpses: Vec<(Id, Option<Text>, Id)>,
}

/// It keeps `1`, `1.0` and `"1"` apart.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Value {
    Float(f64),
    Entity(Id),
    Map(Vec<(Value, Value)>),
    #[serde(untagged)]
    Nil,
    #[serde(untagged)]
    Bool(bool),
    #[serde(untagged)]
    Int(i64),
    #[serde(untagged)]
    Text(Text),
    #[serde(untagged)]
    List(Vec<Value>),
}

#[derive(Clone, Serialize, Deserialize)]
struct Entity {
    id: Text,
    def: Text,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    at: Option<Id>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    contents: Vec<Id>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fields: Vec<(Text, Value)>,
    #[serde(default, skip_serializing_if = "is_default")]
    part: Part,
    #[serde(default, skip_serializing_if = "is_default")]
    in_play: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    gone: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    seen: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Part {
    #[default]
    None,
    Cell(u32),
    Tile(u32),
    Edge(u32),
    Corner(u32),
}

#[derive(Clone, Serialize, Deserialize)]
struct Frame {
    phase: Text,
    stage: Stage,
    actor: Option<Id>,
    queue: Vec<Id>,
    later: Vec<(Text, Vec<Value>)>,
    last: bool,
    successor: Option<Text>,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Stage {
    Gather,
    Start,
    Act,
    Parts(Option<Text>),
    End,
    Expire,
    Repeat,
}

#[derive(Clone, Serialize, Deserialize)]
struct Timer {
    entity: Id,
    phase: Text,
    whose: Option<Id>,
    running: bool,
}

#[derive(Clone, Serialize, Deserialize)]
struct Uses {
    owner: Id,
    key: Text,
    phase: Text,
    count: u32,
}

#[derive(Clone, Serialize, Deserialize)]
struct Outcome {
    word: String,
    reason: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    winners: Option<Vec<String>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Board {
    layout: Layout,
    cells: Vec<Id>,
    tiles: Vec<Id>,
    edges: Vec<Id>,
    corners: Vec<Id>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Layout {
    squares: bool,
    cells: Vec<Cell>,
    names: Vec<String>,
    tiles: Vec<String>,
    walls: Vec<[u32; 2]>,
    edges: Vec<Edge>,
    corners: Vec<Place>,
    /// The keys from here on are left out of a board that release 1 could have.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hexes: Option<Tops>,
    #[serde(default, skip_serializing_if = "is_default")]
    sight: Sighting,
    #[serde(default, skip_serializing_if = "is_default")]
    diagonals: Diagonals,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    spans: Vec<(u32, Place)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    screens: Vec<[Place; 2]>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    exits: Vec<[Place; 2]>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Tops {
    Flat,
    Pointed,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sighting {
    #[default]
    Centres,
    Corners,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Diagonals {
    #[default]
    Clear,
    None,
    Round,
}

#[derive(Clone, Serialize, Deserialize)]
struct Cell {
    x: i32,
    y: i32,
    tile: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    half: Option<(i8, i8)>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Edge {
    ends: [u32; 2],
    join: Join,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Join {
    Door,
    Border,
    Link,
    Arrow,
}
