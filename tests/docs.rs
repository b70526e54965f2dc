//! The samples in the docs work, their transcripts are true, and the generated pages are fresh.
//!
//! A block whose first line is a comment with a path, `-- mine/cards.lua` or `# mine/tests/cards.test`, is saved
//! there; with ` (continued)` after the path it is added to that file. In a guide, every sample must be such a block,
//! or be copied from the file of this project that it names, and every pack must pass `check` and `test` at the end.
//! A `console` block is typed in, and must come out as shown; `...` stands for any lines, or for a part of one.
//! With `INSTA_UPDATE=always`, padding, line numbers in built-in scripts and the generated pages are brought up to date.

mod common;

use common::{Folder, Live};

const END: &str = "# end of block";

fn without_line_numbers(line: &str) -> String {
    let line = line
        .rsplit_once(".lua:")
        .map(|(before, _)| before)
        .filter(|before| before.contains("scripts/"))
        .unwrap_or(line);
    line.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Whether a line is another, with any text in the place of each `...`.
fn is_cut_from(line: &str, whole: &str) -> bool {
    let Some((start, rest)) = line.split_once("...") else { return line == whole };
    whole
        .strip_prefix(start)
        .is_some_and(|tail| (0..=tail.len()).any(|at| tail.get(at..).is_some_and(|tail| is_cut_from(rest, tail))))
}

/// Pairs each shown line with the printed line that it stands for.
fn align<'a>(shown: &[&'a str], printed: &'a [String]) -> Option<Vec<(&'a str, &'a str)>> {
    match (shown.split_first(), printed.split_first()) {
        (None, _) => printed.is_empty().then(Vec::new),
        (Some((&"...", rest)), _) => (0..=printed.len()).find_map(|skipped| align(rest, &printed[skipped..])),
        (Some((line, rest)), Some((own, more))) => {
            let (wanted, found) = (without_line_numbers(line), without_line_numbers(own));
            let is_cut = wanted.contains("...") && is_cut_from(&wanted, &found);
            let pair = (*line, if is_cut { *line } else { own.as_str() });
            (is_cut || wanted == found).then(|| align(rest, more))?.map(|pairs| [vec![pair], pairs].concat())
        }
        _ => None,
    }
}

fn is_updating() -> bool {
    std::env::var("INSTA_UPDATE").as_deref() == Ok("always")
}

/// Saves a block that names its file, or compares it with the project's. Returns whether it named one.
fn save(folder: &Folder, block: &str) -> bool {
    let (first, rest) = block.split_once('\n').unwrap();
    let named = first.strip_prefix("-- ").or(first.strip_prefix("# ")).unwrap_or_default();
    let (file, is_continued) = named.strip_suffix(" (continued)").map_or((named, false), |file| (file, true));
    if !file.contains('/') || file.contains(' ') {
        return false;
    }
    if ["scripts/", "scenarios/", "examples/", "tests/"].iter().any(|own| file.starts_with(own)) {
        let whole = std::fs::read_to_string(common::root().join(file)).unwrap();
        assert!(whole.contains(rest), "{file} no longer has:\n{rest}");
    } else {
        folder.write(file, if is_continued { format!("{}\n{rest}", folder.read(file)) } else { block.into() });
    }
    true
}

/// What one command of a transcript prints. Lines with no command before them go on with the last game.
fn printed(folder: &Folder, live: &mut Option<(Live, bool)>, args: Option<&str>, shown: &[&str]) -> Vec<String> {
    if let Some(args) = args.filter(|args| !args.starts_with("play ")) {
        let output = folder.run(args, "");
        return (output.err + &output.out).lines().map(str::to_string).collect();
    }
    *live = args.map(|args| (Live::start(folder.path(), args), args.contains("--json"))).or(live.take());
    let (live, is_pipe) = live.as_mut().unwrap();
    if *is_pipe {
        let mut lines = Vec::from_iter(args.and_then(|_| live.line()));
        for line in shown.iter().filter(|line| line.starts_with("> ")) {
            live.send(&line[2..]);
            lines.extend([line.to_string(), live.line().unwrap()]);
        }
        return lines;
    }
    shown.iter().filter_map(|line| line.strip_prefix("> ")).chain([END]).for_each(|line| live.send(line));
    std::iter::from_fn(|| live.line()).take_while(|line| !line.ends_with(END)).collect()
}

fn check(page: &str, folder: &Folder) {
    let path = common::root().join(page);
    let text = std::fs::read_to_string(&path).unwrap();
    let (mut live, mut updated, mut samples) = (None, text.clone(), 0);
    for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
        let is_saved = language != "console" && save(folder, block);
        let is_run = is_saved || ["console", "rust"].contains(&language);
        assert!(is_run || !page.contains("guides/"), "{page} has a sample that nothing runs:\n{block}");
        samples += usize::from(is_run);
        let lines: Vec<&str> = block.lines().filter(|_| language == "console").collect();
        for shown in lines.chunk_by(|_, next| !next.starts_with("$ ")) {
            let args = shown[0].strip_prefix("$ rulekeeper ");
            let shown = &shown[usize::from(args.is_some())..];
            let printed = printed(folder, &mut live, args, shown);
            let pairs = align(shown, &printed)
                .unwrap_or_else(|| panic!("{page} shows:\n{block}\nbut it is:\n{}", printed.join("\n")));
            let changed = pairs.into_iter().filter(|(old, new)| old != new);
            updated =
                changed.fold(updated, |text, (old, new)| text.replace(&format!("\n{old}\n"), &format!("\n{new}\n")));
        }
    }
    assert!(samples > 0, "{page} has no samples");
    if updated != text {
        assert!(is_updating(), "{page} has stale line numbers");
        std::fs::write(path, updated).unwrap();
    }
}

