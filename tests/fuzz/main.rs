//! No input makes the program panic. Each test mangles good input at random, from fixed seeds.
//!
//! `FUZZ_SECONDS=600` makes each run for that long, from the seed `FUZZ_SEED`, instead of a few rounds.

#[path = "../common/mod.rs"]
mod common;
mod requests;

use std::time::Instant;

use common::Folder;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use rulekeeper_engine::{Bot, COMMAND_WORDS, Game, Library, Pack, Rules, Save, Scenario, Setup, Source};
use serde_json::{Value, json};

const GAMES: [&str; 5] = ["pig/classic", "re2/1a", "re2/campaign", "ddd/house", "ror/titanic-plains"];
#[rustfmt::skip]
const ODD_TEXT: &[&str] = &[
    "", " ", "\t", "\n", "\"", "'", "'''", "|", ">", "+", ".", "-1", "0", "1", "257", "9223372036854775807",
    "-9223372036854775808", "1e999", "nan", "é", "İ", "字", "\u{feff}", "\u{0}", "\u{1b}[2J", "\u{e000}", "{", "}", "[",
    "]", "{}", "[]", "{99}", "=", "===", "#", "a0", "zzz999", "a1", "a1|a1", "a1>a1", "game", "true", "nil", "%", "\\",
];
#[rustfmt::skip]
const ODD_LUA: &[&str] = &[
    "nil", "true", "false", "0", "-1", "1", "2", "3", "257", "1.5", "0/0", "1/0", "math.maxinteger", "math.mininteger",
    "''", "'{}{9}'", "'\\xff'", "'north'", "'turn'", "'game'", "'cell'", "'entity'", "'this turn'", "'team'", "'top'",
    "{}", "{ {} }", "{ nil, 1 }", "print", "game", "seat1", "seat1.at", "seat1.tile", "party()", "all 'cell'",
    "all 'edge'", "all('edge')[1]", "all('corner')[1]", "all('pile')[1]", "all('tile')[2]", "all('cell')[3]",
    "{ game, game }", "{ links = 'only', doors = true }", "{ limit = 0, mover = game }", "{ avoid = all 'tile' }",
    "{ min = 2, max = 1 }", "{ id = 'a1' }", "(function() local t = {} t[1] = t return t end)()",
    "(function() local x = create 'entity' destroy(x) return x end)()", "function() return game end",
];

/// Runs rounds, each with its own seed: a few, or as many as fit in the time that was asked for.
fn rounds(few: u64, mut round: impl FnMut(&mut StdRng)) {
    let number = |name: &str| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    let (start, first) = (Instant::now(), number("FUZZ_SEED").unwrap_or(0));
    let goes_on =
        |seed: &u64| number("FUZZ_SECONDS").map_or(*seed < first + few, |seconds| start.elapsed().as_secs() < seconds);
    let fails = |seed: &u64| {
        std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| round(&mut StdRng::seed_from_u64(*seed)))).is_err()
    };
    let mut count = 0;
    let failing: Vec<u64> = (first..).take_while(goes_on).inspect(|_| count += 1).filter(fails).collect();
    println!("{count} rounds");
    assert!(failing.is_empty(), "it fails with each of these as FUZZ_SEED: {failing:?}");
}

fn one<T: Clone>(rng: &mut StdRng, items: &[T]) -> T {
    items.choose(rng).unwrap().clone()
}

/// Text with a few of its words dropped, doubled, swapped or replaced.
fn mangled(rng: &mut StdRng, text: &str) -> String {
    let letters: Vec<char> = text.chars().collect();
    let mut words: Vec<String> =
        letters.chunk_by(|a, b| a.is_alphanumeric() && b.is_alphanumeric()).map(|word| word.iter().collect()).collect();
    for _ in 0..rng.random_range(1..4) {
        let at = rng.random_range(0..words.len());
        let is_like =
            |word: &&String| word.starts_with(char::is_alphanumeric) == words[at].starts_with(char::is_alphanumeric);
        let like = one(rng, &words.iter().filter(is_like).collect::<Vec<_>>()).clone();
        words[at] = match rng.random_range(0..6) {
            0 => one(rng, ODD_TEXT).to_string(),
            1 => words[at].repeat(rng.random_range(0..3)),
            _ => like,
        };
    }
    words.concat()
}

