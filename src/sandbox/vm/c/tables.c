/*
** Reaches the host's values and a bot's tables, many times faster than Lua's
** API can. Declared in native.rs.
**
** The host's own values are held in a list at the bottom of the main stack,
** where no bot can reach, and are named by their slot in it, from 0. A pool is a
** held list of tables that never changes.
*/

typedef unsigned short ttt_Cell;  /* the row, then the column, a byte each */

static TValue *held (lua_State *L, int slot) {
  return &G(L)->held[slot];
}

static Table *held_table (lua_State *L, int slot) {
  ttt_require(ttistable(held(L, slot)));
  return hvalue(held(L, slot));
}

static const TValue *pool_entry (lua_State *L, int pool, size_t index) {
  Table *all = held_table(L, pool);
  ttt_require(index < all->alimit);
  return &all->array[index];
}

/* The field whose name is held. Unlike Lua's own search, it leaves any halt to the next payment. */
static TTT_INLINE const TValue *held_field (lua_State *L, Table *table, int name) {
  Node *node;
  ttt_require(ttisshrstring(held(L, name)));
  for (node = hashstr(table, tsvalue(held(L, name))); ; node += gnext(node), ttt_owe(TTT_HOP)) {
    if (keyisshrstr(node) && eqshrstr(keystrval(node), tsvalue(held(L, name))))
      return gval(node);
    if (gnext(node) == 0)
      return &absentkey;
  }
}

/* Ends the set-up of a VM, with that list in its place. */
void ttt_finish_set_up (lua_State *L) {
  G(L)->held = hvalue(s2v(L->stack.p + 1))->array;
  ttt_names(G(L))->sealed = 1;
  open_account(G(L));
}

/*
** Calls a held function on a held value, as a method of the held 'receiver'
** unless that is false. It leaves all the results, and room for ten values.
** It may jump.
*/
void ttt_call_held (lua_State *L, int function, int receiver, int argument) {
  StkId called = L->top.p;
  setobj(L, push(L), held(L, function));
  if (!l_isfalse(held(L, receiver)))
    setobj(L, push(L), held(L, receiver));
  setobj(L, push(L), held(L, argument));
  luaD_callnoyield(L, called, LUA_MULTRET);
  ttt_meter.line = 0;
  if (!ttisLclosure(held(L, function)))
    ttt_meter.returned_from = NULL;
  if (L->ci->top.p - L->top.p < 10) {
    ttt_note_returning_line();  /* before growing the stack can collect */
    adjustresults(L, LUA_MULTRET);
    luaL_checkstack(L, 10, NULL);
  }
}

void ttt_push_held (lua_State *L, int slot) {
  setobj(L, push(L), held(L, slot));
}

void ttt_push_pool_entry (lua_State *L, int pool, size_t index) {
  setobj(L, push(L), pool_entry(L, pool, index));
}

/* Pops a value into a slot. */
void ttt_hold (lua_State *L, int slot) {
  TValue *value = value_at(L, -1);
  setobj2t(L, held(L, slot), value);
  luaC_barrierback(L, gcvalue(s2v(G(L)->mainthread->stack.p + 1)), value);
  L->top.p--;
}

/* Whether the value at 'index' is the held table. */
int ttt_is_held (lua_State *L, int index, int slot) {
  const TValue *value = value_at(L, index);
  return ttistable(value) && hvalue(value) == held_table(L, slot);
}

/* The memory of the value at 'index' and its size, if it is a userdata with the held metatable. */
void *ttt_held_userdata (lua_State *L, int index, int metatable, size_t *size) {
  const TValue *value = value_at(L, index);
  int matches = ttisfulluserdata(value) && uvalue(value)->metatable == held_table(L, metatable);
  if (!matches)
    return NULL;
  *size = uvalue(value)->len;
  return getudatamem(uvalue(value));
}

/* Reads two integer fields of a table, whose names are held, without metamethods. */
int ttt_read_pair (lua_State *L, int index, int first_name, int second_name, lua_Integer pair[2]) {
  const TValue *value = value_at(L, index), *first, *second;
  if (!ttistable(value))
    return 0;
  first = held_field(L, hvalue(value), first_name);
  second = held_field(L, hvalue(value), second_name);
  if (!ttisinteger(first) || !ttisinteger(second))
    return 0;
  pair[0] = ivalue(first);
  pair[1] = ivalue(second);
  return 1;
}

static void copy_cells (TValue *out, const Table *pool, const ttt_Cell *cells, unsigned int count, unsigned int width) {
  const TValue *tables = pool->array;
  unsigned int i, size = pool->alimit;
  for (i = 0; i < count; i++) {
    unsigned int index = (cells[i] >> 8) * width + (cells[i] & 255);
    ttt_require(index < size);
    out[i].value_ = tables[index].value_;
    settt_(&out[i], ctb(LUA_VTABLE));
  }
}

/* Pushes a new list of these cells, whose tables 'pool' has in reading order. It may jump. */
void ttt_push_cells (lua_State *L, int pool, const ttt_Cell *cells, unsigned int count, unsigned int width) {
  /* One block serves for both parts, since the heap can free any part of a block. */
  GCObject *block = luaC_newobj(L, LUA_VTABLE, sizeof(Table) + count * sizeof(TValue));
  Table *list = gco2t(block);
  list->metatable = NULL;
  list->watched = 0;
  list->flags = cast_byte(maskflags);
  list->array = count > 0 ? (TValue *)(list + 1) : NULL;
  list->alimit = count;
  setnodevector(L, list, 0);
  copy_cells(list->array, held_table(L, pool), cells, count, width);
  sethvalue(L, push(L), list);
  luaC_checkGC(L);
}

/* Pops a value into a field of a held table, whose name is held too. It may jump. */
void ttt_set_held_field (lua_State *L, int table, int name) {
  Table *target = held_table(L, table);
  TValue *value = value_at(L, -1);
  luaH_finishset(L, target, held(L, name), held_field(L, target, name), value);
  luaC_barrierback(L, obj2gco(target), value);
  L->top.p--;
}
