//! A seat is told nothing that it has not seen, and neither is its bot.

mod common;

use common::Folder;
use rayon::prelude::*;
use serde_json::{Value, json};

const DUEL: &str = r#"
kind "player" { unique = true, fields = { gold = { "integer", default = 3, secret = true } } }
player "ann" { name = "Ann" }
player "bob" { name = "Bob" }
kind "card" { fields = { rank = 0 }, defaults = { deck = "deck", copies = 1 } }
for rank, id in ipairs { "deuce", "five", "nine", "king", "ace" } do card(id) { name = id, rank = rank } end
pile "deck" { face_down = true }
pile "table" {}
pile "ann-hand" { face_down = true, seen_by = "ann" }
pile "bob-hand" { face_down = true, seen_by = "bob" }
local function hand(who) return find(who.id .. "-hand") end
ruleset "duel" { seats = "player", party = { "ann", "bob" }, look_ahead = 8,
  status = function() return { text("Bob has {}", find("bob-hand"):contents()) } end }
phase "game" { parts = { "turn", "showdown" }, run = function()
  find("deck"):shuffle()
  for _, who in ipairs(party()) do
    for _ = 1, 2 do say("{} draws {}.", who, find("deck"):draw(hand(who))) end
    tell(who, "{} has a secret.", who)
  end
end }
phase "turn" { each = party, actions = true }
action "play" { args = { pick("card", function(who) return hand(who):contents() end) },
  run = function(who, card) place(card, find "table") who.gold = who.gold + card.rank end_phase "turn" end }
action "steal" { limit = "once per turn",
  args = { pick("card", function(who) return hand(list.without(party(), who)[1]):contents() end) },
  run = function(who, card) place(card, hand(who)) end }
action "hoard" { secret = true, limit = "once per turn", args = { pick("integer", function() return { 71, 72 } end) },
  run = function(who, amount) who.gold = who.gold + amount - 71 end }
phase "showdown" { run = function()
  local signs = choose_secretly(party(), "Which sign?", { "rock", "paper" })
  say("{} against {}.", signs[find "ann"], signs[find "bob"])
  finish("won", "It is over.", { find("ann").gold > find("bob").gold and "ann" or "bob" })
end }
"#;

fn game(name: &str, rules: &str) -> Folder {
    let (manifest, scenario) = (format!("name = '{name}'\ninterface = 2"), format!("name = 'x'\nruleset = '{name}'"));
    Folder::with(&[("p/pack.toml", &manifest), ("p/rules.lua", rules), ("p/scenarios/x.toml", &scenario)])
}

fn wins(folder: &Folder, args: &str) -> Value {
    let output = folder.run(&format!("sim {args} --pack p --seed 1 --json"), "");
    assert_eq!(output.code, 0, "{}", output.err);
    serde_json::from_str::<Value>(&output.out).unwrap()["wins"].clone()
}

/// Lua that changes all that some seats have not seen, or that makes the same moves and changes nothing.
fn scramble(seats: &[String], differs: bool) -> String {
    let seats = json!(seats).to_string().replace('[', "{").replace(']', "}");
    format!(
        "lua local seats, differs = {seats}, {differs} \
         local function unknown(things) return list.filter(things, function(it) return not knows(seats, it) end) end \
         local function swap(a, b) \
           local here, there = a.at, b.at \
           place(a, there) place(b, there) place(differs and b or a, here) \
         end \
         for _, pile in ipairs(all 'pile') do \
           local own = pile.seen_by and unknown(pile:contents())[1] \
           for _, deck in ipairs(own and all 'pile' or {{}}) do \
             local other = not deck.seen_by and deck.face_down and unknown(deck:contents())[1] \
             if other and other.kind == own.kind then swap(own, other) break end \
           end \
         end \
         local pieces = unknown(list.filter(all 'entity', function(it) return it.concealed end)) \
         if pieces[2] and pieces[1].kind == pieces[#pieces].kind then \
           local a, b = pieces[1], pieces[#pieces] \
           local deck = list.find(all 'pile', function(it) return it.face_down and not it.seen_by end) \
           local here, there = a.at, b.at \
           place(a, deck) place(b, deck) place(differs and b or a, here) place(differs and a or b, there) \
         end \
         if exists 'bob' and not knows(seats, bob, 'gold') then bob.gold = differs and 40 or 41 end \
         reseed(differs and 11 or 12)"
    )
}

