//! The public Rust interface of release 1: every documented item of both crates, with its exact type.
//!
//! NEVER EDIT THIS FILE TO FOLLOW A CHANGE. It stands for the programs that were written against release 1. If it
//! stops compiling then so do they, and it is the change that must be mended. A later release gets a file of its own.

#![allow(clippy::type_complexity, reason = "the types are written out on purpose")]

use std::fmt::{Debug, Display};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use rulekeeper_engine::{
    Bot, Breakpoint, Bundle, Cause, CauseKind, Choice, CornerView, Decision, Divergence, EdgeView, Effect, Error,
    Fault, Game, INTERFACE, Input, Library, LiveHook, LogLine, MapView, Odds, OpenPhase, Outcome, Pack, Piece, Pile,
    Playout, Report, Rules, Save, Scenario, Setup, Sheet, Side, Sight, Source, Spot, Square, Stop, Stops, Traced,
    Usage, check, set_interrupted,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Each field is public, and has exactly this type.
macro_rules! fields {
    ($owner:ty { $($field:ident: $type:ty),* $(,)? }) => {
        $(let _: fn($owner) = |own| {
            let _: Option<$type> = Some(&own.$field).cloned();
        };)*
    };
}

/// Each type has these traits.
macro_rules! implement {
    ([$($bounds:tt)*] for $($type:ty),*) => {{
        fn holds<T: $($bounds)*>() {}
        $(holds::<$type>();)*
    }};
}

#[test]
fn free_items() {
    let _: i64 = INTERFACE;
    let _: fn(&Bundle, &[&str], u64) -> (Vec<Fault>, u64) = check;
    let _: fn(bool) = set_interrupted;
    let _: fn() -> Result<Library, Error> = rulekeeper::builtin_library;
    let _: fn(rulekeeper_engine::Result<u8>) -> Result<u8, Error> = |same| same;
    let _: fn(rulekeeper_engine::Result<u8, Fault>) -> Result<u8, Fault> = |same| same;
}

#[test]
fn methods() {
    let _: fn(&str, &str) -> Source = Source::new;
    let _: fn(&str, &[u8]) -> Result<Source, Fault> = Source::decode;
    let _: fn(&Path) -> Result<Source, Fault> = Source::read;
    let _: fn(&Source) -> &str = Source::path;
    let _: fn(&Source) -> &str = Source::text;
    let _: fn(&Source, usize) -> Option<&str> = Source::line;

    let _: fn(&Error) -> bool = Error::is_interruption;

    let _: fn(&Path) -> Result<Pack, Error> = Pack::read;
    let _: fn(&Pack) -> &str = Pack::name;
    let _: fn(&Pack) -> Vec<&str> = |own| Pack::requires(own).collect();
    let _: fn(&Pack) -> Option<&Path> = Pack::dir;
    let _: fn(&Pack) -> &[Scenario] = Pack::scenarios;

    let _: fn(&Path) -> Result<Scenario, Error> = Scenario::read;
    let _: fn(&str, Source, Option<Source>) -> Scenario = Scenario::new;
    let _: fn(&Scenario) -> &str = Scenario::id;
    let _: fn(&Scenario) -> Result<String, Error> = Scenario::name;
    let _: fn(Scenario, &str) -> Scenario = Scenario::under;
    let _: fn(&Scenario) -> Result<bool, Error> = Scenario::is_stand_in;
    let _: fn(&Scenario) -> Result<bool, Error> = Scenario::is_campaign;

    let _: fn(&mut Library, Pack) = Library::add;
    let _: fn(&mut Library, &str) -> Result<(), Error> = Library::enable;
    let _: fn(&Library) -> Vec<&Pack> = |own| Library::packs(own).collect();
    let _: fn(&Library) -> Vec<&Scenario> = |own| Library::scenarios(own).collect();
    let _: for<'a> fn(&'a Library, &str) -> Result<&'a Scenario, Error> = Library::scenario;
    let _: fn(&Library, &Scenario) -> Result<Bundle, Error> = Library::bundle;
    let _: fn(&Library, &Bundle) -> Result<Bundle, Error> = Library::refresh;
    let _: for<'a> fn(&'a Library, &str) -> Option<&'a Pack> = Library::pack;

    let _: fn(&Bundle) -> &Scenario = Bundle::scenario;
    let _: fn(&Bundle) -> Vec<&Pack> = |own| Bundle::add_ons(own).collect();
    let _: fn(&Bundle) -> Vec<&Pack> = |own| Bundle::packs(own).collect();

    let _: fn(&Rules) -> bool = Rules::has_turns;
    let _: fn(&Rules) -> Vec<&'static str> = Rules::measures;
    let _: fn(&Rules, &Setup, Bot, u64) -> Result<Playout, Error> = Rules::play_out;
    let _: fn(&Rules) -> Vec<Usage> = Rules::take_usage;
    let _: fn(&Rules) -> Vec<Spot> = Rules::take_spots;
    let _: fn(&Rules, &Path) -> Result<Vec<(String, String)>, Error> = Rules::read_profile;
    let _: fn(&Bundle) -> Result<Rules, Error> = Rules::load;
    let _: fn(&Rules) -> &Bundle = Rules::bundle;

    let _: fn(u64) -> Setup = Setup::new;

    let _: fn(&Game, &Game) -> Vec<String> = Game::diff;
    let _: fn(&Game) -> Result<Option<Divergence>, Error> = Game::replay;
    let _: fn(&Game) -> Result<Cause, Error> = Game::why;
    let _: fn(&Game, usize) -> Result<Cause, Error> = Game::why_line;
    let _: fn(&Game, &str, &str) -> Result<Vec<Cause>, Error> = Game::why_of;
    let _: fn(&Game) -> Vec<&Input> = |own| Game::inputs(own).collect();
    let _: fn(&Game) -> usize = Game::input_count;
    let _: fn(&Game) -> Vec<(&Input, &str)> = |own| Game::journal(own).collect();
    let _: fn(&Game) -> Vec<LogLine> = Game::log;
    let _: fn(&mut Game) -> Result<Report, Error> = Game::undo;
    let _: fn(&mut Game) -> Result<Report, Error> = Game::redo;
    let _: fn(&mut Game, usize) -> Result<Report, Error> = Game::rewind;
    let _: fn(&Game, &str) -> Result<String, Error> = Game::entity;
    let _: fn(&Game) -> Vec<String> = Game::party;
    let _: fn(&Game) -> u64 = Game::digest;
    let _: fn(&Game) -> u32 = Game::turns;
    let _: fn(&Game) -> Vec<(&str, &str)> = Game::options;
    let _: fn(&Game) -> (String, Option<String>) = Game::title;
    let _: fn(&Game, &str, bool) -> Result<Sheet, Error> = Game::sheet;
    let _: fn(&Rules, &Setup) -> Result<(Game, Report), Error> = Game::start;
    let _: fn(&Game) -> &Rules = Game::rules;
    let _: fn(&Game) -> &Setup = Game::setup;
    let _: fn(&Game) -> Option<&Decision> = Game::decision;
    let _: fn(&Game) -> Option<&Stop> = Game::stop;
    let _: fn(&Game) -> Option<&Outcome> = Game::outcome;
    let _: fn(&Game) -> &str = Game::hash;
    let _: fn(&Game, &str) -> Result<String, Error> = Game::option_for;
    let _: fn(&mut Game, &str) -> Result<Report, Error> = Game::answer;
    let _: fn(&Game, Bot) -> Result<String, Error> = Game::suggest;
    let _: fn(&mut Game, &str) -> Result<Report, Error> = Game::lua;
    let _: fn(&Game, &str) -> Result<Report, Error> = Game::evaluate;
    let _: fn(&mut Game) -> Result<Report, Error> = Game::resume;
    let _: fn(&Game, &str, &str) -> Result<Odds, Error> = Game::odds;
    let _: fn(&Game, &Path) -> Result<bool, Error> = Game::update_profile;
    let _: fn(&mut Game, &Rules) -> Result<Report, Error> = Game::reload;
    let _: fn(&Game) -> Save = Game::save;
    let _: fn(&Library, &Save) -> Result<(Game, Report), Error> = Game::load;
    let _: fn(&Game, Option<&str>) -> Result<Vec<LiveHook>, Error> = Game::hooks;
    let _: fn(&Game) -> Vec<Effect> = Game::effects;
    let _: fn(&Game, bool) -> Vec<Pile> = Game::piles;
    let _: fn(&Game) -> Vec<OpenPhase> = Game::phases;
    let _: fn(&Game) -> Result<MapView, Error> = Game::map;
    let _: fn(&Game) -> Result<Vec<String>, Error> = Game::status;
    let _: fn(&Game, &str, &str) -> Result<Sight, Error> = Game::sight;
    let _: fn(&Game, &str) -> Result<Vec<String>, Error> = Game::visible;
    let _: fn(&Game, &str, &str) -> Result<Option<Vec<String>>, Error> = Game::path;
    let _: fn(&Game, &str) -> Result<Vec<String>, Error> = Game::adjacent;

    let _: fn(&Save) -> String = Save::to_json;
    let _: fn(&Source) -> Result<Save, Error> = Save::parse;
    let _: fn(&Path) -> Result<Save, Error> = Save::read;
    let _: fn(&Save, &Path) -> Result<(), Error> = Save::write;
    let _: fn(&Save) -> Vec<(&str, Option<PathBuf>)> = |own| Save::packs(own).collect();

    let _: fn(&Decision) -> bool = Decision::is_action;

    let _: fn(&str, Option<&str>) -> Breakpoint = Breakpoint::new;
}