fn own_pack() -> Folder {
    Folder::with(&[("mine/pack.toml", "name = 'mine'\nrequires = ['re2']")])
}

#[test]
fn debugging() {
    check("docs/debugging.md", &own_pack());
}

#[test]
fn readme() {
    check("README.md", &own_pack());
}

#[test]
fn guides() {
    for page in common::files("docs/guides", "md") {
        let (page, folder) = (page.to_string_lossy().replace('\\', "/"), Folder::with(&[]));
        check(&page, &folder);
        let dirs = std::fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().path());
        let packs: Vec<_> = dirs.filter(|dir| dir.join("pack.toml").is_file()).collect();
        for pack in &packs {
            let needs = |other: &&std::path::PathBuf| {
                let name = format!("\"{}", other.file_name().unwrap().display());
                *other != pack && std::fs::read_to_string(pack.join("pack.toml")).unwrap().contains(&name)
            };
            let others: String =
                packs.iter().filter(needs).map(|other| format!(" --pack '{}'", other.display())).collect();
            for command in ["check"].into_iter().chain(pack.join("tests").is_dir().then_some("test")) {
                let output = folder.run(&format!("{command} '{}'{others}", pack.display()), "");
                assert_eq!(output.code, 0, "{page}: {command} {}:\n{}", pack.display(), output.err);
            }
        }
    }
}

#[test]
fn the_samples_of_the_scripting_pages_add_up_to_a_game() {
    let folder = Folder::with(&[("crawl/pack.toml", "name = 'crawl'\ninterface = 2")]);
    let mut rules = String::new();
    for page in ["docs/scripting.md", "docs/scenarios.md"] {
        let text = std::fs::read_to_string(common::root().join(page)).unwrap();
        for (language, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n')) {
            if !save(&folder, block) && language == "lua" {
                rules += block;
            }
        }
    }
    folder.write("crawl/rules.lua", rules);
    for command in ["check crawl", "check my-cards --pack crawl", "sim crawl/inn --pack crawl --games 5"] {
        let output = folder.run(command, "");
        assert_eq!(output.code, 0, "{command}:\n{}{}", output.out, output.err);
    }
}

#[test]
fn the_reference_is_what_the_packs_declare() {
    let library = rulekeeper::builtin_library().unwrap();
    let packs = library.packs().map(|pack| pack.name()).filter(|name| *name != "blank");
    for (name, flag) in packs.map(|name| (name, format!("--for {name}"))).chain([("kernel", String::new())]) {
        let (page, path) = (common::run(&format!("doc --markdown {flag}"), ""), format!("docs/reference/{name}.md"));
        assert_eq!(page.code, 0, "{}", page.err);
        if is_updating() {
            std::fs::write(common::root().join(&path), &page.out).unwrap();
        }
        assert!(
            std::fs::read_to_string(common::root().join(&path)).is_ok_and(|kept| kept == page.out),
            "{path} is stale"
        );
    }
}

#[test]
fn the_schema_of_a_view_is_the_engines() {
    let (schema, kept) = (rulekeeper_engine::View::schema(), common::root().join("docs/reference/view.schema.json"));
    let text = format!("{schema:#}\n");
    if is_updating() {
        std::fs::write(&kept, &text).unwrap();
    }
    assert!(std::fs::read_to_string(kept).is_ok_and(|kept| kept == text), "view.schema.json is stale");
}

#[test]
fn the_readmes_picture_is_what_the_program_draws() {
    let (folder, kept) = (Folder::with(&[]), common::root().join("docs/map.svg"));
    folder.run("map re2/1a --svg map.svg", "");
    if is_updating() {
        std::fs::write(&kept, folder.read("map.svg")).unwrap();
    }
    assert!(std::fs::read_to_string(kept).is_ok_and(|kept| kept == folder.read("map.svg")), "docs/map.svg is stale");
}

#[test]
fn every_link_leads_somewhere() {
    for page in common::files("docs", "md").into_iter().chain(["README.md".into(), "CONTRIBUTING.md".into()]) {
        let text = std::fs::read_to_string(common::root().join(&page)).unwrap();
        let prose = text.split("```").step_by(2).flat_map(|part| part.split("](").skip(1));
        for link in prose.filter_map(|rest| rest.split(')').next()).filter(|link| !link.contains("://")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = common::root().join(if file.is_empty() { page.clone() } else { page.with_file_name(file) });
            let slug = |line: &str| {
                let title = line.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
                title.replace(|c: char| !c.is_alphanumeric() && c != '-' && c != '_', "")
            };
            let has_anchor = |text: String| text.lines().any(|line| line.starts_with('#') && slug(line) == anchor);
            let is_there =
                if anchor.is_empty() { target.exists() } else { std::fs::read_to_string(target).is_ok_and(has_anchor) };
            assert!(is_there, "{} links to {link}", page.display());
        }
    }
}

#[test]
fn first_turns() {
    for page in common::files("docs/games/first-turns", "md") {
        check(&page.to_string_lossy().replace('\\', "/"), &Folder::with(&[]));
    }
}