fn texts(folders: &[&str], extension: &str) -> Vec<String> {
    let files = folders
        .iter()
        .flat_map(|folder| common::files(folder, extension))
        .filter(|file| !file.iter().any(|part| part == "wins"));
    files.map(|file| std::fs::read_to_string(common::root().join(file)).unwrap()).collect()
}

fn started(library: &Library) -> Vec<Game> {
    let start = |id| {
        Game::start(&Rules::load(&library.bundle(library.scenario(id).unwrap()).unwrap()).unwrap(), &Setup::default())
    };
    GAMES.map(|id| start(id).unwrap().0).into()
}

/// Looks at a game in every way, and plays a little. Errors are fine.
fn exercise(game: &mut Game, decisions: usize) {
    for _ in 0..decisions {
        let _ = (game.map(), game.status(), game.piles(true), game.phases(), game.effects(), game.hooks(None));
        let _ = game.suggest(Bot::Random).and_then(|id| game.answer(&id));
    }
}

fn assert_no_crash(output: &common::Output, input: &str) {
    assert!(output.code <= 2 && !output.err.contains("panicked"), "{}\nfrom:\n{input}", output.err);
}

#[test]
fn maps() {
    mangle_maps(&texts(&["scenarios", "tests/boards"], "toml"), 120);
}

#[test]
fn hex_maps() {
    let mut files = texts(&["tests/geometry", "examples"], "toml");
    files.retain(|text| text.contains("style = \"hexes\""));
    assert!(files.len() >= 4);
    mangle_maps(&files, 60);
}

fn mangle_maps(files: &[String], few: u64) {
    let (library, folder) = (rulekeeper::builtin_library().unwrap(), Folder::with(&[]));
    rounds(few, |rng| {
        let original = one(rng, files).replace("\"geometry\"", "\"blank\"").replace("\"boards\"", "\"blank\"");
        // Under `blank` a board loads at once, but only its own keys are known.
        let board = original.find("[board]").map(|at| original[at..].split("\n\n").next().unwrap_or_default());
        let bare = board
            .filter(|_| rng.random_bool(0.8))
            .map(|board| format!("name = 'M'\nruleset = 'blank'\n{}", mangled(rng, board)));
        let text = bare.unwrap_or_else(|| mangled(rng, &original));
        let rules = library
            .bundle(&Scenario::new("m", Source::new("m.toml", &text), None))
            .and_then(|bundle| Rules::load(&bundle));
        if let Ok((mut game, _)) = rules.and_then(|rules| Game::start(&rules, &Setup::default())) {
            exercise(&mut game, 3);
            let names = game.names();
            for _ in 0..20 {
                let (a, b) = (one(rng, &names), one(rng, &names));
                let _ = (game.sight(&a, &b), game.path(&a, &b), game.adjacent(&a), game.visible(&b));
            }
            folder.write("m.toml", &text);
            assert_no_crash(
                &folder.run(one(rng, &["map m.toml", "map m.toml --svg m.svg", "check m.toml --games 0"]), ""),
                &text,
            );
        }
    });
}

#[test]
fn spreadsheets() {
    const SHEET: &str = "My weapons\n\nid,Name,like,Max Ammo,Dice,range,Stand In,copies,deck,text\n\
        flare-gun,Flare Gun,handgun,4,\"red, blue\",3,TRUE,2,item-deck-a,\"It says \"\"bang\"\".\nTwice.\"\n\
        shotgun,,,7,,sight,,,,\n";
    let library = rulekeeper::builtin_library().unwrap();
    rounds(30, |rng| {
        let (sheet, mut library) =
            (mangled(rng, SHEET).replace(',', one(rng, &[",", ",", ";", "\t"])), library.clone());
        let manifest = "name = 'mine'\ninterface = 2\nrequires = ['re2']\nsheets = { weapon = 'cards.csv' }";
        let files = [("pack.toml", manifest), ("cards.csv", &sheet)];
        let loaded =
            Pack::from_files(files.map(|(path, text)| (path.into(), Source::new(path, text)))).and_then(|pack| {
                library.add(pack);
                Rules::load(&library.bundle_pack("mine", false)?)
            });
        match loaded {
            Ok(rules) => drop(rules.articles()),
            Err(error) => assert!(error.to_string().contains("cards.csv"), "{error}\nfrom:\n{sheet}"),
        }
    });
}

