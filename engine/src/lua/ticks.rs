//! Compiling Lua with a counter in it.
//!
//! Lua's instruction hook slows every instruction, so it is off until a script has run for a while. To
//! learn when that is, each function and each turn of a loop starts with a *tick*, which takes the size of
//! its function from one counter that all chunks share. No line moves, so errors keep their places.

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, Table, ffi};

use super::scanner::tokens;

/// The counter. No script may use the name.
const COUNTER: &str = "__fuel";

/// Whose code it is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Author {
    /// Its functions need no tick of their own: none can run on without a loop, a script or a charge from Rust.
    Kernel,
    Script,
}

/// A function that is being read.
#[derive(Default)]
struct Body {
    /// How many of its blocks are open.
    blocks: usize,
    /// Its tokens, without those of the functions inside it.
    size: usize,
    /// Where its ticks go.
    places: Vec<usize>,
}

enum Unfit {
    /// The line that uses the counter's name.
    Reserved(usize),
    Unbalanced,
}

/// The place and the size of every tick, in order.
fn ticks(text: &[u8], author: Author) -> Result<Vec<(usize, usize)>, Unfit> {
    let (mut ticks, mut outer) = (Vec::new(), Vec::new());
    let (mut body, mut in_header) = (Body { places: vec![0], ..Body::default() }, false);
    let mut close = |body: Body| ticks.extend(body.places.iter().map(|&place| (place, body.size)));
    for (at, token) in tokens(text) {
        body.size += 1;
        match token {
            b"function" => {
                outer.push(std::mem::take(&mut body));
                in_header = author == Author::Script;
            }
            b")" if std::mem::take(&mut in_header) => body.places.push(at + 1),
            b"if" => body.blocks += 1,
            b"do" | b"repeat" => {
                body.blocks += 1;
                body.places.push(at + token.len());
            }
            b"goto" => body.places.push(at),
            b"end" | b"until" if body.blocks > 0 => body.blocks -= 1,
            b"end" | b"until" => close(std::mem::replace(&mut body, outer.pop().ok_or(Unfit::Unbalanced)?)),
            word if word == COUNTER.as_bytes() => {
                return Err(Unfit::Reserved(1 + text[..at].iter().filter(|&&byte| byte == b'\n').count()));
            }
            _ => {}
        }
    }
    if body.blocks > 0 || !outer.is_empty() {
        return Err(Unfit::Unbalanced);
    }
    close(body);
    ticks.sort_unstable();
    Ok(ticks)
}

/// A chunk that returns the text as a function, whose first upvalue is the counter.
fn with_ticks(text: &str, ticks: &[(usize, usize)]) -> String {
    let (mut ticked, mut copied) = (format!("local {COUNTER} = 0 return function(...)"), 0);
    for &(place, size) in ticks {
        ticked += &text[std::mem::replace(&mut copied, place)..place];
        // The methods of strings are the one table that every chunk reaches and no script can change.
        ticked += &format!(";{COUNTER}={COUNTER}-{size} if {COUNTER}<0 then {COUNTER}=(''):__refill({COUNTER})end;");
    }
    ticked + &text[copied..] + "\nend"
}

/// Compiles a chunk. `name` starts with `=`. Without an environment, it has Lua's own globals.
pub(crate) fn compile(
    lua: &Lua,
    text: &str,
    name: &str,
    environment: Option<&Table>,
    author: Author,
) -> mlua::Result<Function> {
    let load = |text: &str| {
        let chunk = lua.load(text).set_name(name).set_mode(ChunkMode::Text);
        chunk.set_environment(environment.cloned().unwrap_or_else(|| lua.globals())).into_function()
    };
    let maker = match ticks(text.as_bytes(), author) {
        Ok(ticks) => load(&with_ticks(text, &ticks)),
        Err(Unfit::Unbalanced) => Err(super::fail("the blocks of this script do not match")),
        Err(Unfit::Reserved(line)) => {
            Err(super::fail(format!("{}:{line}: the name `{COUNTER}` is kept for the kernel", &name[1..])))
        }
    };
    // A syntax error is told in terms of what was written.
    let chunk: Function = maker.or_else(|error| load(text).and(Err(error)))?.call(())?;
    match lua.named_registry_value::<Option<Function>>(COUNTER)? {
        // SAFETY: both are Lua functions that start with a tick, and so have an upvalue.
        Some(first) => unsafe { lua.exec_raw((&chunk, first), |state| ffi::lua_upvaluejoin(state, -2, 1, -1, 1))? },
        None => lua.set_named_registry_value(COUNTER, &chunk)?,
    }
    Ok(chunk)
}
