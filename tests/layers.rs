//! Imports run one way between the layers that docs/architecture.md shows.
//!
//! Code is read as tokens, so that paths inside macros count, and comments and strings do not.

mod common;

use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};

struct Layers {
    /// The folder of the crate's `lib.rs`.
    root: &'static str,
    /// Every top-level module, the lowest first. A module may import only from earlier ranks, and not from its own.
    ranks: &'static [&'static [&'static str]],
    rules: &'static [Rule],
}

/// Where a word may stand in the code. A word is any name or keyword: a crate, a type, `unsafe`.
enum Rule {
    Never { module: &'static str, words: &'static [&'static str] },
    Only { modules: &'static [&'static str], word: &'static str },
}

const PROGRAM: Layers = Layers {
    root: "repl",
    ranks: &[
        &["markup", "home", "catalog", "articles"],
        &["chart", "start"],
        &["session"],
        &["draw", "console"],
        &["terminal", "pipe", "cases", "table"],
        &["kit", "sim", "print"],
        &["workshop"],
        &["cli"],
    ],
    rules: &[
        Rule::Never { module: "session", words: &["markup", "width", "stdin", "stdout", "stderr", "println", "clap"] },
        Rule::Never { module: "draw", words: &["Session", "stdout", "stderr", "println"] },
        Rule::Only { modules: &["markup"], word: "anstyle" },
        Rule::Only { modules: &["console"], word: "anstream" },
        Rule::Only { modules: &["console"], word: "terminal_size" },
        Rule::Only { modules: &["terminal"], word: "rustyline" },
        Rule::Only { modules: &["table", "workshop"], word: "axum" },
        Rule::Only { modules: &["table"], word: "tokio" },
        Rule::Only { modules: &[], word: "unsafe" },
    ],
};

const ENGINE: Layers = Layers {
    root: "engine/src",
    ranks: &[
        &["fault"],
        &["model"],
        &["packs"],
        &["lua"],
        &["rules"],
        &["play"],
        &["view"],
        &["search"],
        &["game"],
        &["kit"],
    ],
    rules: &[
        Rule::Never { module: "fault", words: &["mlua"] },
        Rule::Never { module: "model", words: &["mlua"] },
        Rule::Never { module: "packs", words: &["mlua", "State"] },
        Rule::Never { module: "lua", words: &["State"] },
        Rule::Never { module: "rules", words: &["State", "Stamp"] },
        Rule::Never { module: "view", words: &["amend", "RefMut"] },
        Rule::Only { modules: &["lua"], word: "unsafe" },
        Rule::Only { modules: &["lua"], word: "ffi" },
        Rule::Only { modules: &[], word: "println" },
    ],
};

/// These files stand above every layer.
const ROOT_FILES: [&str; 3] = ["lib", "main", "build"];

/// What one file uses, each with its line.
#[derive(Default)]
struct Uses {
    /// What a path names at the top of the crate. It is `*` or `as` where the top itself is imported.
    imports: Vec<(String, usize)>,
    words: Vec<(String, usize)>,
}

fn is_punct(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(punct) if punct.as_char() == wanted)
}

fn is_path_keyword(word: &Ident) -> bool {
    word == "crate" || word == "super" || word == "self"
}

impl Uses {
    /// Reads the code of a module that lies `depth` modules below the top of the crate.
    fn read(&mut self, code: TokenStream, depth: usize) {
        let tokens: Vec<TokenTree> = code.into_iter().collect();
        for (at, token) in tokens.iter().enumerate() {
            match token {
                TokenTree::Group(group) => {
                    let is_module = matches!(&tokens[..at], [.., TokenTree::Ident(word), _] if word == "mod");
                    self.read(group.stream(), depth + usize::from(is_module));
                }
                TokenTree::Ident(word) => {
                    self.words.push((word.to_string(), word.span().start().line));
                    if is_path_keyword(word) {
                        self.follow(&tokens[at..], depth);
                    }
                }
                _ => {}
            }
        }
    }

    /// Follows a path from a module at some depth, and notes what it names if it gets to the top.
    fn follow(&mut self, path: &[TokenTree], depth: usize) {
        match path {
            [TokenTree::Ident(word), rest @ ..] if is_path_keyword(word) => {
                let depth = match word.to_string().as_str() {
                    "crate" => 0,
                    "super" => depth.saturating_sub(1),
                    _ => depth,
                };
                match rest {
                    [a, b, rest @ ..] if is_punct(a, ':') && is_punct(b, ':') => self.follow(rest, depth),
                    [TokenTree::Ident(next), ..] if next == "as" => self.follow(rest, depth),
                    _ => {}
                }
            }
            [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
                let tokens: Vec<TokenTree> = group.stream().into_iter().collect();
                for branch in tokens.split(|token| is_punct(token, ',')) {
                    self.follow(branch, depth);
                }
            }
            [name, ..] if depth == 0 => self.imports.push((name.to_string(), name.span().start().line)),
            _ => {}
        }
    }
}

impl Rule {
    fn forbids(&self, in_module: &str, used: &str) -> bool {
        match self {
            Rule::Never { module, words } => *module == in_module && words.contains(&used),
            Rule::Only { modules, word } => *word == used && !modules.contains(&in_module),
        }
    }
}

/// The names of the modules that lead to a file, given its path below the root.
fn module_path(file: &Path) -> Vec<String> {
    let mut names: Vec<String> = file.with_extension("").iter().map(|name| name.to_string_lossy().into()).collect();
    names.pop_if(|last| last == "mod");
    names
}

impl Layers {
    fn rank(&self, module: &str) -> Option<usize> {
        self.ranks.iter().position(|rank| rank.contains(&module))
    }