/// These must take any type with the bound, and not only some.
#[test]
fn generic_methods() {
    fn faults(message: impl Into<String>, file: impl Display, a: impl Display, b: impl Display) -> [Fault; 3] {
        [Fault::new(message), Fault::in_file(file, a), Fault::at(&Source::new("a.lua", "first"), 1_usize, b)]
    }
    fn pack(files: impl IntoIterator<Item = (String, Source)>) -> Result<Pack, Error> {
        Pack::from_files(files)
    }
    assert_eq!(faults("wrong", "a.lua", 1, 2.5).map(|fault| fault.line), [None, None, Some(1)]);
    assert_eq!(pack([("pack.toml".into(), Source::new("pack.toml", "name = 'mine'"))]).unwrap().name(), "mine");
}

#[test]
fn public_fields() {
    fields!(Breakpoint { event: String, condition: Option<String> });
    fields!(Cause {
        kind: CauseKind,
        text: String,
        place: Option<String>,
        effects: Vec<String>,
        asked: bool,
        children: Vec<Cause>,
    });
    fields!(Choice { id: String, label: String, concedes: bool, anytime: bool });
    fields!(CornerView { at: (i32, i32), pieces: Vec<Piece> });
    fields!(Decision { who: String, prompt: String, options: Vec<Choice> });
    fields!(Divergence { input: usize, line: String, how: Vec<String> });
    fields!(EdgeView { ends: [usize; 2], is_link: bool, one_way: bool, open: bool, own: Piece, pieces: Vec<Piece> });
    fields!(Effect { id: String, bearer: String, until: String });
    fields!(Fault { file: Option<String>, line: Option<usize>, message: String, notes: Vec<String> });
    fields!(Game { stops: Stops });
    fields!(Input { line: String, code: Option<String> });
    fields!(LiveHook {
        timing: &'static str,
        on: String,
        name: String,
        key: String,
        owner: String,
        place: String,
        notes: Vec<String>,
    });
    fields!(LogLine { number: Option<usize>, text: String });
    fields!(MapView {
        areas: bool,
        edges: Vec<EdgeView>,
        corners: Vec<CornerView>,
        squares: Vec<Square>,
        tiles: Vec<Piece>,
        tokens: Vec<Piece>,
    });
    fields!(Odds {
        chance: f64,
        exact: bool,
        fraction: Option<(u64, u64)>,
        trials: usize,
        error: f64,
        answers: Vec<String>,
    });
    fields!(OpenPhase { phase: String, actor: Option<String>, waiting: Vec<String>, steps: Vec<String> });
    fields!(Outcome { word: String, reason: Option<String> });
    fields!(Piece {
        id: String,
        name: String,
        symbol: String,
        number: String,
        ink: Option<String>,
        note: Option<String>,
        is_figure: bool,
        is_player: bool,
        at: String,
    });
    fields!(Pile { id: String, cards: Vec<Option<String>> });
    fields!(Playout {
        outcome: Option<Outcome>,
        error: Option<Error>,
        turns: u32,
        decisions: u64,
        digest: u64,
        measures: Vec<f64>,
    });
    fields!(Report {
        log: Vec<LogLine>,
        notices: Vec<String>,
        events: Vec<Traced>,
        result: serde_json::Value,
        shown: String,
        is_input: bool,
    });
    fields!(Setup { seed: u64, party: Vec<String>, options: Vec<(String, String)>, manual_dice: bool });
    fields!(Sheet {
        id: String,
        name: String,
        kind: String,
        text: Option<String>,
        defined_at: String,
        fields: Vec<(String, String)>,
        contents: Vec<String>,
        face_down: usize,
        rules: Vec<String>,
    });
    fields!(Sight { blocker: Option<String>, line: Vec<String> });
    fields!(Spot { measure: &'static str, scenario: &'static str, square: String, amount: i64 });
    fields!(Square {
        name: String,
        x: i32,
        y: i32,
        tile: usize,
        half: Option<usize>,
        own: Piece,
        sides: [Side; 4],
        pieces: Vec<Piece>,
    });
    fields!(Stop { event: String, reason: String, stack: Vec<String> });
    fields!(Stops { breakpoints: Vec<Breakpoint>, watches: Vec<String>, after: Option<u32> });
    fields!(Traced { depth: usize, text: String });
    fields!(Usage { sort: &'static str, key: &'static str, add_on: bool, times: u64, games: u64 });
}

