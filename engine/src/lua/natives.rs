//! Functions that Rust gives to Lua.
//!
//! An ordinary one goes through mlua. A *raw* one, which is called very often, reads its arguments from the stack.
//! Lua reports a lack of memory with `longjmp`, which must not pass a Rust destructor, so a raw function only
//! describes its result. That is pushed once it has returned.

use std::cell::{Cell, OnceCell, RefCell};
use std::ffi::c_int;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::ptr::NonNull;
use std::rc::{Rc, Weak};

use mlua::ffi::{self, lua_State};
use mlua::{FromLua, FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value};

use super::{Host, Plain, Raw, Shape, check_copies, fail};
use crate::model::{Data, EntityId};

/// What an ordinary call costs, in Lua instructions.
const CALL_COST: usize = 40;

/// What the functions work on. It owns the Lua state, and so comes into being after them.
pub(crate) trait Context: 'static {
    fn host(&self) -> &Host;
}

/// The way from a Lua state to its context.
pub(crate) struct Link<C> {
    context: OnceCell<Weak<C>>,
    outbox: Rc<Outbox>,
    /// The error or the panic of a raw function, on its way to mlua.
    thrown: Cell<Option<std::thread::Result<mlua::Error>>>,
}

#[cold]
fn no_game() -> mlua::Error {
    fail("there is no game while packs load; do this inside a function, such as a hook's `run`")
}

impl<C> Link<C> {
    pub fn attach(&self, context: &Rc<C>) {
        self.context.get_or_init(|| Rc::downgrade(context));
    }

    #[inline]
    fn context(&self) -> mlua::Result<Rc<C>> {
        self.context.get().and_then(Weak::upgrade).ok_or_else(no_game)
    }
}

/// The results that Lua must allocate for, on their way to it.
#[derive(Default)]
pub(super) struct Outbox {
    entities: RefCell<Vec<EntityId>>,
    data: RefCell<Data>,
}

/// What a raw function returns. Those with `Sent` in their name are made by the host.
#[derive(Clone, Copy)]
pub(crate) enum Returned {
    Nothing,
    One(Plain),
    Two(Plain, Plain),
    /// A new table with this metatable.
    EmptyWith(Plain),
    /// With one more value, if there is one.
    SentEntities(Option<Plain>),
    SentData,
    /// `false`, and the data.
    SentRefusal,
    /// What a function makes of the data and of one more argument.
    SentThrough(Plain, Plain),
}

impl Returned {
    pub fn flag(flag: bool) -> Returned {
        Returned::One(Plain::flag(flag))
    }

    pub fn entity(id: Option<EntityId>) -> Returned {
        Returned::One(Plain::maybe(id))
    }
}

impl Host {
    /// Ordinary functions do this by themselves.
    pub fn charge_for_a_call(&self) -> mlua::Result<()> {
        self.budget.spend(CALL_COST)?;
        self.budget.count_call()
    }

    #[inline]
    pub fn send_entities(&self, entities: impl IntoIterator<Item = EntityId>) -> Returned {
        let mut sent = self.outbox.entities.borrow_mut();
        sent.clear();
        sent.extend(entities);
        Returned::SentEntities(None)
    }

    pub fn send_entities_and(&self, entities: Vec<EntityId>, more: Plain) -> Returned {
        self.send_entities(entities);
        Returned::SentEntities(Some(more))
    }

    #[inline]
    pub fn send(&self, data: &Data) -> Returned {
        if let Some(plain) = Plain::of(data) {
            return Returned::One(plain);
        }
        self.outbox.data.replace(data.clone());
        Returned::SentData
    }

    pub fn send_refusal(&self, reason: Data) -> Returned {
        self.outbox.data.replace(reason);
        Returned::SentRefusal
    }

    pub fn send_through(&self, function: Plain, data: &Data, more: Plain) -> Returned {
        self.outbox.data.replace(data.clone());
        Returned::SentThrough(function, more)
    }
}

