//! A process that opens games for hours does not grow. This is the only test in its program, since it counts all memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use rulekeeper_engine::{Bot, Game, Pack, Rules, Save, Setup, Source};

static HELD: AtomicUsize = AtomicUsize::new(0);

struct Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Plays, saves and loads a game whose names no other round has.
fn round(number: usize) {
    let cards: String = (0..50).map(|card| format!("gem 'gem-{number}-{card}' {{ worth_{number} = 1 }}\n")).collect();
    let script = format!("kind 'gem' {{ fields = {{ worth_{number} = 0 }} }}\n{cards}");
    let files = [("pack.toml", "name = 'gems'\nrequires = ['pig']"), ("gems.lua", &script)];
    let without = rulekeeper::builtin_library().unwrap();
    let mut library = without.clone();
    library.add(Pack::from_files(files.map(|(path, text)| (path.to_string(), Source::new(path, text)))).unwrap());
    library.enable("gems").unwrap();
    let rules = Rules::load(&library.bundle(library.scenario("pig/classic").unwrap()).unwrap()).unwrap();
    let (mut game, _) = Game::start(&rules, &Setup::new(1)).unwrap();
    game.lua(&format!("create('gem-{number}-0', red).worth_{number} = 7")).unwrap();
    game.answer(&game.suggest(Bot::Greedy).unwrap()).unwrap();
    rules.play_out(&Setup::new(1), Bot::Random, 100).unwrap();
    let save = Save::parse(&Source::new("game.save", &game.save().to_json())).unwrap();
    assert_eq!(Game::load(&library, &save).unwrap().0.hash(), game.hash());
    assert!(Game::load(&without, &save).is_err());
}

#[test]
fn games_that_are_closed_leave_nothing_behind() {
    (0..10).for_each(round);
    // A table of names may make room once, at any time. A leak shows in every stretch.
    let growth = [10..35, 35..60, 60..85].map(|rounds| {
        let before = HELD.load(Relaxed);
        rounds.for_each(round);
        HELD.load(Relaxed).saturating_sub(before)
    });
    assert!(growth.iter().filter(|&&bytes| bytes >= 500).count() <= 1, "each 25 games left {growth:?} bytes");
}
