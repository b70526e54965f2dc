//! Splitting Lua into tokens.

/// The length of the long bracket, such as `[==[ ... ]==]`, that a text starts with.
fn long_bracket(text: &[u8]) -> Option<usize> {
    let level = text.strip_prefix(b"[")?.iter().take_while(|&&byte| byte == b'=').count();
    let mut run = None;
    let closes = |&byte: &u8| {
        let closed = byte == b']' && run == Some(level);
        run = match byte {
            b']' => Some(0),
            b'=' => run.map(|count| count + 1),
            _ => None,
        };
        closed
    };
    let body = text[level + 1..].strip_prefix(b"[")?;
    Some(body.iter().position(closes).map_or(text.len(), |at| level + at + 3))
}

/// The length of the quoted string that a text starts with.
fn quoted(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != text[0] {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    text.len().min(at + 1)
}

/// Each word, string and sign with its place, without comments. It must agree with Lua on all valid code.
///
/// `check` reads scripts with a parser, which is too slow to run at every load.
pub(crate) fn tokens(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let in_word = |byte: &&u8| byte.is_ascii_alphanumeric() || **byte == b'_';
    let mut next = 0;
    std::iter::from_fn(move || {
        loop {
            let (at, rest) = (next, &text[next..]);
            let line = || rest.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
            let (length, counts) = match rest {
                [] => return None,
                [b'-', b'-', comment @ ..] => (long_bracket(comment).map_or_else(line, |length| length + 2), false),
                [b' ' | b'\t'..=b'\r', ..] => (1, false),
                [b'"' | b'\'', ..] => (quoted(rest), true),
                [b'[', ..] => (long_bracket(rest).unwrap_or(1), true),
                _ => (rest.iter().take_while(in_word).count().max(1), true),
            };
            next += length;
            if counts {
                return Some((at, &rest[..length]));
            }
        }
    })
}