/// # Safety
/// It can raise, so the caller's frames must have no destructors.
unsafe fn push_data(state: *mut lua_State, data: &Data) {
    unsafe {
        ffi::luaL_checkstack(state, 3, std::ptr::null());
        match data {
            Data::Text(text) => drop(ffi::lua_pushlstring(state, text.as_ptr().cast(), text.len())),
            Data::List(items) => {
                ffi::lua_createtable(state, items.len() as c_int, 0);
                for (item, index) in items.iter().zip(1..) {
                    push_data(state, item);
                    ffi::lua_rawseti(state, -2, index);
                }
            }
            Data::Map(pairs) => {
                ffi::lua_createtable(state, 0, pairs.len() as c_int);
                for (key, value) in pairs.iter() {
                    push_data(state, key);
                    push_data(state, value);
                    ffi::lua_rawset(state, -3);
                }
            }
            scalar => Plain::of(scalar).unwrap_or(Plain::NIL).push(state),
        }
    }
}

impl Returned {
    /// # Safety
    /// As for [`push_data`], and there must be room for three values. No guard of the outbox may be held over a
    /// `longjmp`; none is needed, since no function of ours runs while it is read.
    #[inline(always)]
    unsafe fn push(self, state: *mut lua_State, outbox: &Outbox) -> c_int {
        unsafe {
            match self {
                Returned::Nothing => return 0,
                Returned::One(only) => only.push(state),
                Returned::Two(first, second) => {
                    first.push(state);
                    second.push(state);
                    return 2;
                }
                Returned::EmptyWith(metatable) => {
                    ffi::lua_createtable(state, 0, 0);
                    metatable.push(state);
                    ffi::lua_setmetatable(state, -2);
                }
                Returned::SentEntities(more) => {
                    let entities = &*outbox.entities.as_ptr();
                    ffi::lua_createtable(state, entities.len() as c_int, 0);
                    for (&id, index) in entities.iter().zip(1..) {
                        Plain::entity(id).push(state);
                        ffi::lua_rawseti(state, -2, index);
                    }
                    if let Some(more) = more {
                        more.push(state);
                        return 2;
                    }
                }
                Returned::SentData => push_data(state, &*outbox.data.as_ptr()),
                Returned::SentRefusal => {
                    Plain::flag(false).push(state);
                    push_data(state, &*outbox.data.as_ptr());
                    return 2;
                }
                Returned::SentThrough(function, more) => {
                    function.push(state);
                    push_data(state, &*outbox.data.as_ptr());
                    more.push(state);
                    ffi::lua_call(state, 2, 1);
                }
            }
        }
        1
    }
}

/// The arguments of a raw function, counted from 1.
#[derive(Clone, Copy)]
pub(crate) struct Args<'a> {
    host: &'a Host,
}

impl<'a> Args<'a> {
    #[inline]
    pub fn at(self, place: c_int) -> Raw<'a> {
        Raw { host: self.host, slot: self.host.stack().at(place) }
    }

    /// The number that [`Natives::raw`] was given.
    #[inline]
    pub fn number(self) -> usize {
        // SAFETY: a raw function is running, and has this upvalue.
        unsafe { ffi::lua_tointeger(self.host.state, ffi::lua_upvalueindex(2)) as usize }
    }

    #[inline]
    pub fn entity(self, place: c_int) -> mlua::Result<EntityId> {
        self.at(place).entity().map_or_else(|| self.get(place), Ok)
    }

    #[inline]
    pub fn entities(self, place: c_int) -> mlua::Result<Vec<EntityId>> {
        self.at(place).entities().map_err(|cause| bad_argument(place, cause))
    }

    #[inline]
    pub fn table(self, place: c_int) -> mlua::Result<Raw<'a>> {
        if self.at(place).shape() != Shape::Table {
            self.get::<Table>(place)?;
        }
        Ok(self.at(place))
    }

    /// An argument as an ordinary function would take it, and with the same error.
    #[inline(never)]
    pub fn get<T: FromLua>(self, place: c_int) -> mlua::Result<T> {
        self.at(place).get().map_err(|cause| bad_argument(place, cause))
    }

    pub fn from(self, first: c_int) -> mlua::Result<Vec<Value>> {
        (first..=self.host.stack().height()).map(|place| self.at(place).value()).collect()
    }
}

fn bad_argument(place: c_int, cause: mlua::Error) -> mlua::Error {
    mlua::Error::BadArgument { to: None, pos: place as usize, name: None, cause: cause.into() }
}