#[test]
fn commands() {
    let games = started(&rulekeeper::builtin_library().unwrap());
    let (folder, safe) = (Folder::with(&[]), |word: &&str| !["quit", "exit", "auto"].contains(word));
    let commands: Vec<&str> = COMMAND_WORDS.iter().copied().filter(safe).collect();
    rounds(6, |rng| {
        let at = rng.random_range(0..games.len());
        let names = games[at].names();
        let word = |rng: &mut StdRng| match rng.random_range(0..6) {
            0 => one(rng, ODD_TEXT).replace('\n', ""),
            1 => rng.random_range(-2..9).to_string(),
            2 => one(rng, &games[at].actions().collect::<Vec<_>>()).to_string(),
            3 => format!("{}.{}", one(rng, &names), one(rng, &["health", "at", "open", "hidden", "size"])),
            _ => one(rng, &names),
        };
        let line = |_| match rng.random_range(0..8) {
            0 => "auto 3 random\n".to_string(),
            1 => format!("{} {}\n", word(rng), word(rng)),
            _ => {
                let command = one(rng, &commands);
                (0..rng.random_range(0..4))
                    .fold(command.to_string(), |line, _| line + " " + &word(rng).replace('/', ""))
                    + "\n"
            }
        };
        let input: String = (0..300).map(line).collect();
        let flags = one(rng, &["", "--json", "--dice manual"]);
        assert_no_crash(&folder.run(&format!("play {} --seed 1 --no-autosave {flags}", GAMES[at]), &input), &input);
    });
}

#[test]
fn test_files() {
    let files = texts(&["tests/pig", "tests/debugger", "tests/re2", "tests/ror"], "test");
    rounds(8, |rng| {
        let (text, folder) = (one(rng, &files), Folder::with(&[]));
        let mut cases = text.split("\n===");
        let opening = cases.next().unwrap_or_default().to_string();
        for (case, number) in cases.cycle().zip(0..30) {
            let opening = if rng.random_bool(0.1) { mangled(rng, &format!("{opening} ")) } else { opening.clone() };
            folder.write(&format!("{number}.test"), opening + &mangled(rng, &format!("\n==={case}")));
        }
        assert_no_crash(&folder.run("test", ""), &text);
    });
}

#[test]
fn scripts() {
    let (files, library) = (texts(&["tests/kernel", "tests/boards", "templates"], "lua"), Library::default());
    let odd = ["`", "\\z", "[==[", "]==]", "--[[", "0x", "1e", "\\u{", "::", "<close>", "goto ", "...", "//"];
    rounds(150, |rng| {
        let (original, mut library) = (one(rng, &files), library.clone());
        let script = mangled(rng, &format!("{original}\n-- {}", odd.join(" ")));
        let files = [("pack.toml", "name = 'mine'"), ("a.lua", &script)];
        library.add(Pack::from_files(files.map(|(path, text)| (path.into(), Source::new(path, text)))).unwrap());
        let bundle = library.bundle_pack("mine", false).unwrap();
        let (faults, _) = rulekeeper_engine::check(&bundle, &["mine"], 0);
        match Rules::load(&bundle) {
            Ok(rules) => drop((rules.articles(), rules.lua_definitions(), rules.scenario_schema(), rules.stand_ins())),
            Err(_) => assert!(!faults.is_empty(), "`check` passes what does not load:\n{script}"),
        }
    });
}