fn queries(view: &Value, option: &str, seat: &str) -> Vec<String> {
    let plain = "view, status, piles, map, options, log 999, history 999, why, why 1, diff, diff 0, hooks, effects, queue, \
        hint, hint greedy, show nothing-at-all, whynot nothing, whynot play nothing, why nothing.at, piles reveal";
    let mut lines: Vec<String> = plain.split(", ").map(Into::into).collect();
    lines.extend([
        format!("odds {option} #all 'entity' % 2 == 0"),
        format!("show {seat}"),
        format!("why {seat}.score"),
    ]);
    for pile in view["piles"].as_array().unwrap().iter().map(|pile| pile["id"].as_str().unwrap()) {
        lines.extend([format!("show {pile}"), format!("show {pile}:1"), format!("why {pile}:1.at")]);
    }
    lines.extend(["auto 1 random", "undo", "auto 1 greedy", "undo", "auto 1 search"].map(Into::into));
    lines
}

/// Plays some decisions, and compares what the seats that are then asked get from two games that differ unseen.
fn compare_twins(folder: &Folder, args: &str, decisions: usize) -> bool {
    let bot = if decisions.is_multiple_of(2) { "random" } else { "greedy" };
    let opening = [format!("auto {decisions} {bot}"), "view".into()];
    let view = folder.pipe(args, &[&opening[0], &opening[1]])[2]["result"].clone();
    let Some(who) = view["decision"]["who"].as_str() else { return false };
    let seats: Vec<String> =
        if who == "team" { serde_json::from_value(view["party"].clone()).unwrap() } else { vec![who.into()] };
    let lines = queries(&view, view["decision"]["options"][0]["id"].as_str().unwrap(), &seats[0]);
    let [mut first, mut second] = [true, false].map(|differs| {
        let saved = folder.pipe(args, &[&opening[0], &scramble(&seats, differs), "save twin.save"]);
        assert!(saved.iter().all(|reply| reply["ok"] == true), "{args}: {}", saved[2]["error"]);
        let packs = args.split_once(" --pack").map_or(String::new(), |(_, rest)| format!("--pack{rest}"));
        let args = format!("--load twin.save --seat {} --effort 1 --no-autosave {packs}", seats.join(","));
        (saved[3]["hash"].clone(), folder.pipe(&args, &lines.iter().map(String::as_str).collect::<Vec<_>>()))
    });
    assert_ne!(first.0, second.0);
    for (at, (own, other)) in first.1.iter_mut().zip(&mut second.1).enumerate() {
        let line = at.checked_sub(1).map_or("the opening", |at| &lines[at]);
        let what = format!("{args}, after {decisions} decisions, as {seats:?}: {line}");
        match line.split(' ').next() {
            // What follows a bot's choice may bring a secret to light.
            Some("auto") => assert_eq!(own["result"], other["result"], "{what}"),
            // Samples are taken for a time, and not up to a number.
            Some("odds") if own["result"]["trials"] != other["result"]["trials"] => {
                assert_eq!(own["result"]["exact"], false)
            }
            _ => assert_eq!(own, other, "{what}"),
        }
    }
    true
}

#[test]
fn positions_that_differ_unseen_give_a_seat_the_same_replies_and_its_bots_the_same_choices() {
    let keeper = format!("{} --pack {}", "keeper/barrow", common::root().join("examples/keeper").display());
    let games = ["re1/west-1a", "re2/2a", "re3/downtown-1", "ddd/house", "ror/titanic-plains"];
    let mut trials: Vec<(String, usize)> =
        games.iter().flat_map(|&game| [2, 15].map(|count| (game.into(), count))).collect();
    trials.extend([1, 2, 4, 5, 8, 11, 14, 17, 23].map(|count| (keeper.clone(), count)));
    trials.extend([1, 2, 3, 4].map(|count| ("duel/x --pack p".to_string(), count)));
    let compared = trials.par_iter().filter(|(args, decisions)| {
        compare_twins(&game("duel", DUEL), &format!("--seed {decisions} {args}"), *decisions)
    });
    assert!(compared.count() >= trials.len() - 3);
}

