//! How much work a search with a Lua pattern takes.
//!
//! Nothing can stop Lua's matcher once it runs, and some short patterns take years. So the search is rehearsed here
//! first, step by step, and charged for. Where Lua would raise an error the rehearsal just ends.

/// Lua gives up on a pattern that nests deeper.
const MOST_DEPTH: usize = 200;

/// The rehearsal is over: the pattern is faulty, or there have been too many steps.
struct Over;

/// Where a match ends, if there is one.
type Found = Result<Option<usize>, Over>;

struct Rehearsal<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    /// Where each capture starts and, once it is closed, ends.
    captures: Vec<(usize, Option<usize>)>,
    steps: usize,
    most_steps: usize,
}

/// Whether a byte is in a class such as `%d`, or is the sign that follows the `%`.
fn is_in_class(byte: u8, letter: u8) -> bool {
    let is_in = match letter.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0b,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        _ => return byte == letter,
    };
    is_in != letter.is_ascii_uppercase()
}

/// Whether a byte fits one item of a pattern: a character, `.`, a class or a set.
fn fits(byte: u8, item: &[u8]) -> bool {
    match item {
        [b'.'] => true,
        [b'%', letter] => is_in_class(byte, *letter),
        [b'[', b'^', set @ .., b']'] => !is_in_set(byte, set),
        [b'[', set @ .., b']'] => is_in_set(byte, set),
        _ => item == [byte],
    }
}

