//! Cards in spreadsheets, as designers and their programs save them.

mod common;

use common::{Folder, Live};
use rayon::prelude::*;
use serde_json::{Value, json};

const RULES: &str = r#"
die "red" { faces = { 1, 2 } }
die "dark-blue" { faces = { 3, 4 } }
kind "gun" {
  fields = {
    max_ammo = "integer",
    weight = 1.5,
    is_loud = false,
    dice = { "id:die[]", default = {} },
    tags = { "string[]", default = {} },
    ranges = { "number[]", default = {} },
    grip = { one_of("one-handed", "two-handed"), default = "one-handed" },
    reach = { "integer|'sight'", default = 1 },
    shot = { "table", default = {} },
    aim = "function?",
  },
}
gun "pistol" { name = "Pistol", max_ammo = 6, shot = { damage = 1, push = true } }
"#;

fn with_sheet(sheet: impl AsRef<[u8]>) -> Folder {
    let folder = Folder::with(&[
        ("base/pack.toml", "name = 'base'\ninterface = 2"),
        ("base/rules.lua", RULES),
        ("base/scenarios/range.toml", "name = 'Range'\nruleset = 'base'"),
        ("own/pack.toml", "name = 'own'\ninterface = 2\nrequires = ['base']\nsheets = { gun = 'Guns.csv' }"),
    ]);
    folder.write("own/guns.csv", sheet);
    folder
}

const GAME: &str = "base/range --pack base --pack own";

fn value(folder: &Folder, code: &str) -> Value {
    let reply = folder.pipe(GAME, &[&format!("lua {code}")]).remove(1);
    assert_eq!(reply["ok"], true, "{reply}");
    reply["result"].clone()
}

fn complaint(sheet: impl AsRef<[u8]>) -> String {
    let output = with_sheet(sheet).run(&format!("play {GAME}"), "");
    assert_eq!(output.code, 1, "{}", output.out);
    output.err
}

#[test]
fn a_cell_is_read_by_its_fields_type() {
    let cells = [
        ("weight", "2.25", json!(2.25)),
        ("weight", "\"2,25\"", json!(2.25)),
        ("weight", "1.125", json!(1.125)),
        ("reach", "3.00", json!(3)),
        ("reach", "−2", json!(-2)),
        ("reach", "Sight", json!("sight")),
        ("Is Loud", "TRUE", json!(true)),
        ("isLoud", "x", json!(true)),
        ("is_loud", "No", json!(false)),
        ("Grip", "Two Handed", json!("two-handed")),
        ("dice", "\"red, Dark Blue\"", json!(["red", "dark-blue"])),
        ("dice", "red red dark-blue", json!(["red", "red", "dark-blue"])),
        ("tags", "\"old, bent; cheap\"", json!(["old, bent", "cheap"])),
        ("tags", "\"one\ntwo\"", json!(["one", "two"])),
        ("ranges", "1|2.5", json!([1, 2.5])),
        ("shot", "\"damage = 2, tags = ['fire']\"", json!({ "damage": 2, "tags": ["fire"] })),
        ("Shot.Far.Damage", "3", json!({ "far": { "damage": 3 } })),
        ("text", "007", json!("007")),
        ("text", "'+1 to hit", json!("+1 to hit")),
        ("text", "'Tis old", json!("'Tis old")),
        ("stand_in", "TRUE", json!(true)),
        ("stand_in", "weight", json!(["weight"])),
    ];
    cells.par_iter().for_each(|(heading, cell, expected)| {
        let field = heading.split('.').next().unwrap().replace("isLoud", "is loud").to_lowercase().replace(' ', "_");
        let folder = with_sheet(format!("id,max_ammo,{heading}\nrifle,5,{cell}\n"));
        assert_eq!(value(&folder, &format!("definition('rifle').{field}")), *expected, "{heading}: {cell}");
    });
}

