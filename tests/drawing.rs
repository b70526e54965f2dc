//! Hexes, zones, terrain, large figures and facing, in the terminal and as SVG.

mod common;

use common::Folder;
use insta::assert_snapshot;

const RULES: &str = r#"
kind "piece" {}
piece "scout" { name = "Scout", size = 1, ink = "blue" }
piece "ogre" { name = "Ogre", size = 1, ink = "red", footprint = "XX/XX" }
piece "crate" { name = "Crate", symbol = "c" }
tile "hall" { floor_plan = { map = "XX/XX", exits = true } }
phase "game" { actions = true, team = function() return { game } end }
action "wait" { run = function() end }
"#;

const GRID: &str = r#"
map = "AAAABB\nAAAABB\nAAA.BB"
walls = ["a1|b1"]
doors = ["d1|e1", { between = "d2|e2", open = true }]

[cells]
c1 = { name = "Mud", move_cost = 2 }
c2 = { name = "Mud", move_cost = 2 }
f3 = { name = "Trees", symbol = "&", ink = "green" }
f1 = { name = "Well" }

[pieces]
ogre = ["a2"]
scout = ["c2"]
crate = ["e2"]
"#;

const ZONES: &str = r#"
style = "areas"
map = "AAAA\nAAAA\nAAA."
zones = { plaza = ["a1:b2", "a3"], shop = "c1:c2", yard = "b3:c3" }
walls = ["b2|b3"]
doors = ["b1|c1"]

[cells]
yard = { name = "Mud", move_cost = 3 }

[pieces]
scout = ["plaza"]
"#;

fn folder(board: &str) -> Folder {
    let scenario = format!("name = 'Trial'\nruleset = 'mine'\n[board]\n{board}");
    Folder::with(&[
        ("mine/pack.toml", "name = 'mine'"),
        ("mine/a.lua", RULES),
        ("mine/scenarios/trial.toml", &scenario),
    ])
}

/// What the prompt prints for the last of some lines, and the picture after them.
fn drawn(board: &str, lines: &str) -> (String, String) {
    let folder = folder(board);
    let output = folder.run("play mine/trial --pack mine --seed 1", format!("{lines}\nmap x.svg\n"));
    assert_eq!((output.code, &*output.err), (0, ""), "{}", output.out);
    let last = output.out.rsplit("\n> ").nth(1).unwrap();
    (last.into(), folder.read("x.svg"))
}

fn map(board: &str) -> String {
    let output = folder(board).run("map mine/trial --pack mine", "");
    assert_eq!(output.code, 0, "{}", output.err);
    output.out
}

#[test]
fn grids_show_terrain_large_figures_and_facing() {
    for (name, style, [scout, ogre]) in [
        ("squares", "", ["east", "north"]),
        ("flat_hexes", "style = 'hexes'", ["south-east", "north"]),
        ("pointed_hexes", "style = 'hexes'\ntops = 'pointed'", ["north-west", "east"]),
    ] {
        let lines = format!("lua scout1.facing, ogre1.facing = '{scout}', '{ogre}'\npath b1 e3");
        let (text, picture) = drawn(&format!("{style}{GRID}"), &lines);
        assert_snapshot!(name, text);
        assert_eq!(picture.matches("<title>Ogre</title>").count(), 1);
        assert_eq!(picture.matches(") rotate(").count(), 2);
        assert_eq!(picture.matches("url(#hatch)").count(), 2);
    }
}

#[test]
fn a_zone_is_one_room() {
    let (text, picture) = drawn(ZONES, "lua scout1.facing = 'west'\nmap");
    assert_snapshot!("zones", text);
    assert_snapshot!("zones_svg", picture);
}

#[test]
fn roads_join_zones() {
    let board = "cells = { town = ['a1:b1', 'a2'], farm = 'd1:d2', inn = 'b3' }\nborders = ['town|farm', 'inn|farm']";
    assert_snapshot!("roads", map(board));
}

#[test]
fn a_cut_name_is_marked_and_given_whole() {
    let board = "cells = { north-gate-of-the-old-town-wall-2 = 'a1', inn = 'b1' }\n[cells]\ninn = { name = '<b>&' }";
    let (text, picture) = drawn(board, "map");
    for drawing in [&text, &picture] {
        assert!(drawing.contains('…') && drawing.contains("north-gate-of-the-old-town-wall-2 at a1"), "{drawing}");
    }
    assert!(picture.contains("inn &lt;b&gt;&amp;") && !picture.contains("<b>"));
    assert_snapshot!(
        "tile_names",
        map("style = 'squares'\nstock = { gatehouse = { is = 'hall', at = 'a1' }, B = { is = 'hall', at = 'c1' } }")
    );
}

#[test]
fn a_wide_map_of_hexes_narrows_to_80_columns() {
    for tops in ["flat", "pointed"] {
        // Off a terminal there are 110 columns, so 25 hexes have as little room each as 18 have in 80.
        let text = map(&format!("style = 'hexes'\ntops = '{tops}'\nmap = '''\n{0}\n{0}'''", "A".repeat(25)));
        assert!(text.lines().all(|line| line.chars().count() <= 80 + 7 * 4), "{text}");
    }
}
