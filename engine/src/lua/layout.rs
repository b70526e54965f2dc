//! How Lua 5.4.9 lays out its values, its stack and its tables, so that they can be read where they lie.
//!
//! A call into Lua's C interface cannot be inlined, and costs ten times the load that it makes. Checking every event
//! through that interface took a fifth of a simulation. These structs repeat the first fields of Lua's own, which is why
//! `Cargo.toml` pins the version of its source. The tests below compare each reading with mlua's.
//!
//! Only the stack is ever written, since it alone needs no word to the collector.

use std::ffi::{c_int, c_void};
use std::ptr::without_provenance_mut;

use mlua::ffi::{self, lua_State};

const COLLECTED: u8 = 1 << 6;
const VARIANT: u8 = 1 << 4;
const FALSE: u8 = ffi::LUA_TBOOLEAN as u8;
const TRUE: u8 = FALSE | VARIANT;
const POINTER: u8 = ffi::LUA_TLIGHTUSERDATA as u8;
const INTEGER: u8 = ffi::LUA_TNUMBER as u8;
const FLOAT: u8 = INTEGER | VARIANT;
const SHORT_STRING: u8 = ffi::LUA_TSTRING as u8 | COLLECTED;
const LONG_STRING: u8 = SHORT_STRING | VARIANT;
const TABLE: u8 = ffi::LUA_TTABLE as u8 | COLLECTED;
/// In a table's flags: its array reaches the next power of two beyond its limit.
const LIMIT_IS_A_HINT: u8 = 1 << 7;

#[repr(C)]
#[derive(Clone, Copy)]
union Bits {
    pointer: *mut c_void,
    integer: i64,
    float: f64,
    unset: (),
}

/// A copy of a Lua value: `TValue`. It keeps nothing alive, so what it was copied from must outlast it.
#[repr(C)]
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    bits: Bits,
    tag: u8,
}

/// `lua_State`.
#[repr(C)]
struct Thread {
    next: *mut c_void,
    marks: [u8; 4],
    calls: u16,
    top: *mut Slot,
    global: *mut c_void,
    call: *mut Call,
}

/// `CallInfo`.
#[repr(C)]
struct Call {
    function: *mut Slot,
    limit: *mut Slot,
}

/// `TString`.
#[repr(C)]
struct Text {
    next: *mut c_void,
    marks: [u8; 3],
    short_length: u8,
    hash: u32,
    long_length: usize,
}

#[repr(C)]
struct Table {
    next: *mut c_void,
    marks: [u8; 2],
    flags: u8,
    log_of_nodes: u8,
    limit: u32,
    array: *const Slot,
    nodes: *const Node,
    last_free: *const Node,
    metatable: *mut Table,
}

#[repr(C)]
struct Node {
    value: Bits,
    tag: u8,
    key_tag: u8,
    next: c_int,
    key: Bits,
}

// SAFETY, for this block: the tag says which member of the union is set, and the object behind a slot is alive.
impl Slot {
    pub const NIL: Slot = Slot { bits: Bits { unset: () }, tag: ffi::LUA_TNIL as u8 };

    pub fn of_flag(flag: bool) -> Slot {
        Slot { tag: if flag { TRUE } else { FALSE }, ..Slot::NIL }
    }

    pub fn of_integer(integer: i64) -> Slot {
        Slot { bits: Bits { integer }, tag: INTEGER }
    }

    pub fn of_float(float: f64) -> Slot {
        Slot { bits: Bits { float }, tag: FLOAT }
    }

    pub fn of_light(number: usize) -> Slot {
        Slot { bits: Bits { pointer: without_provenance_mut(number) }, tag: POINTER }
    }

    /// One of Lua's `LUA_T` constants.
    pub fn type_of(self) -> c_int {
        c_int::from(self.tag % VARIANT)
    }

    pub fn is_true(self) -> bool {
        self.tag != FALSE && self.type_of() != ffi::LUA_TNIL
    }

    pub fn integer(self) -> Option<i64> {
        if self.tag == INTEGER { Some(unsafe { self.bits.integer }) } else { None }
    }

