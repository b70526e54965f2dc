//! What the sandbox needs from Rust in order to offer Lua's own library safely. None of it needs a game.

use std::ffi::c_int;

use mlua::ffi::lua_State;
use mlua::{LuaString, Table};

use super::Host;
use super::layout::{Slot, Stack};
use super::patterns::{self, Search};

/// Whether one string comes before another by its bytes. Lua's `<` follows the locale of the process.
unsafe extern "C-unwind" fn precedes(state: *mut lua_State) -> c_int {
    // SAFETY: Lua calls this on a live state, with room for a result.
    unsafe {
        let stack = Stack::of(state);
        stack.push(Slot::of_flag(stack.at(1).bytes() < stack.at(2).bytes()));
    }
    1
}

impl Host {
    pub fn add_library(&self, native: &Table) -> mlua::Result<()> {
        // SAFETY: it raises no error.
        native.raw_set("precedes", unsafe { self.lua.create_c_function(precedes)? })?;
        let budget = self.budget.clone();
        native.raw_set("spend", self.lua.create_function(move |_, amount: f64| budget.spend(amount as usize))?)?;

        let budget = self.budget.clone();
        let charge = move |_: &_, (how, text, pattern, start, most): (LuaString, LuaString, LuaString, i64, i64)| {
            let (text, pattern) = (text.as_bytes(), pattern.as_bytes());
            let start = if start < 0 { (text.len() as i64).saturating_add(start) } else { start - 1 }.max(0) as usize;
            let search = Search { start, most_matches: most.max(0) as usize, anchors: how != "gmatch" };
            budget.spend(match text.get(start..) {
                Some(rest) if how == "plain" => patterns::plain_steps(rest, &pattern, budget.left()),
                _ => patterns::steps(&text, &pattern, &search, budget.left()),
            })
        };
        native.raw_set("spend_on_search", self.lua.create_function(charge)?)
    }
}