    /// What is wrong with a file, given its path below the root.
    fn breaches(&self, file: &str, code: &str) -> Vec<String> {
        let path = module_path(Path::new(file));
        let module = path[0].as_str();
        let mut uses = Uses::default();
        uses.read(code.parse().unwrap(), path.len());

        let mut breaches = Vec::new();
        for (word, line) in &uses.words {
            if self.rules.iter().any(|rule| rule.forbids(module, word)) {
                breaches.push(format!("{file}:{line}: `{module}` may not name `{word}`"));
            }
        }
        if path.len() == 1 && ROOT_FILES.contains(&module) {
            return breaches;
        }
        let Some(own_rank) = self.rank(module) else {
            return vec![format!("{file}: the table of layers lacks `{module}`")];
        };
        for (other, line) in uses.imports.iter().filter(|(other, _)| other != module) {
            let why = match self.rank(other) {
                Some(rank) if rank < own_rank => continue,
                Some(rank) if rank == own_rank => "is of the same rank",
                Some(_) => "is of a later rank",
                None => "is no layer; name the layer that owns it",
            };
            breaches.push(format!("{file}:{line}: `{module}` imports `{other}`, which {why}"));
        }
        breaches.dedup();
        breaches
    }

    fn check(&self) {
        let below_root = |file: PathBuf| file.strip_prefix(self.root).unwrap().to_path_buf();
        let files: Vec<PathBuf> = common::files(self.root, "rs").into_iter().map(below_root).collect();
        let mut breaches = Vec::new();
        for file in &files {
            let code = std::fs::read_to_string(common::root().join(self.root).join(file)).unwrap();
            breaches.extend(self.breaches(&file.to_string_lossy(), &code));
        }
        let ruled = self.rules.iter().flat_map(|rule| match rule {
            Rule::Never { module, .. } => std::slice::from_ref(module),
            Rule::Only { modules, .. } => modules,
        });
        for module in self.ranks.iter().copied().flatten().chain(ruled) {
            if !files.iter().any(|file| module_path(file)[0] == *module) {
                breaches.push(format!("the table names `{module}`, which does not exist"));
            }
        }
        assert!(breaches.is_empty(), "in {}:\n{}", self.root, breaches.join("\n"));
    }
}

#[test]
fn the_program_is_in_layers() {
    PROGRAM.check();
}

const SAMPLE: Layers = Layers {
    root: "",
    ranks: &[&["low"], &["left", "right"], &["high"]],
    rules: &[Rule::Never { module: "low", words: &["mlua"] }, Rule::Only { modules: &["left"], word: "unsafe" }],
};

#[test]
fn a_backward_import_is_caught_however_it_is_written() {
    for (file, code) in [
        ("left.rs", "use crate::high::Thing;"),
        ("left.rs", "use crate::{low, high};"),
        ("left.rs", "use crate::{low::{a, b}, {high::c as d}};"),
        ("left.rs", "use super::high;"),
        ("left.rs", "use self::super::high;"),
        ("left.rs", "fn f() { println!(\"{}\", crate::high::NAME); }"),
        ("left.rs", "macro_rules! m { () => { $crate::high::f() }; }"),
        ("left.rs", "mod tests { use super::super::high; }"),
        ("left/mod.rs", "fn f(_: Vec<super::high::Thing>) {}"),
        ("left/inner.rs", "use super::super::{high, low};"),
        ("left/inner.rs", "use super::{own, super::high};"),
    ] {
        let expected = format!("{file}:1: `left` imports `high`, which is of a later rank");
        assert_eq!(SAMPLE.breaches(file, code), [expected], "{code}");
    }
}

#[test]
fn other_breaches_are_caught() {
    for (file, code, expected) in [
        ("left.rs", "\nuse crate::right;", "left.rs:2: `left` imports `right`, which is of the same rank"),
        ("left.rs", "use crate::Exported;", "imports `Exported`, which is no layer"),
        ("left.rs", "use super::*;", "imports `*`, which is no layer"),
        ("left.rs", "use crate as top;", "which is no layer"),
        ("stray/mod.rs", "", "the table of layers lacks `stray`"),
        ("low/inner.rs", "fn f(_: mlua::Value) {}", "`low` may not name `mlua`"),
        ("high.rs", "fn f() { unsafe {} }", "`high` may not name `unsafe`"),
        ("lib.rs", "unsafe fn f() {}", "`lib` may not name `unsafe`"),
    ] {
        let breaches = SAMPLE.breaches(file, code);
        assert!(matches!(&breaches[..], [only] if only.contains(expected)), "{code}: {breaches:?}");
    }
}

#[test]
fn what_keeps_to_the_layers_passes() {
    for (file, code) in [
        ("left.rs", "use crate::{left::high, low::high}; pub(crate) unsafe fn f(_: mlua::Value) {}"),
        ("left.rs", "mod tests { use super::*; use super::high; }"),
        ("left/inner.rs", "use super::high; pub(super) fn f(self) {}"),
        ("low.rs", "/// See [`crate::high`].\nconst A: &str = \"crate::high\"; // mlua"),
        ("lib.rs", "pub use crate::high::Thing;"),
    ] {
        assert_eq!(SAMPLE.breaches(file, code), [""; 0], "{code}");
    }
}

#[test]
fn the_engine_is_in_layers() {
    ENGINE.check();
}
