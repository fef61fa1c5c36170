/*
** The work on the host's values and a bot's tables that involves the collector.
** Declared in native.rs.
**
** The host's own values are held in a list at the bottom of the main stack,
** where no bot can reach, and are named by their slot in it, from 0. A pool is a
** held list of tables that never changes.
*/

typedef unsigned short ttt_Cell;  /* the row, then the column, a byte each */

static TValue *push (lua_State *L) {
  ttt_require(L->top.p < L->ci->top.p);
  return s2v(L->top.p++);
}

static TValue *top_value (lua_State *L) {
  ttt_require(lua_gettop(L) > 0);
  return s2v(L->top.p - 1);
}

static TValue *held (lua_State *L, int slot) {
  return &G(L)->held[slot];
}

static Table *held_table (lua_State *L, int slot) {
  ttt_require(ttistable(held(L, slot)));
  return hvalue(held(L, slot));
}

/* Ends the set-up of a VM, with that list in its place. It tells where two things lie. */
void ttt_finish_set_up (lua_State *L, TValue **held_values, int **touched) {
  *held_values = G(L)->held = hvalue(s2v(L->stack.p + 1))->array;
  *touched = &G(L)->touched;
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
  ttt_call(L, called, LUA_MULTRET);
  ttt_meter.line = 0;
  if (!ttisLclosure(held(L, function)))
    ttt_meter.returned_from = NULL;
  if (L->ci->top.p - L->top.p < 10) {
    ttt_note_returning_line();  /* before growing the stack can collect */
    adjustresults(L, LUA_MULTRET);
    luaL_checkstack(L, 10, NULL);
  }
}

/* Pops a value into a slot. */
void ttt_hold (lua_State *L, int slot) {
  TValue *value = top_value(L);
  setobj2t(L, held(L, slot), value);
  luaC_barrierback(L, gcvalue(s2v(G(L)->mainthread->stack.p + 1)), value);
  L->top.p--;
}

/* Pops a value into the table at 'list' at 'entry', from 0, if it has room for it there. */
int ttt_set_entry (lua_State *L, int list, size_t entry) {
  const TValue *target = index2value(L, list), *value = top_value(L);
  if (!ttistable(target) || entry >= hvalue(target)->alimit)
    return 0;
  ttt_touch(L, hvalue(target));
  setobj2t(L, &hvalue(target)->array[entry], value);
  luaC_barrierback(L, gcvalue(target), value);
  L->top.p--;
  return 1;
}

static TTT_INLINE void copy_cells (TValue *out, const Table *pool, const ttt_Cell *cells, size_t count, size_t width) {
  const TValue *tables = pool->array;
  const ttt_Cell *end = cells + count;
  size_t size = pool->alimit;
  for (; cells < end; cells++, out++) {
    size_t index = (*cells >> 8) * width + (*cells & 255);
    ttt_require(index < size);
    out->value_ = tables[index].value_;
    settt_(out, ctb(LUA_VTABLE));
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
  TValue *value = top_value(L);
  ttt_require(ttisshrstring(held(L, name)));
  luaH_finishset(L, target, held(L, name), luaH_getshortstr(target, tsvalue(held(L, name))), value);
  luaC_barrierback(L, obj2gco(target), value);
  L->top.p--;
}
