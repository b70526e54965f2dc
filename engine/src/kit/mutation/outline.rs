//! Which of a script's named functions and tables serve only wording or bots, and so are no rules either.

use std::ops::Range;

use full_moon::ast::{Ast, Stmt};
use full_moon::node::Node;
use full_moon::tokenizer::TokenReference;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{bytes_of, wording};
use crate::kit::syntax::word;

/// A file, as `pack/module`, and a local of it or a member of what it returns.
type Key = (String, String);

/// The name of a file's `return` statement, which every `require` of it uses.
const RETURNED: &str = "return";

pub struct Outline {
    muted: Vec<Range<usize>>,
    /// What the file's own statements give a name to.
    parts: Vec<(Key, Range<usize>)>,
    /// Each name that is used, and where.
    mentions: Vec<(Key, usize)>,
}

fn in_order(node: &impl Node) -> Vec<&TokenReference> {
    let mut tokens: Vec<_> = node.tokens().collect();
    tokens.sort_by_key(|token| token.token().start_position().bytes());
    tokens
}

fn is_dot(token: &TokenReference) -> bool {
    matches!(token.token().to_string().as_str(), "." | ":")
}

/// The name that a statement defines: `f` for a local, and `.f` for a member of a table.
fn defined(statement: &Stmt) -> Option<String> {
    if !matches!(
        statement,
        Stmt::LocalFunction(_) | Stmt::LocalAssignment(_) | Stmt::FunctionDeclaration(_) | Stmt::Assignment(_)
    ) {
        return None;
    }
    let tokens = in_order(statement);
    match &tokens[tokens.iter().position(|token| !word(token).is_empty())?..] {
        [_, dot, member, ..] if is_dot(dot) => Some(format!(".{}", word(member))),
        [name, ..] => Some(word(name).into()),
        [] => None,
    }
}

impl Outline {
    pub fn of(ast: &Ast, pack: &str, module: &str) -> Outline {
        let file = format!("{pack}/{module}");
        let named = |statement| Some(((file.clone(), defined(statement)?), bytes_of(statement)));
        let mut parts: Vec<_> = ast.nodes().stmts().filter_map(named).collect();
        parts.extend(ast.nodes().last_stmt().map(|last| ((file.clone(), RETURNED.into()), bytes_of(last))));
        let (tokens, mut mentions) = (in_order(ast.nodes()), Vec::new());
        // The locals that hold a file's table. What this file returns is its own.
        let mut tables = FxHashMap::default();
        tables
            .extend(ast.nodes().last_stmt().and_then(|last| Some((word(in_order(last).get(1)?), vec![file.clone()]))));
        for (at, token) in tokens.iter().enumerate().filter(|(_, token)| !word(token).is_empty()) {
            let (name, place) = (word(token), token.token().start_position().bytes());
            match &tokens[at.saturating_sub(2)..at] {
                [local, _] if name == "require" => {
                    let other = tokens[at + 1..].iter().map(|token| word(token)).find(|other| !other.is_empty());
                    let other = other.unwrap_or_default().replace('.', "/");
                    let files = vec![format!("{pack}/{other}"), other];
                    mentions.extend(files.iter().map(|file| ((file.clone(), RETURNED.into()), place)));
                    tables.insert(word(local), files);
                }
                [table, dot] if is_dot(dot) => {
                    let files = tables.get(word(table)).into_iter().flatten();
                    mentions.extend(files.map(|file| ((file.clone(), format!(".{name}")), place)));
                }
                _ => mentions.push(((file.clone(), name.to_string()), place)),
            }
        }
        // What a part says of itself does not make it used.
        mentions.retain(|(key, place)| !parts.iter().any(|(own, bytes)| own == key && bytes.contains(place)));
        let all = 0..usize::MAX;
        Outline { muted: if module.starts_with("bots/") { vec![all] } else { wording::of(ast) }, parts, mentions }
    }

    pub fn is_muted(&self, place: usize) -> bool {
        self.muted.iter().any(|bytes| bytes.contains(&place))
    }
}

/// Mutes each part that is used only from muted places, until no more are. One that nothing uses is taken for a rule.
pub fn mute_what_serves_wording(outlines: &mut [Outline]) {
    let used: FxHashSet<Key> = outlines.iter().flat_map(|own| &own.mentions).map(|(key, _)| key.clone()).collect();
    loop {
        for outline in outlines.iter_mut() {
            let mentions = std::mem::take(&mut outline.mentions);
            outline.mentions = mentions.into_iter().filter(|(_, place)| !outline.is_muted(*place)).collect();
        }
        let needed: FxHashSet<Key> =
            outlines.iter().flat_map(|own| &own.mentions).map(|(key, _)| key.clone()).collect();
        let mut is_settled = true;
        for outline in outlines.iter_mut() {
            for (_, bytes) in outline.parts.extract_if(.., |(key, _)| used.contains(key) && !needed.contains(key)) {
                outline.muted.push(bytes);
                is_settled = false;
            }
        }
        if is_settled {
            return;
        }
    }
}
