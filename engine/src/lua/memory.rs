//! Lua's memory: its limits, the strings that are long enough to make one instruction slow, and small blocks that are
//! used again.

use std::cell::Cell;
use std::ffi::c_void;
use std::ptr::null_mut;
use std::rc::Rc;

use mlua::{Lua, ffi};

use super::budget::Hook;

const MEMORY_LIMIT: usize = 128 << 20;
/// A collection that frees less than this does not save a script. Near the limit, every allocation would cost one.
const WORTH_A_COLLECTION: usize = MEMORY_LIMIT / 8;
/// No instruction can be interrupted, so none may have a string to work on that takes it long.
const LONGEST_STRING: usize = 1 << 20;
/// With a longer string about, a count of instructions says little about time, and the clock must be watched.
const SLOW_STRING: usize = 4 << 10;
/// Tables and closures are a few words long, and most die young. Blocks of fewer words than this are kept for the next.
const SMALL_WORDS: usize = 32;
const WORD: usize = size_of::<usize>();
const MOST_SPARE: usize = 4 << 20;

pub(super) const OUT_OF_MEMORY: &str = "the script ran past its memory budget of 128 MiB, or 1 MiB in one string";

/// What stands between one Lua state and mlua's allocator, which keeps the total within the limit.
pub(super) struct Heap {
    inner: (ffi::lua_Alloc, *mut c_void),
    /// By its size in words, the first spare block. Each holds the address of the next.
    spare: [Cell<*mut c_void>; SMALL_WORDS],
    spare_bytes: Cell<usize>,
    /// After a refusal, Lua collects and tries once more. This is how much it has freed since.
    freed_since_refusal: Cell<Option<usize>>,
    pub hook: Cell<Option<Hook>>,
    pub has_slow_strings: Cell<bool>,
}

// SAFETY, for this block: the arguments are Lua's own, and a spare block is one that Lua has freed.
impl Heap {
    #[inline(always)]
    fn spare_of(&self, size: usize) -> Option<&Cell<*mut c_void>> {
        self.spare.get(size / WORD).filter(|_| size.is_multiple_of(WORD))
    }

    /// Nothing is kept between a refusal and the second try, which must come to `resize` to be judged.
    #[inline(always)]
    fn keeps_more(&self) -> bool {
        self.spare_bytes.get() < MOST_SPARE && self.freed_since_refusal.get().is_none()
    }

    #[inline(never)]
    unsafe fn free(&self, block: *mut c_void, size: usize) -> *mut c_void {
        self.freed_since_refusal.set(self.freed_since_refusal.get().map(|freed| freed + size));
        unsafe { self.inner.0(self.inner.1, block, size, 0) }
    }

    #[inline(never)]
    unsafe fn resize(&self, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
        // For a new block, `old` is the type of the object.
        let grows = block.is_null() || new > old;
        if grows && self.freed_since_refusal.take().is_some_and(|freed| freed < WORTH_A_COLLECTION) {
            return null_mut();
        }
        if new > SLOW_STRING && block.is_null() && old == ffi::LUA_TSTRING as usize {
            if new > LONGEST_STRING + 64 {
                return null_mut();
            }
            self.has_slow_strings.set(true);
            self.hook.get().inspect(|hook| hook.switch(true));
        }
        let moved = unsafe { self.inner.0(self.inner.1, block, old, new) };
        if grows && moved.is_null() {
            self.release_spares();
            self.freed_since_refusal.set(Some(0));
        }
        moved
    }

    fn release_spares(&self) {
        for (words, first) in self.spare.iter().enumerate() {
            while !first.get().is_null() {
                unsafe { self.free(first.replace(*first.get().cast()), words * WORD) };
            }
        }
        self.spare_bytes.set(0);
    }
}

unsafe extern "C" fn allocate(heap: *mut c_void, block: *mut c_void, old: usize, new: usize) -> *mut c_void {
    // SAFETY: a `Lease` keeps the heap alive while this is installed. A block that is kept has room for an address.
    unsafe {
        let heap = &*heap.cast::<Heap>();
        match (block.is_null(), new) {
            (true, 0) => null_mut(),
            (false, 0) => match heap.spare_of(old).filter(|_| heap.keeps_more()) {
                Some(first) => {
                    block.cast::<*mut c_void>().write(first.replace(block));
                    heap.spare_bytes.set(heap.spare_bytes.get() + old);
                    null_mut()
                }
                None => heap.free(block, old),
            },
            (true, _) => match heap.spare_of(new).filter(|first| !first.get().is_null()) {
                Some(first) => {
                    heap.spare_bytes.set(heap.spare_bytes.get() - new);
                    first.replace(*first.get().cast())
                }
                None => heap.resize(block, old, new),
            },
            (false, _) => heap.resize(block, old, new),
        }
    }
}

/// Keeps a heap installed. When it is dropped, mlua gets its own allocator back, which it needs to close the state.
pub(super) struct Lease {
    pub heap: Rc<Heap>,
    state: *mut ffi::lua_State,
    _keeps_state_live: Lua,
}

impl Lease {
    pub fn new(lua: &Lua, state: *mut ffi::lua_State) -> mlua::Result<Lease> {
        lua.set_memory_limit(MEMORY_LIMIT)?;
        let (spare, spare_bytes, freed_since_refusal, hook, has_slow_strings) = Default::default();
        let mut data = null_mut();
        // SAFETY: the state is live. The new allocator has every block from the old one, and gives each back to it.
        unsafe {
            let inner = (ffi::lua_getallocf(state, &mut data), data);
            let heap = Rc::new(Heap { inner, spare, spare_bytes, freed_since_refusal, hook, has_slow_strings });
            ffi::lua_setallocf(state, allocate, Rc::as_ptr(&heap).cast_mut().cast());
            Ok(Lease { heap, state, _keeps_state_live: lua.clone() })
        }
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.heap.release_spares();
        // SAFETY: the state is live, and this is the allocator that it had.
        unsafe { ffi::lua_setallocf(self.state, self.heap.inner.0, self.heap.inner.1) }
    }
}
