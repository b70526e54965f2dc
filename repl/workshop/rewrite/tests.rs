use serde_json::{Value, json};

use super::{document, rewritten};

const CELLAR: &str = r#"# The first map.
name   = 'Cellar'  # as in the book
weight = 1.0

[board]
map = '''
AAB
'''
doors = [
  "b1|c1", # the vault
  # upstairs
  { between = "a1|b1" },
]

# Who is at home.
[pieces]
# The vermin.
rat = ["a1", "b1"]
bat = [{ at = "c1", health = 2 }]
"#;

fn after(text: &str, change: impl FnOnce(&mut Value)) -> String {
    let mut wanted = Value::from(document(text).unwrap());
    change(&mut wanted);
    let changed = rewritten(text, wanted.as_object().unwrap()).unwrap();
    assert!(super::is_same(&document(&changed).unwrap().into(), &wanted), "{changed}");
    changed
}

fn list<'a>(wanted: &'a mut Value, pointer: &str) -> &'a mut Vec<Value> {
    wanted.pointer_mut(pointer).unwrap().as_array_mut().unwrap()
}

#[test]
fn the_same_values_change_no_byte() {
    assert_eq!(after(CELLAR, |wanted| wanted["weight"] = json!(1)), CELLAR);
}

#[test]
fn one_change_touches_one_place() {
    assert_eq!(after(CELLAR, |own| own["name"] = json!("Vault")), CELLAR.replace("'Cellar'", "\"Vault\""));
    assert_eq!(after(CELLAR, |own| own["board"]["map"] = json!("AAB\nCC.\n")), CELLAR.replace("AAB\n", "AAB\nCC.\n"));
    assert_eq!(
        after(CELLAR, |own| list(own, "/pieces/rat").push(json!({ "at": "c1" }))),
        CELLAR.replace("\"b1\"]", "\"b1\", \"c1\"]")
    );
    assert_eq!(after(CELLAR, |own| drop(list(own, "/pieces/rat").remove(0))), CELLAR.replace("[\"a1\", ", "["));
    assert_eq!(
        after(CELLAR, |own| own["board"]["doors"][0]["lock"] = json!("key")),
        CELLAR.replace("\"b1|c1\"", "{ between = \"b1|c1\", lock = \"key\" }")
    );
    assert_eq!(
        after(CELLAR, |own| own["pieces"]["bat"][0] = json!({ "at": "c1" })),
        CELLAR.replace("{ at = \"c1\", health = 2 }", "\"c1\"")
    );
}

#[test]
fn comments_outlast_what_they_stood_beside() {
    let changes: [&dyn Fn(&mut Value); 5] = [
        &|own| drop(list(own, "/board/doors").remove(0)),
        &|own| drop(list(own, "/board/doors").remove(1)),
        &|own| list(own, "/board/doors").push(json!({ "between": "a1|a2" })),
        &|own| drop(own["pieces"].as_object_mut().unwrap().shift_remove("rat")),
        &|own| drop(own.as_object_mut().unwrap().shift_remove("pieces")),
    ];
    for change in changes {
        let changed = after(CELLAR, change);
        for comment in ["# The first map.", "# the vault", "# upstairs", "# Who is at home.", "# The vermin."] {
            assert!(changed.contains(comment), "{comment} is not in\n{changed}");
        }
    }
}

#[test]
fn a_comment_stays_on_its_line_as_a_list_grows() {
    for text in ["a = [\n  1, # one\n]\n", "a = [\n  1 # one\n]\n"] {
        let changed = after(text, |own| list(own, "/a").push(json!(2)));
        assert!(changed.starts_with("a = [\n  1, # one\n  2"), "{changed}");
    }
}

#[test]
fn other_ways_of_writing_are_kept() {
    let text = "board.style = \"hexes\"\n\n# first\n[[board.doors]]\nbetween = \"a1|b1\"\n";
    let changed = after(text, |own| list(own, "/board/doors").push(json!({ "between": "b1|c1" })));
    assert_eq!(changed, format!("{text}\n[[board.doors]]\nbetween = \"b1|c1\"\n"));
}

#[test]
fn new_keys_are_laid_out_as_a_person_would() {
    let changed = after("", |own| {
        *own = json!({
            "name": "New",
            "board": { "stock": { "A": { "is": "hall", "at": "a1" } } },
            "tiles": { "A": { "name": "Hall" } },
            "piles": { "deck": { "rat": 2 } },
            "start": ["a1"],
        });
    });
    let expected = "name = \"New\"\nstart = [\"a1\"]\n\n[board.stock]\nA = { is = \"hall\", at = \"a1\" }\n\n\
        [tiles]\nA = { name = \"Hall\" }\n\n[piles.deck]\nrat = 2\n";
    assert_eq!(changed, expected);
}
