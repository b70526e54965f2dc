//! Which globals a script can be trusted with directly.
//!
//! A script reaches the globals through an empty table, so that an assignment can be refused, and `list` or `emit`
//! through another. Each such step costs more than the lookup itself. A script that can be seen never to assign to a
//! name has no need of the first, and one that only calls through it has no need of the second. In doubt, both stay.

use rustc_hash::FxHashMap;

use super::scanner::tokens;

/// The most that a script does with a name, anywhere in it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Use {
    /// It is only called, or has its members called: `list.map(...)`.
    Called,
    /// Its value may be kept, passed on or changed.
    Read,
    Assigned,
}

fn is_name(token: &[u8]) -> bool {
    token.first().is_some_and(|first| first.is_ascii_alphabetic() || *first == b'_')
}

fn starts_arguments(token: &[u8]) -> bool {
    matches!(token.first(), Some(b'(' | b'{' | b'"' | b'\''))
}

/// What is done with a name that has these tokens after it. The key of a table is no use of its name.
fn use_before(after: &[&[u8]], is_in_brackets: bool) -> Option<Use> {
    match after {
        [b"=", b"=", ..] => Some(Use::Read),
        [b"=", ..] if is_in_brackets => None,
        [b"=" | b",", ..] if !is_in_brackets => Some(Use::Assigned),
        [b".", member, next, ..] if is_name(member) && starts_arguments(next) => Some(Use::Called),
        [next, ..] if starts_arguments(next) => Some(Use::Called),
        _ => Some(Use::Read),
    }
}

/// The use of each name in a script that has compiled. Locals and fields count as if they were globals.
pub(crate) fn uses(text: &str) -> FxHashMap<&[u8], Use> {
    let tokens: Vec<&[u8]> = tokens(text.as_bytes()).map(|(_, token)| token).collect();
    let mut uses = FxHashMap::default();
    // For each block and bracket that is open, whether it is a bracket. No statement stands directly in one.
    let mut open = Vec::new();
    for (at, &token) in tokens.iter().enumerate() {
        match token {
            b"_ENV" => return FxHashMap::default(),
            b"(" | b"{" | b"[" => open.push(true),
            b"function" | b"if" | b"do" | b"repeat" => open.push(false),
            b")" | b"}" | b"]" | b"end" | b"until" => drop(open.pop()),
            _ if is_name(token) => {
                let is_defined = at > 0 && tokens[at - 1] == b"function";
                let found = use_before(&tokens[at + 1..], open.last() == Some(&true));
                if let Some(found) = if is_defined { Some(Use::Assigned) } else { found } {
                    let most = uses.entry(token).or_insert(found);
                    *most = found.max(*most);
                }
            }
            _ => {}
        }
    }
    uses
}

#[cfg(test)]
mod tests {
    use super::{Use, uses};

    fn use_of_list(text: &str) -> Option<Use> {
        uses(text).get(b"list".as_slice()).copied()
    }

    #[test]
    fn every_way_to_assign_is_seen() {
        let ways = [
            "list = 1",
            "list, b = 1, 2",
            "a, list = 1, 2",
            "function list() end",
            "function list.map() end",
            "a = 1. list = 2",
            "a = ... list = 2",
            "::here:: list = 2",
            "f { run = function() if a then list = 1 end end }",
            "f(function() repeat list = 1 until a[b] end)",
            "a = b[ [[)]] ] list --[[ ]] = 1",
        ];
        for text in ways {
            assert_eq!(use_of_list(&format!("list.map(a) {text}")), Some(Use::Assigned), "{text}");
        }
        assert_eq!(use_of_list("list.map(a) _ENV[key] = 1"), None);
    }

    #[test]
    fn every_way_to_reach_the_table_is_seen() {
        for text in ["list.map = 1", "list['map'] = 1", "local a = list", "f(list, 1)", "list:map()", "f { list }"] {
            assert_eq!(use_of_list(&format!("list.map(a) {text}")), Some(Use::Read), "{text}");
        }
        assert_eq!(use_of_list("f { list = list.map(a), b = list.join { 1 } }"), Some(Use::Called));
    }
}