fn is_in_set(byte: u8, mut set: &[u8]) -> bool {
    loop {
        let (is_in, rest) = match set {
            [] => return false,
            [b'%', letter, rest @ ..] => (is_in_class(byte, *letter), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [only, rest @ ..] => (byte == *only, rest),
        };
        if is_in {
            return true;
        }
        set = rest;
    }
}

impl<'a> Rehearsal<'a> {
    fn work(&mut self, steps: usize) -> Result<(), Over> {
        self.steps += steps;
        if self.steps > self.most_steps { Err(Over) } else { Ok(()) }
    }

    /// The item that starts at a place in the pattern.
    fn item(&self, at: usize) -> Result<&'a [u8], Over> {
        let rest = &self.pattern[at..];
        let mut length = if rest.starts_with(b"%") { 2 } else { 1 };
        if rest.starts_with(b"[") {
            length += usize::from(rest.starts_with(b"[^"));
            // The first sign of a set may be its closing bracket.
            loop {
                length += if rest.get(length).ok_or(Over)? == &b'%' { 2 } else { 1 };
                if rest.get(length) == Some(&b']') {
                    length += 1;
                    break;
                }
            }
        }
        rest.get(..length).filter(|item| !item.is_empty()).ok_or(Over)
    }

    fn takes(&mut self, place: usize, item: &[u8]) -> Result<bool, Over> {
        self.work(1 + item.len() / 4)?;
        Ok(self.text.get(place).is_some_and(|&byte| fits(byte, item)))
    }

    /// `%bxy`.
    fn balanced(&mut self, place: usize, open: u8, close: u8) -> Found {
        let mut depth = 0;
        for (at, &byte) in self.text.iter().enumerate().skip(place) {
            self.work(1)?;
            match byte {
                _ if at == place && byte != open => break,
                _ if at > place && byte == close && depth == 1 => return Ok(Some(at + 1)),
                _ if at > place && byte == close => depth -= 1,
                _ if byte == open => depth += 1,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Matches the rest with the captures changed, and changes them back if it fails.
    fn capturing(&mut self, place: usize, at: usize, depth: usize) -> Found {
        let before = self.captures.clone();
        self.work(before.len())?;
        match self.pattern[at] {
            // A captured position equals no text, as no stretch that starts here does.
            b'(' if self.pattern.get(at + 1) == Some(&b')') => self.captures.push((usize::MAX, None)),
            b'(' => self.captures.push((place, None)),
            _ => self.captures.iter_mut().rfind(|(_, end)| end.is_none()).ok_or(Over)?.1 = Some(place),
        }
        let found = self.rest(place, at + 1, depth + 1)?;
        if found.is_none() {
            self.captures = before;
        }
        Ok(found)
    }

    /// An item with `*` or `+` after it: as many as there are, and then one fewer each time.
    fn greedily(&mut self, least: usize, item: &[u8], next: usize, depth: usize) -> Found {
        let mut most = least;
        while self.takes(most, item)? {
            most += 1;
        }
        for place in (least..=most).rev() {
            if let Some(end) = self.rest(place, next, depth + 1)? {
                return Ok(Some(end));
            }
        }
        Ok(None)
    }

    /// An item with `-` after it: none, and then one more each time.
    fn lazily(&mut self, mut place: usize, item: &[u8], next: usize, depth: usize) -> Found {
        loop {
            let found = self.rest(place, next, depth + 1)?;
            if found.is_some() || !self.takes(place, item)? {
                return Ok(found);
            }
            place += 1;
        }
    }

    /// Matches the pattern from `at` on against the text from `place` on.
    fn rest(&mut self, mut place: usize, mut at: usize, depth: usize) -> Found {
        if depth > MOST_DEPTH {
            return Err(Over);
        }
        loop {
            self.work(1)?;
            let (after, length) = match self.pattern[at..] {
                [] => return Ok(Some(place)),
                [b'(' | b')', ..] => return self.capturing(place, at, depth),
                [b'$'] => return Ok((place == self.text.len()).then_some(place)),
                [b'%', b'b', open, close, ..] => (self.balanced(place, open, close)?, 4),
                [b'%', b'f', ..] => {
                    let (set, text) = (self.item(at + 2)?, self.text);
                    self.work(set.len())?;
                    let is_in = |at: Option<usize>| fits(at.and_then(|at| text.get(at).copied()).unwrap_or(0), set);
                    ((!is_in(place.checked_sub(1)) && is_in(Some(place))).then_some(place), 2 + set.len())
                }
                [b'%', digit @ b'0'..=b'9', ..] => {
                    let capture = self.captures.get(usize::from(digit).wrapping_sub(b'1'.into())).ok_or(Over)?;
                    let captured = self.text.get(capture.0..capture.1.ok_or(Over)?);
                    self.work(captured.map_or(0, <[u8]>::len) / 16)?;
                    (captured.filter(|own| self.text[place..].starts_with(own)).map(|own| place + own.len()), 2)
                }
                _ => {
                    let item = self.item(at)?;
                    let (is_taken, next) = (self.takes(place, item)?, at + item.len() + 1);
                    match self.pattern.get(next - 1) {
                        Some(b'*' | b'?' | b'-') if !is_taken => (Some(place), item.len() + 1),
                        Some(b'*') => return self.greedily(place, item, next, depth),
                        Some(b'+') if is_taken => return self.greedily(place + 1, item, next, depth),
                        Some(b'-') => return self.lazily(place, item, next, depth),
                        Some(b'?') => match self.rest(place + 1, next, depth + 1)? {
                            None => (Some(place), item.len() + 1),
                            found => return Ok(found),
                        },
                        _ => (is_taken.then_some(place + 1), item.len()),
                    }
                }
            };
            let Some(after) = after else { return Ok(None) };
            (place, at) = (after, at + length);
        }
    }

    /// Returns how many matches there were.
    fn search(&mut self, search: &Search) -> Result<usize, Over> {
        let is_anchored = search.anchors && self.pattern.starts_with(b"^");
        let (mut place, mut last_end, mut count) = (search.start, None, 0);
        while place <= self.text.len() && count < search.most_matches {
            self.captures.clear();
            match self.rest(place, usize::from(is_anchored), 0)?.filter(|&end| Some(end) != last_end) {
                Some(end) => (place, last_end, count) = (end, Some(end), count + 1),
                None => place += 1,
            }
            if is_anchored {
                break;
            }
        }
        Ok(count)
    }
}

/// What one of Lua's functions does with its pattern.
pub(super) struct Search {
    /// Counted from 0.
    pub start: usize,
    pub most_matches: usize,
    /// A `^` in front holds the match to the start.
    pub anchors: bool,
}

/// How many steps a search takes, or a few more than `most_steps`.
pub(super) fn steps(text: &[u8], pattern: &[u8], search: &Search, most_steps: usize) -> usize {
    let mut rehearsal = Rehearsal { text, pattern, captures: Vec::new(), steps: 0, most_steps };
    let _ = rehearsal.search(search);
    rehearsal.steps
}

/// The same for a plain search, which compares whole stretches of bytes at a time.
pub(super) fn plain_steps(text: &[u8], wanted: &[u8], most_steps: usize) -> usize {
    let mut bytes = 0;
    for start in 0..text.len() {
        let same = text[start..].iter().zip(wanted).take_while(|(own, other)| own == other).count();
        bytes += 1 + same;
        if same == wanted.len() || bytes / 2 > most_steps {
            break;
        }
    }
    bytes / 2
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{Rehearsal, Search};

    const ITEMS: [&str; 26] = [
        "a", "b", ".", "%a", "%D", "%s", "[ab]", "[^a]", "[]1]", "[a-c%d]", "*", "+", "-", "?", "(", ")", "()", "^",
        "$", "%1", "%bab", "%baa", "%f[%w]", "%f[^a]", "%.", "[",
    ];

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(4000))]

        /// A rehearsal that took another way than Lua does would charge for the wrong work.
        #[test]
        fn a_rehearsal_finds_what_lua_finds(
            text in "[ab1 .]{0,12}",
            items in prop::collection::vec(prop::sample::select(&ITEMS[..]), 0..7),
        ) {
            thread_local!(static LUA: mlua::Lua = mlua::Lua::new());
            let (pattern, code) = (items.concat(), "local text, pattern = ... return select(2, text:gsub(pattern, ''))");
            let (captures, search) = (Vec::new(), Search { start: 0, most_matches: usize::MAX, anchors: true });
            let mut rehearsal =
                Rehearsal { text: text.as_bytes(), pattern: pattern.as_bytes(), captures, steps: 0, most_steps: 1 << 30 };
            if let Ok(count) = LUA.with(|lua| lua.load(code).call::<usize>((text.as_str(), pattern.as_str()))) {
                prop_assert_eq!(rehearsal.search(&search).ok(), Some(count));
            }
        }
    }
}