/// Changes one thing somewhere inside a value.
fn damage(rng: &mut StdRng, value: &mut Value) {
    let size = |value: &Value| if value.is_array() || value.is_object() { 4 } else { 1 };
    let goes_deeper = rng.random_bool(0.93);
    match value {
        Value::Array(items) if !items.is_empty() => {
            let (at, other) = (rng.random_range(0..items.len()), rng.random_range(0..items.len()));
            match rng.random_range(0..3) {
                _ if goes_deeper => damage(rng, &mut items[at]),
                0 => drop(items.remove(at)),
                1 => items.swap(at, other),
                _ => items.push(items[at].clone()),
            }
        }
        Value::Object(entries) if !entries.is_empty() => {
            let keys: Vec<_> = entries.iter().map(|(key, inner)| (key.clone(), size(inner))).collect();
            let key = &keys.choose_weighted(rng, |(_, size)| *size).unwrap().0;
            if goes_deeper { damage(rng, &mut entries[key]) } else { drop(entries.remove(key)) }
        }
        Value::Number(_) if rng.random_bool(0.7) => *value = rng.random_range(0..120).into(),
        Value::Number(_) => {
            *value = one(rng, &[json!(0), json!(1), json!(-1), json!(i32::MAX), json!(u32::MAX), json!(u64::MAX)])
        }
        Value::Bool(flag) => *flag = !*flag,
        Value::String(_) => {
            *value = one(rng, &[ODD_TEXT, &["turn", "round", "cell", "pile", "act", "start", "arrow", "door"]].concat())
                .into()
        }
        _ => *value = one(rng, &[json!(3), json!(40), json!([0]), json!({ "cell": 0 }), json!(null)]),
    }
}

#[test]
fn saves() {
    let library = rulekeeper::builtin_library().unwrap();
    let saved = |mut game: Game| {
        exercise(&mut game, 6);
        serde_json::from_str::<Value>(&game.save().to_json()).unwrap()
    };
    let saves: Vec<Value> = started(&library).into_iter().map(saved).collect();
    rounds(150, |rng| {
        let mut save = one(rng, &saves);
        let part = one(
            rng,
            &["", "/position", "/position/checkpoint", "/position/checkpoint/entities", "/position/checkpoint/board"],
        );
        for _ in 0..rng.random_range(1..3) {
            save["game"].pointer_mut(part).into_iter().for_each(|inner| damage(rng, inner));
        }
        let text = if rng.random_bool(0.1) { mangled(rng, &save.to_string()) } else { common::resealed(save) };
        if let Ok((mut game, _)) =
            Save::parse(&Source::new("a.save", &text)).and_then(|save| Game::load(&library, &save))
        {
            exercise(&mut game, 8);
            let _ = (game.undo(), game.replay(), game.log(), game.lua("destroy(all('tile')[1])"), game.map());
        }
    });
}

#[test]
fn the_script_interface() {
    let (library, mut subjects) = (rulekeeper::builtin_library().unwrap(), Vec::new());
    for mut game in started(&library) {
        exercise(&mut game, 4);
        let articles = game.rules().articles();
        let functions =
            articles.iter().filter(|own| own.pack == "kernel" && own.what == "function").map(|own| own.name.clone());
        let events = articles.iter().filter(|own| own.what == "event").map(|own| format!("emit.{}", own.name));
        let declared = articles.iter().filter(|own| own.what != "function").map(|own| format!("{:?}", own.name));
        subjects.push((game, functions.collect::<Vec<_>>(), events.collect::<Vec<_>>(), declared.collect::<Vec<_>>()));
    }
    rounds(60, |rng| {
        let (game, functions, events, declared) = subjects.choose(rng).unwrap();
        let mut game = game.clone();
        let argument =
            |rng: &mut StdRng| if rng.random_bool(0.2) { one(rng, declared) } else { one(rng, ODD_LUA).to_string() };
        for _ in 0..60 {
            let arguments = (0..rng.random_range(0..5)).map(|_| argument(rng)).collect::<Vec<_>>().join(", ");
            let field = one(
                rng,
                &[
                    "open",
                    "sides",
                    "hidden",
                    "capacity",
                    "size",
                    "live",
                    "face_down",
                    "tile_exits",
                    "scenario",
                    "tier",
                    "init",
                ],
            );
            let function = one(rng, functions);
            let code = match (rng.random_range(0..10), function.split_once(':')) {
                (0, _) => format!("({}).{field} = {}", argument(rng), argument(rng)),
                (1, _) => format!(
                    "{}({{ {} = {} }})",
                    one(rng, events),
                    one(rng, &["who", "to", "pile", "dice", "target"]),
                    argument(rng)
                ),
                (_, Some((_, method))) => format!("({}):{method}({arguments})", argument(rng)),
                _ => format!("{function}({arguments})"),
            };
            let _ = game.lua(&code);
        }
        exercise(&mut game, 4);
        let _ = game.suggest(Bot::Greedy);
        assert!(
            Save::parse(&Source::new("a.save", &game.save().to_json())).is_ok(),
            "a game that a script has reached must load"
        );
    });
}
