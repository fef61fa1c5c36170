//! Builds the tables and functions that a VM starts with.

use std::ffi::c_int;
use std::marker::PhantomData;

use mlua::{IntoLua, Lua, ffi};

use super::stack::serve;
use super::{Reply, Stack};

const SLOTS: u8 = 24;
const POOLS: u8 = 4;
pub(super) const HELD: u8 = SLOTS + POOLS;
const HAS_ROOM: &str = "a new VM has megabytes free";

/// One of the values that the host holds where no bot can reach. Each starts as false.
#[derive(Clone, Copy)]
pub(crate) struct Slot(pub(super) c_int);

/// A list of tables that the host holds, and that nothing can change.
#[derive(Clone, Copy)]
pub(crate) struct Pool(pub(super) c_int);

impl Slot {
    pub const fn new(number: u8) -> Slot {
        assert!(number < SLOTS);
        Slot(number as c_int)
    }
}

impl Pool {
    pub const fn new(number: u8) -> Pool {
        assert!(number < POOLS);
        Pool((SLOTS + number) as c_int)
    }
}

/// A VM that is being set up. It cannot run Lua, and no handle outlives it.
pub(crate) struct SetUp<'a, H> {
    lua: &'a Lua,
    pub(super) held: mlua::Table,
    /// Invariant, so that the handles of two VMs never mix.
    brand: PhantomData<fn(&'a H) -> &'a H>,
}

/// A table of a VM that is being set up.
#[derive(Clone)]
pub(crate) struct Table<'a>(mlua::Table, PhantomData<fn(&'a ()) -> &'a ()>);

/// What can be put in a table.
pub(crate) enum Value<'a, 'v> {
    Nil,
    Boolean(bool),
    Integer(usize),
    Text(&'v str),
    Table(&'v Table<'a>),
    /// The field of a table with this name.
    Field(&'v Table<'a>, &'v str),
}

/// Keeps `IntoLua`, which would give a handle away, off [`Value`].
struct Stored<'a, 'v>(Value<'a, 'v>);

impl IntoLua for Stored<'_, '_> {
    fn into_lua(self, lua: &Lua) -> mlua::Result<mlua::Value> {
        match self.0 {
            Value::Nil => Ok(mlua::Value::Nil),
            Value::Boolean(value) => value.into_lua(lua),
            Value::Integer(value) => value.into_lua(lua),
            Value::Text(value) => value.into_lua(lua),
            Value::Table(table) => (&table.0).into_lua(lua),
            Value::Field(table, name) => table.0.raw_get(name),
        }
    }
}

impl From<bool> for Value<'_, '_> {
    fn from(value: bool) -> Self {
        Value::Boolean(value)
    }
}

impl From<usize> for Value<'_, '_> {
    fn from(value: usize) -> Self {
        Value::Integer(value)
    }
}

impl<'v> From<&'v str> for Value<'_, 'v> {
    fn from(value: &'v str) -> Self {
        Value::Text(value)
    }
}

impl<'a, 'v> From<&'v Table<'a>> for Value<'a, 'v> {
    fn from(value: &'v Table<'a>) -> Self {
        Value::Table(value)
    }
}

impl<'a> Table<'a> {
    fn new(table: mlua::Result<mlua::Table>) -> Table<'a> {
        Table(table.expect(HAS_ROOM), PhantomData)
    }

    pub fn set<'v>(&self, name: &str, value: impl Into<Value<'a, 'v>>)
    where
        'a: 'v,
    {
        self.put(name, Stored(value.into()));
    }

    fn put(&self, name: &str, value: impl IntoLua) {
        assert!(name != "__gc", "a finaliser would run before the VM is ready");
        self.0.raw_set(name, value).expect(HAS_ROOM);
    }

    /// The table in one of its fields.
    pub fn table(&self, name: &str) -> Table<'a> {
        Table::new(self.0.raw_get(name))
    }

    pub fn set_metatable(&self, metatable: &Table<'a>) {
        self.0.set_metatable(Some(metatable.0.clone())).expect(HAS_ROOM);
    }
}

impl<'a, H> SetUp<'a, H> {
    pub(super) fn new(lua: &'a Lua) -> SetUp<'a, H> {
        let held = lua.create_sequence_from([false; HELD as usize]).expect(HAS_ROOM);
        SetUp { lua, held, brand: PhantomData }
    }

    pub fn globals(&self) -> Table<'a> {
        Table::new(Ok(self.lua.globals()))
    }

    /// The table of loaded modules.
    pub fn loaded(&self) -> Table<'a> {
        Table::new(self.lua.named_registry_value("_LOADED"))
    }

    /// An empty table with room for a list of `length`, and for this many fields.
    pub fn table(&self, length: usize, fields: usize) -> Table<'a> {
        Table::new(self.lua.create_table_with_capacity(length, fields))
    }

    pub fn list(&self, texts: Vec<&str>) -> Table<'a> {
        Table::new(self.lua.create_sequence_from(texts))
    }

    pub fn hold<'v>(&self, slot: Slot, value: impl Into<Value<'a, 'v>>)
    where
        'a: 'v,
    {
        self.held.raw_set(slot.0 + 1, Stored(value.into())).expect(HAS_ROOM);
    }

    pub fn hold_pool(&self, pool: Pool, tables: impl Iterator<Item = Table<'a>>) {
        // From a vector, the list has room for exactly these.
        let list = self.lua.create_sequence_from(Vec::from_iter(tables.map(|table| table.0)));
        list.and_then(|list| self.held.raw_set(pool.0 + 1, list)).expect(HAS_ROOM);
    }

    /// Puts a host function in a table. It must capture nothing.
    pub fn define<F>(&self, table: &Table<'a>, name: &str, _: F)
    where
        F: Fn(&mut Stack<'_, H>) -> Reply + Copy + 'static,
    {
        unsafe extern "C-unwind" fn call<H, F: Fn(&mut Stack<'_, H>) -> Reply + Copy>(
            state: *mut ffi::lua_State,
        ) -> c_int {
            const { assert!(size_of::<F>() == 0) };
            // SAFETY: `F` has no size, so this is the value that `define` was given. The state is
            // of the VM that was being set up then.
            unsafe { serve(state, std::mem::zeroed::<F>()) }
        }
        // SAFETY: `call` keeps to Lua's protocol.
        let function = unsafe { self.lua.create_c_function(call::<H, F>) };
        table.put(name, function.expect(HAS_ROOM));
    }
}