#[test]
fn files_are_read_as_spreadsheets_save_them() {
    let tabbed = "\u{feff}id\tMax Ammo\tName\r\nrifle\t5\tÉpée, long\r\n";
    let files: [Vec<u8>; 6] = [
        "\u{feff}ID,Max Ammo,Name\r\nrifle,5,\"Épée, long\"\r\n".into(),
        "sep=;\nMy guns, second draft;;\n;;\nId;MAX AMMO;Name\n\n;;\nRifle;5;Épée, long\n;;\n".into(),
        ",\"id\",\"max-ammo\",\"name\",# notes,,\n, rifle , 5 ,\"Épée, long\",check this,,".into(),
        "id,max_ammo,name\r# long guns\rrifle,5,\"Épée, long\"\rid,max_ammo,name\r".into(),
        tabbed.into(),
        tabbed.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    files.par_iter().for_each(|file| {
        let read =
            value(&with_sheet(file), "{ definition('rifle').max_ammo, definition('rifle').name, #definitions 'gun' }");
        assert_eq!(read, json!([5, "Épée, long", 2]), "{}", String::from_utf8_lossy(file));
    });
}

#[test]
fn what_is_wrong_or_ambiguous_is_told_with_its_row_and_column() {
    let faults = [
        (
            "id,max_ammo\nrifle,\"1,000\"",
            "guns.csv:2: row 2, column B: `max_ammo` is `1,000`, which may mean 1000 or 1.000",
        ),
        ("id;max_ammo;weight\nrifle;1;1.500", "row 2, column C: `weight` is `1.500`, which may mean"),
        ("id;max_ammo;ranges\nrifle;1;1,5", "row 2, column C: `ranges` is `1,5`, whose comma may"),
        ("id,max_ammo\nrifle,2.5", "row 2, column B: `max_ammo` must be a whole number, not `2.5`"),
        ("id,max_ammo\nrifle,#REF!", "row 2, column B: `max_ammo` holds #REF!"),
        ("Guns\n\nid,text,max_ammo\nrifle,\"two\nlines\",1\n\nbow,,many", "guns.csv:7: row 6, column C:"),
        ("id,max_ammo,is_loud\nrifle,1,maybe", "row 2, column C: `is_loud` must be TRUE or FALSE"),
        (
            "id,max_ammo,dice\nrifle,1,\"red, rad\"",
            "has an item that must be the id of a die, not `rad`; did you mean `red`?",
        ),
        ("id,max_ammo,grip\nrifle,1,three", "`grip` cannot be `three`; it can be one-handed, two-handed"),
        ("id,max_ammo,aim\nrifle,1,function() end", "`aim` is code"),
        ("id,Max Amo\nrifle,1", "row 1, column B: the kind `gun` has no field `max_amo`"),
        ("id,max_ammo,Max Ammo\nrifle,1,2", "row 1, column C: an earlier column is `Max Ammo` too"),
        ("id,max_ammo,name\nrifle,1,Long, thin", "row 2, column D: this column has no heading"),
        ("id,max_ammo\nrifle,1\nRifle,2", "row 3, column A: row 2 of own/guns.csv has the id `rifle` too"),
        ("id,max_ammo\n,1", "row 2, column A: this row needs an id"),
        ("id,max_ammo,name\nrifle,1,\"Long\nbow,2,Short", "row 2, column C: a quote opens here"),
        ("name,max_ammo\nrifle,1", "guns.csv:1: no row has the heading `id`"),
        ("", "guns.csv:1: no row has the heading `id`"),
        ("id,name\nrifle,Rifle", "guns.csv:2: gun \"rifle\": `max_ammo` is missing"),
    ];
    faults.par_iter().for_each(|(sheet, words)| {
        let told = complaint(sheet);
        assert!(told.contains(words) && told.matches("guns.csv:").count() == 1, "{sheet}\n{told}");
    });
    assert!(complaint(b"id,name\nrifle,\xc9p\xe9e").contains("guns.csv:2: this line is in another encoding"));
}

#[test]
fn the_manifest_must_name_a_kind_and_a_file_in_the_pack() {
    let folder = with_sheet("id\n");
    folder.write("outside.csv", "id\n");
    for (sheets, words) in [
        ("gum = 'guns.csv'", "no kind is called `gum`; did you mean `gun`?"),
        ("gun = 'gun.csv'", "the pack has no file `gun.csv`"),
        ("gun = '../outside.csv'", "the pack has no file"),
        ("gun = 'guns.xlsx'", "a sheet is a CSV file"),
    ] {
        folder.write("own/pack.toml", format!("name = 'own'\nrequires = ['base']\nsheets = {{ {sheets} }}"));
        let told = folder.run(&format!("play {GAME}"), "").err;
        assert!(told.contains("pack.toml:3: ") && told.contains(words), "{told}");
    }
}

#[test]
fn a_row_corrects_what_exists_and_scripts_extend_a_row() {
    let folder = with_sheet("id,like,max_ammo,shot.damage,name\npistol,,8,2,\ncarbine,pistol,,,Carbine\n");
    folder.write("own/a.lua", "extend.gun 'carbine' { aim = function() return 3 end, name = 'Short rifle' }");
    let pistol = "{ definition('pistol').name, definition('pistol').max_ammo, definition('pistol').shot }";
    assert_eq!(value(&folder, pistol), json!(["Pistol", 8, { "damage": 2, "push": true }]));
    let carbine = "{ definition('carbine').name, definition('carbine').max_ammo, create('carbine'):aim() }";
    assert_eq!(value(&folder, carbine), json!(["Short rifle", 8, 3]));
    assert!(folder.run("doc carbine --for own --pack base", "").out.contains("guns.csv:3"));
}

#[test]
fn a_file_that_no_sheet_names_is_not_read() {
    let folder = with_sheet("id\n");
    folder.write("own/old.csv", b"\xff\xfe\x00");
    assert_eq!(value(&folder, "#definitions 'gun'"), 1);
}

#[test]
fn reloads_and_saves_follow_a_sheet() {
    let folder = with_sheet("id,max_ammo\nrifle,5\n");
    let mut game = Live::start(folder.path(), &format!("play {GAME} --json --watch"));
    game.reply();
    game.ask("spawn rifle game as mine");
    game.ask("save kept.save");
    folder.write("own/guns.csv", "id,max_ammo\nrifle,7\n");
    let reply = game.ask("lua mine.max_ammo");
    assert_eq!(reply["result"], 7);
    assert!(reply["reloaded"]["changes"].to_string().contains("rifle"), "{reply}");
    let replies = folder.pipe("--load kept.save", &["lua mine.max_ammo"]);
    assert!(replies[0]["log"].to_string().contains("`own`"), "{}", replies[0]);
    assert_eq!(replies[1]["result"], 7);
}

#[test]
fn a_box_of_sheets_changes_nothing_until_it_is_corrected() {
    let games = [
        ("re1", "re1/gunshot"),
        ("re2", "re2/3a"),
        ("re3", "re3/warehouse"),
        ("ddd", "ddd/house"),
        ("ror", "ror/titanic-plains"),
    ];
    games.par_iter().for_each(|(game, scenario)| {
        let folder = Folder::with(&[]);
        let made = folder.run(&format!("new box mine --for {game} --sheets"), "");
        assert!(made.code == 0 && made.out.contains(".csv"), "{}", made.err);
        let digest = |flags: &str| {
            let output =
                folder.run(&format!("sim {scenario} {flags} --games 3 --seed 1 --max-decisions 300 --json"), "");
            serde_json::from_str::<Value>(&output.out).expect(&output.err)["digest"].clone()
        };
        assert_eq!(digest("--pack mine"), digest(""), "{game}");
    });
}

#[test]
fn text_that_is_written_into_a_sheet_stays_text() {
    let folder = with_sheet("id\n");
    let name = r#"=HYPERLINK("x"), y"#;
    let card = format!(
        "gun 'bomb' {{ name = [[{name}]], text = '-1 to hit', max_ammo = -1, tags = {{ '@a' }}, stand_in = true }}"
    );
    folder.write("base/more.lua", card);
    assert_eq!(folder.run("new box mine --for base --sheets", "").code, 0);
    let sheet =
        "\u{feff}id,name,max_ammo,tags,text,stand_in\nbomb,\"'=HYPERLINK(\"\"x\"\"), y\",-1,'@a,'-1 to hit,TRUE\n";
    assert_eq!(folder.read("mine/gun.csv"), sheet);
    let replies = folder.pipe("base/range --pack base --pack mine", &["lua definition('bomb').name"]);
    assert_eq!(replies[1]["result"], name);
}