    pub fn float(self) -> Option<f64> {
        if self.tag == FLOAT { Some(unsafe { self.bits.float }) } else { None }
    }

    /// The number in a light userdata.
    pub fn light(self) -> Option<usize> {
        (self.tag == POINTER).then(|| unsafe { self.bits.pointer.addr() })
    }

    /// Where a string, a table or a function lies, or else 0.
    pub fn address(self) -> usize {
        if self.tag & COLLECTED != 0 { unsafe { self.bits.pointer.addr() } } else { 0 }
    }

    #[inline]
    pub fn bytes(&self) -> Option<&[u8]> {
        let text = matches!(self.tag, SHORT_STRING | LONG_STRING).then(|| unsafe { self.bits.pointer })?.cast::<Text>();
        unsafe {
            let length = if self.tag == SHORT_STRING { (*text).short_length.into() } else { (*text).long_length };
            Some(std::slice::from_raw_parts(text.add(1).cast(), length))
        }
    }

    /// Whether it is the same string as another. Lua keeps one copy of each short one.
    #[inline]
    pub fn is_string(self, string: Slot) -> bool {
        self.tag == string.tag
            && (self.address() == string.address() || (self.tag == LONG_STRING && self.bytes() == string.bytes()))
    }

    #[inline]
    pub(super) fn table(self) -> Option<Contents> {
        (self.tag == TABLE).then(|| Contents(unsafe { self.bits.pointer.cast() }))
    }
}

/// A table that is alive, and that nothing changes while it is read.
#[derive(Clone, Copy)]
pub(super) struct Contents(*const Table);

// SAFETY, for this block: an index stays within the size that the table gives, and an empty place has the type `nil`.
impl Contents {
    #[inline]
    fn array_size(self) -> usize {
        let (flags, limit) = unsafe { ((*self.0).flags, (*self.0).limit as usize) };
        if flags & LIMIT_IS_A_HINT == 0 || limit == 0 { limit } else { limit.next_power_of_two() }
    }

    /// The item at an index that the table keeps in its array.
    #[inline]
    pub fn in_array(self, index: i64) -> Option<Slot> {
        let at = usize::try_from(index).ok()?.checked_sub(1).filter(|&at| at < self.array_size())?;
        let item = unsafe { *(*self.0).array.add(at) };
        Some(if item.type_of() == ffi::LUA_TNIL { Slot::NIL } else { item })
    }

    /// The keys and values in the array.
    #[inline]
    pub fn array(self) -> impl Iterator<Item = (Slot, Slot)> {
        let item = move |at: usize| (Slot::of_integer(at as i64 + 1), unsafe { *(*self.0).array.add(at) });
        (0..self.array_size()).map(item).filter(|(_, value)| value.type_of() != ffi::LUA_TNIL)
    }

    /// The other keys and values, in no particular order.
    #[inline]
    pub fn hashed(self) -> impl Iterator<Item = (Slot, Slot)> {
        let nodes = unsafe { std::slice::from_raw_parts((*self.0).nodes, 1 << (*self.0).log_of_nodes) };
        let pair = |node: &Node| (Slot { bits: node.key, tag: node.key_tag }, Slot { bits: node.value, tag: node.tag });
        nodes.iter().filter(|node| node.tag % VARIANT != 0).map(pair)
    }

    #[inline]
    pub fn metatable(self) -> Option<Slot> {
        let pointer = unsafe { (*self.0).metatable.cast::<c_void>() };
        (!pointer.is_null()).then_some(Slot { bits: Bits { pointer }, tag: TABLE })
    }
}

/// The part of a live thread's stack that belongs to the running function.
#[derive(Clone, Copy)]
pub(super) struct Stack(*mut Thread);

impl Stack {
    /// # Safety
    /// The state must be live for as long as this is used.
    #[inline]
    pub unsafe fn of(state: *mut lua_State) -> Stack {
        Stack(state.cast())
    }

    #[inline]
    pub fn height(self) -> c_int {
        // SAFETY: both point into the stack, and the top is above the function.
        unsafe { (*self.0).top.offset_from((*(*self.0).call).function) as c_int - 1 }
    }