#[test]
fn no_reply_names_what_a_seat_has_never_seen() {
    let folder = game("duel", DUEL);
    let stacked = ["stack deck deuce five nine king", "save start.save"];
    assert_eq!(folder.pipe("duel/x --pack p --seed 3", &stacked)[2]["ok"], true);
    let hand =
        folder.pipe("duel/x --pack p --seed 3", &["lua list.map(bob_hand:contents(), function(c) return c.def end)"]);
    let lines = [
        "trace",
        "hoard 71",
        "undo",
        "why",
        "view",
        "status",
        "piles",
        "diff 0",
        "history",
        "show bob-hand",
        "show bob",
        "hint",
    ];
    let told = json!(folder.pipe("duel/x --pack p --seed 3 --seat ann", &lines)).to_string();
    for secret in hand[1]["result"].as_array().unwrap().iter().map(|card| card.as_str().unwrap()) {
        assert!(!told.contains(secret), "{secret} is in {told}");
    }
    assert!(
        told.contains("Bob draws a hidden card")
            && told.contains("Ann has a secret")
            && !told.contains("Bob has a secret")
    );
}

#[test]
fn set_up_tells_the_party_no_secret_unasked() {
    let why =
        |scenario: &str, line: &str| common::pipe(&format!("{scenario} --seed 3"), &[line])[1]["result"].to_string();
    let has_move = |text: &str, id: &str, to: &str| {
        text.split("\"text\":")
            .any(|line| line.starts_with(&format!("\"{id}")) && line.split('"').nth(1).unwrap().contains(to))
    };
    assert!(has_move(&why("re1/west-1a", "why reveal"), "zombie", "-> unlaid"));
    assert!(!why("re1/west-1a", "why").contains("-> unlaid"));
    let chips = |line| {
        why("ddd/house", line)
            .split("\"text\":\"")
            .filter(|text| text.contains(".at: spare-chips-3 -> door-chips-3\""))
            .map(|text| text.starts_with("a card"))
            .collect::<Vec<_>>()
    };
    assert_eq!((chips("why"), chips("why reveal")), (vec![true], vec![false]));
}

#[test]
fn a_seat_can_only_play_and_ask() {
    let folder = game("duel", DUEL);
    let forbidden = [
        "lua 1",
        "set ann.gold 9",
        "place ace1 table",
        "stack deck ace",
        "force d6 1",
        "reseed 1",
        "piles reveal",
        "why reveal",
        "show deck reveal",
        "save x.save",
        "load x.save",
        "record x.test",
        "replay",
        "reload",
        "break draw",
        "watch 1",
        "step",
        "disable play",
        "bob play ace1",
        "why bob.gold",
    ];
    let replies = folder.pipe("duel/x --pack p --seat ann", &forbidden);
    for (line, reply) in forbidden.iter().zip(&replies[1..]) {
        assert_eq!((&reply["ok"], &reply["hash"]), (&json!(false), &replies[0]["hash"]), "{line}");
    }
    assert_eq!(replies[0]["seed"], Value::Null);
    assert_eq!(folder.run("play duel/x --pack p --seat anne", "").code, 2);
}

#[test]
fn undo_comes_back_to_the_seats_own_decision_and_resuming_keeps_the_seat() {
    let folder = game("duel", DUEL);
    let replies =
        folder.pipe("duel/x --pack p --seed 3 --seat bob --bot random", &["undo", "auto 1", "undo", "redo", "history"]);
    assert!(replies.iter().all(|reply| reply["decision"]["who"] == "bob"), "{}", json!(replies));
    assert_eq!(
        (&replies[1]["ok"], &replies[3]["hash"], &replies[4]["hash"]),
        (&json!(false), &replies[0]["hash"], &replies[2]["hash"])
    );
    assert_eq!(replies[5]["result"].as_array().unwrap().len(), 2);
    let resumed = folder.pipe("--resume", &["lua 1"]);
    assert_eq!((&resumed[0]["hash"], &resumed[1]["ok"]), (&replies[5]["hash"], &json!(false)));
}