/// A raw function. It must capture nothing.
pub(crate) trait RawFunction<C>: Fn(&C, Args) -> mlua::Result<Returned> + Copy {}

impl<C, F: Fn(&C, Args) -> mlua::Result<Returned> + Copy> RawFunction<C> for F {}

/// Its upvalues are the function that throws, and a number.
unsafe extern "C-unwind" fn call_raw<C: Context, F: RawFunction<C>>(state: *mut lua_State) -> c_int {
    // SAFETY: `Natives::raw` was given an `F`, which has no bytes to read. `Natives::new` put the link in the state's
    // extra space, and the function that throws keeps it alive. Lua gives a C function room for 20 values. Only
    // `Copy` values are live at the calls that can raise, and a panic is caught before it reaches Lua's frames.
    unsafe {
        let link = &**ffi::lua_getextraspace(state).cast::<*const Link<C>>();
        let work = || {
            // The context owns the Lua state, and so cannot be dropped while that runs.
            let context = link.context.get().filter(|own| own.strong_count() > 0).ok_or_else(no_game)?;
            let context = &*context.as_ptr();
            NonNull::<F>::dangling().as_ref()(context, Args { host: context.host() })
        };
        let returned = match catch_unwind(AssertUnwindSafe(work)) {
            Ok(Ok(returned)) => Some(returned),
            failed => {
                link.thrown.set(failed.map(Result::err).transpose());
                None
            }
        };
        if let Some(returned) = returned {
            return returned.push(state, &link.outbox);
        }
        ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
        ffi::lua_call(state, 0, 0);
        0
    }
}

/// Makes the functions of one Lua state, and collects them in a table.
pub(crate) struct Natives<C> {
    pub table: Table,
    pub link: Rc<Link<C>>,
    lua: mlua::WeakLua,
    throw: Function,
}

impl<C: Context> Natives<C> {
    pub(super) fn new(host: &Host) -> mlua::Result<Natives<C>> {
        let link = Rc::new(Link { context: OnceCell::new(), outbox: host.outbox.clone(), thrown: Cell::new(None) });
        // SAFETY: the extra space has room for a pointer, and mlua does not use it. A host calls this once.
        unsafe { ffi::lua_getextraspace(host.state).cast::<*const Link<C>>().write(Rc::as_ptr(&link)) };
        let shared = link.clone();
        let throw = host.lua.create_function(move |_, ()| match shared.thrown.take() {
            Some(Ok(error)) => Err(error),
            Some(Err(panic)) => resume_unwind(panic),
            None => Ok(()),
        })?;
        Ok(Natives { table: host.lua.create_table()?, link, lua: host.lua.weak(), throw })
    }

    fn lua(&self) -> mlua::Result<Lua> {
        self.lua.try_upgrade().ok_or_else(|| fail("the Lua state is closed"))
    }

    pub fn add<A, R>(&self, name: &str, work: impl Fn(&C, A) -> mlua::Result<R> + 'static) -> mlua::Result<()>
    where
        A: FromLuaMulti,
        R: IntoLuaMulti,
    {
        let link = self.link.clone();
        let function = self.lua()?.create_function(move |_, args: A| {
            let context = link.context()?;
            context.host().charge_for_a_call()?;
            let result = work(&context, args)?;
            check_copies().map(|()| result).map_err(fail)
        })?;
        self.table.raw_set(name, function)
    }

    pub fn add_raw(&self, name: &str, work: impl Fn(&C, Args) -> mlua::Result<Returned> + Copy) -> mlua::Result<()> {
        self.table.raw_set(name, self.raw(0, work)?)
    }

    /// A raw function that finds a number of its own in [`Args::number`].
    pub fn raw<F: Fn(&C, Args) -> mlua::Result<Returned> + Copy>(&self, number: usize, _: F) -> mlua::Result<Function> {
        const { assert!(size_of::<F>() == 0) };
        // SAFETY: the two arguments are on the stack, and become the closure's upvalues.
        unsafe {
            self.lua()?.exec_raw((&self.throw, number), |state| ffi::lua_pushcclosure(state, call_raw::<C, F>, 2))
        }
    }
}