#[test]
fn variants() {
    let _: [Bot; 2] = [Bot::Random, Bot::Greedy];
    let _: fn(String) -> Error = Error::Refused;
    let _: fn(String) -> Error = Error::Usage;
    let _: fn(Vec<Fault>) -> Error = Error::Faults;
    let _: [Side; 2] = [Side::Clear, Side::Wall];
    let _: fn(bool, Piece) -> Side = |open, piece| Side::Door { open, piece };
    let kinds = [
        CauseKind::Step,
        CauseKind::Event,
        CauseKind::Hook,
        CauseKind::Skipped,
        CauseKind::Value,
        CauseKind::Change,
        CauseKind::Die,
        CauseKind::Input,
        CauseKind::Said,
    ];
    let names = ["step", "event", "hook", "skipped", "value", "change", "die", "input", "said"];
    assert_eq!(serde_json::json!(kinds), serde_json::json!(names));
    assert_eq!((Bot::default(), Side::default()), (Bot::Random, Side::Clear));
}

#[test]
fn traits() {
    implement!([Clone] for
        Bot, Breakpoint, Bundle, Cause, CauseKind, Choice, CornerView, Decision, Divergence, EdgeView, Effect, Error,
        Fault, Game, Input, Library, LiveHook, LogLine, MapView, Odds, OpenPhase, Outcome, Pack, Piece, Pile, Playout,
        Report, Rules, Save, Scenario, Setup, Sheet, Side, Sight, Source, Spot, Square, Stop, Stops, Traced, Usage
    );
    implement!([Copy] for
        Bot, CauseKind
    );
    implement!([Debug] for
        Bot, Breakpoint, Bundle, Cause, CauseKind, Choice, CornerView, Decision, Divergence, EdgeView, Effect, Error,
        Fault, Input, Library, LiveHook, LogLine, MapView, Odds, OpenPhase, Outcome, Pack, Piece, Pile, Playout,
        Report, Scenario, Setup, Sheet, Side, Sight, Source, Spot, Square, Stop, Stops, Traced, Usage
    );
    implement!([Default] for
        Bot, Fault, Library, MapView, Piece, Playout, Report, Setup, Side, Stops
    );
    implement!([PartialEq] for
        Bot, Breakpoint, Cause, CauseKind, Choice, CornerView, Decision, Divergence, EdgeView, Effect, Fault, Input,
        LiveHook, LogLine, MapView, Odds, OpenPhase, Outcome, Piece, Pile, Scenario, Setup, Side, Sight, Source, Spot,
        Square, Stop, Traced, Usage
    );
    implement!([Eq] for
        Bot, Breakpoint, Cause, CauseKind, Choice, CornerView, Divergence, EdgeView, Effect, Fault, Input, LiveHook,
        LogLine, MapView, OpenPhase, Outcome, Piece, Pile, Scenario, Setup, Side, Sight, Source, Spot, Square, Stop,
        Traced, Usage
    );
    implement!([Serialize] for
        Cause, CauseKind, Choice, Decision, Divergence, Effect, Input, LiveHook, Odds, OpenPhase, Outcome, Pile, Save,
        Scenario, Setup, Sheet, Source, Stop, Traced
    );
    implement!([DeserializeOwned] for
        Input, Outcome, Save, Scenario, Setup, Source
    );
    implement!([Send + Sync + UnwindSafe + RefUnwindSafe] for
        Bot, Breakpoint, Bundle, Cause, CauseKind, Choice, CornerView, Divergence, EdgeView, Effect, Error, Fault,
        Input, Library, LiveHook, LogLine, MapView, Odds, OpenPhase, Outcome, Pack, Piece, Pile, Playout, Report,
        Scenario, Setup, Sheet, Side, Sight, Source, Spot, Square, Stop, Stops, Traced, Usage
    );
    implement!([UnwindSafe + RefUnwindSafe] for Decision);
    implement!([Unpin + 'static] for
        Bot, Breakpoint, Bundle, Cause, CauseKind, Choice, CornerView, Decision, Divergence, EdgeView, Effect, Error,
        Fault, Game, Input, Library, LiveHook, LogLine, MapView, Odds, OpenPhase, Outcome, Pack, Piece, Pile, Playout,
        Report, Rules, Save, Scenario, Setup, Sheet, Side, Sight, Source, Spot, Square, Stop, Stops, Traced, Usage
    );
    implement!([Display] for Breakpoint, Error, Fault);
    implement!([std::error::Error] for Error, Fault);
    implement!([From<Fault>] for Error);
}

#[test]
fn a_game_is_played_undone_saved_and_simulated() -> Result<(), Error> {
    let library = rulekeeper::builtin_library()?;
    let rules = Rules::load(&library.bundle(library.scenario("pig/classic")?)?)?;
    let setup = Setup::new(7);
    let (mut game, _) = Game::start(&rules, &setup)?;
    let start = game.clone();

    assert!(matches!(game.answer("fly"), Err(Error::Refused(_))));
    assert!(game.answer("roll")?.is_input);
    assert_eq!(game.inputs().map(|input| input.line.as_str()).collect::<Vec<_>>(), ["roll"]);
    game.undo()?;
    assert_eq!(game.hash(), start.hash());
    assert_eq!(game.evaluate("1 + 2")?.result, 3);

    while game.decision().is_some() {
        game.answer(&game.suggest(Bot::Greedy)?)?;
    }
    assert!(game.outcome().is_some());
    let save = Save::parse(&Source::new("game.save", &game.save().to_json()))?;
    assert_eq!(Game::load(&library, &save)?.0.hash(), game.hash());

    let playout = rules.play_out(&setup, Bot::Greedy, 50_000)?;
    assert_eq!((playout.outcome.as_ref(), playout.digest), (game.outcome(), game.digest()));
    Ok(())
}