    #[inline]
    pub fn has_room(self, values: c_int) -> bool {
        // SAFETY: both point into the stack.
        unsafe { (*(*self.0).call).limit.offset_from((*self.0).top) > values as isize }
    }

    /// The value at an index that is counted from 1, or else `nil`.
    #[inline]
    pub fn at(self, index: c_int) -> Slot {
        // SAFETY: the place is read only if it lies above the function and below the top.
        unsafe {
            let place = (*(*self.0).call).function.wrapping_offset(index as isize);
            if index > 0 && place < (*self.0).top { *place } else { Slot::NIL }
        }
    }

    /// # Safety
    /// There must be room.
    #[inline]
    pub unsafe fn push(self, slot: Slot) {
        unsafe {
            let top = (*self.0).top;
            ((*top).bits, (*top).tag, (*self.0).top) = (slot.bits, slot.tag, top.add(1));
        }
    }

    /// # Safety
    /// The stack must be at least so high.
    #[inline]
    pub unsafe fn cut_to(self, height: c_int) {
        unsafe { (*self.0).top = (*(*self.0).call).function.add(height as usize + 1) }
    }
}

#[cfg(test)]
mod tests {
    use mlua::{Lua, MultiValue, Value};

    use super::*;

    fn slot_of(lua: &Lua, value: &Value) -> Slot {
        let mut slot = Slot::NIL;
        unsafe { lua.exec_raw::<MultiValue>(value, |state| slot = Stack::of(state).at(1)).unwrap() };
        slot
    }

    fn value_of(lua: &Lua, slot: Slot) -> Value {
        let push = |state| unsafe {
            assert!(Stack::of(state).has_room(1));
            Stack::of(state).push(slot);
            assert_eq!(Stack::of(state).height(), ffi::lua_gettop(state));
        };
        unsafe { lua.exec_raw((), push).unwrap() }
    }

    #[test]
    fn values_are_read_as_mlua_reads_them() {
        let lua = Lua::new();
        let values = "return nil, true, false, -7, 2.5, '', 'short', ('long'):rep(99), {}, print, function() end";
        for value in lua.load(values).eval::<MultiValue>().unwrap() {
            let slot = slot_of(&lua, &value);
            assert_eq!(value_of(&lua, slot), value);
            assert_eq!(slot.is_true(), !matches!(value, Value::Nil | Value::Boolean(false)));
            assert_eq!((slot.integer(), slot.float()), (value.as_integer(), value.as_number()));
            assert_eq!(slot.bytes(), value.as_string().map(|string| string.as_bytes()).as_deref());
            assert_eq!(slot.table().is_some(), value.is_table());
        }
        assert_eq!(value_of(&lua, Slot::of_light(5)).to_pointer().addr(), 5);
        assert_eq!(value_of(&lua, Slot::of_flag(true)), Value::Boolean(true));
        assert_eq!(value_of(&lua, Slot::of_float(0.5)), Value::Number(0.5));
    }

    #[test]
    fn tables_are_walked_as_lua_walks_them() {
        let lua = Lua::new();
        // Taking the length of a list that has shrunk is what turns its limit into a hint.
        let make = "local size, kept = ...
            local t = setmetatable({ gone = 1, [0.5] = true }, { 'meta' })
            for at = 1, size do t[at], t['key' .. at % 9] = at, at end
            for at = kept + 1, size - 1 do t[at] = nil end
            t.gone, t[size] = nil, nil
            t[size], t.length = 'last', #t
            return t";
        for (size, kept) in (1..40).flat_map(|size| (0..size).map(move |kept| (size, kept))) {
            let table: mlua::Table = lua.load(make).call((size, kept)).unwrap();
            let contents = slot_of(&lua, &Value::Table(table.clone())).table().unwrap();
            let read = contents.array().chain(contents.hashed());
            let pairs: Vec<_> = read.map(|(key, value)| (value_of(&lua, key), value_of(&lua, value))).collect();
            assert_eq!(pairs, table.pairs().collect::<mlua::Result<Vec<(Value, Value)>>>().unwrap());
            assert_eq!(value_of(&lua, contents.metatable().unwrap()).as_table(), table.metatable().as_ref());
        }
    }
}