#[test]
fn secret_choices_are_made_in_any_order_and_shown_together() {
    let folder = game("duel", DUEL);
    let play = |signs: [&str; 2]| {
        let lines = ["lua end_phase 'turn'", "lua end_phase 'turn'", signs[0], signs[1]];
        folder.pipe("duel/x --pack p --seed 3", &lines)
    };
    let (first, second) = (play(["ann rock", "bob paper"]), play(["bob paper", "ann rock"]));
    assert_eq!(
        (&first[2]["decision"]["who"], &first[3]["decision"]["who"], &first[3]["log"]),
        (&json!("team"), &json!("bob"), &json!([]))
    );
    assert_eq!((&first[4]["log"], &first[4]["winners"]), (&json!(["rock against paper."]), &json!(["bob"])));
    assert_eq!(first[4], second[4]);
}

const GUESSING: &str = r#"
kind "player" { unique = true }
player "ann" {} player "bob" {}
kind "prize" {}
prize "gold" { deck = "bag", copies = 1 } prize "lead" { deck = "bag", copies = 1 }
pile "bag" { face_down = true } pile "left" { face_down = true } pile "right" { face_down = true }
ruleset "guess" { seats = "player", party = { "ann", "bob" }, look_ahead = 4 }
phase "game" { run = function()
  local ann, bob, bag = find "ann", find "bob", find "bag"
  bag:shuffle()
  GAME
  finish("won", nil, { is_right and bob or ann })
end }
"#;

#[test]
fn no_bot_guesses_better_than_chance() {
    let games = [
        "bag:draw(find 'left') bag:draw(find 'right') local is_right = find(choose(bob, '?', { 'left', 'right' })):has 'gold'",
        "place(bag:contents()[1], find 'left') local is_right = choose(bob, '?', { 'gold', 'lead' }) == find('left'):draw().def",
        "local is_right = choose(bob, '?', bag:contents()):is 'gold'",
        "for _, own in ipairs(bag:contents()) do own.concealed = true place(own, ann) end \
         local is_right = choose(bob, '?', ann:contents()):is 'gold'",
        "for _, own in ipairs(bag:contents()) do own.concealed = true end place(bag:draw(find 'left'), ann) \
         local is_right = choose(bob, '?', { 'gold', 'lead' }) == ann:contents()[1].def",
        "local signs = choose_secretly(party(), '?', { 1, 2 }) local is_right = signs[ann] == signs[bob]",
    ];
    for (rules, bot) in games.iter().flat_map(|rules| ["greedy", "search"].map(|bot| (rules, bot))) {
        let won =
            wins(&game("guess", &GUESSING.replace("GAME", rules)), &format!("guess/x --games 200 --bot bob={bot}"));
        assert!((75..=125).contains(&won["bob"].as_u64().unwrap()), "{bot}: {won}: {rules}");
    }
    let shown = "look_at(bob, bag, 1) local is_right = choose(bob, '?', { 'gold', 'lead' }) == bag:draw().def";
    assert_eq!(
        wins(&game("guess", &GUESSING.replace("GAME", shown)), "guess/x --games 40 --bot greedy"),
        json!({ "ann": 0, "bob": 40 })
    );
}

#[test]
fn each_bot_plays_for_its_own_side() {
    let rules = r#"
        kind "hero" { unique = true } hero "ann" { plays_for = "light" }
        kind "lord" { unique = true, automatic = true } lord "keeper" { plays_for = "dark" }
        ruleset "sides" { seats = "hero", party = { "ann" }, look_ahead = 1 }
        phase "game" { each = function() return { find "keeper" } end, actions = true }
        action "resign" { run = function() finish "won" end }
        action "crush" { run = function() finish "lost" end }
    "#;
    let folder = game("sides", rules);
    for bot in ["greedy", "dark=search"] {
        assert_eq!(wins(&folder, &format!("sides/x --games 30 --bot {bot}")), json!({ "ann": 0, "keeper": 30 }));
    }
    assert!(folder.run("sim sides/x --pack p --games 30 --bot greedy", "").out.contains("wins of the side dark"));
}

#[test]
fn a_misspelt_seer_is_a_fault_with_its_line() {
    let output = game("duel", &DUEL.replace("seen_by = \"bob\"", "seen_by = \"bobb\"")).run("check p", "");
    assert!(output.err.contains("p/rules.lua:10") && output.err.contains("`bob`"), "{}", output.err);
}
