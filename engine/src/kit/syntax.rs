//! Reading a script as a syntax tree.

use full_moon::LuaVersion;
use full_moon::ast::Ast;
use full_moon::tokenizer::{TokenReference, TokenType};
use mlua::Lua;
use mlua::chunk::ChunkMode;

use crate::fault::{Fault, Source};
use crate::lua::scanner::tokens;

/// The parser and its visitors recurse once for each operator in a row, so a script may need this much stack a byte.
const STACK_PER_BYTE: usize = 4096;
/// Larger scripts are not read closely.
const MAX_BYTES: usize = 256 << 10;

/// A script without what Lua allows and the parser does not: empty statements, and a `break` that does not end its
/// block. Nothing moves.
fn plainer(text: &str) -> String {
    let (mut plain, mut in_header, mut ends_a_statement) = (text.to_string(), false, false);
    for (at, token) in tokens(text.as_bytes()) {
        if token == b"break" || (token == b";" && !ends_a_statement) {
            plain.replace_range(at..at + token.len(), &" ".repeat(token.len()));
            continue;
        }
        let opens_a_block = matches!(token, b"do" | b"then" | b"else" | b"repeat") || (in_header && token == b")");
        in_header = token == b"function" || (in_header && token != b")");
        ends_a_statement = !opens_a_block && token != b";";
    }
    plain
}

/// Parses a script and hands it over, or says why it cannot. One that Lua refuses has been reported already, and could
/// crash the parser.
pub fn with_syntax(lua: &Lua, source: &Source, read: impl FnOnce(&Ast)) -> Result<(), Fault> {
    let unread =
        |line: usize, why: &str| Fault::at(source, line, format!("`check` could not read this script closely: {why}"));
    if source.text().len() > MAX_BYTES {
        return Err(unread(1, &format!("it is over {} KB long; split it", MAX_BYTES >> 10)));
    }
    if lua.load(source.text()).set_mode(ChunkMode::Text).into_function().is_err() {
        return Ok(());
    }
    stacker::grow((8 << 20) + STACK_PER_BYTE * source.text().len(), || {
        let parsed = full_moon::parse_fallible(&plainer(source.text()), LuaVersion::lua54()).into_result();
        parsed.map(|ast| read(&ast)).map_err(|errors| {
            let line = errors.first().map_or(1, |error| error.range().0.line());
            unread(line, "this is valid Lua, but its parser cannot follow it; write it in another way")
        })
    })
}

pub fn word(token: &TokenReference) -> &str {
    match token.token_type() {
        TokenType::Identifier { identifier } => identifier,
        TokenType::StringLiteral { literal, .. } => literal,
        _ => "",
    }
}
