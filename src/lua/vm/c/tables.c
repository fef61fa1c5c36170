/*
** Reaches the host's values and a bot's tables, many times faster than Lua's
** API can. Declared in native.rs.
**
** The host's own values are held in a list at the bottom of the main stack,
** where no bot can reach, and are named by their slot in it, from 0.
*/

typedef unsigned short ttt_Cell;  /* the row, then the column, a byte each */

static TValue *held (lua_State *L, int slot) {
  return &G(L)->held[slot];
}

/* Ends the set-up of a VM, with that list in its place. */
void ttt_finish_set_up (lua_State *L) {
  G(L)->held = hvalue(s2v(L->stack.p + 1))->array;
  ttt_names(G(L))->sealed = 1;
}

/*
** Calls a held function on a held value, as a method of the held 'receiver'
** unless that is false. It leaves all the results, and room for ten values.
*/
void ttt_call_held (lua_State *L, int function, int receiver, int argument) {
  StkId called = L->top.p;
  setobj2s(L, L->top.p++, held(L, function));
  if (!l_isfalse(held(L, receiver)))
    setobj2s(L, L->top.p++, held(L, receiver));
  setobj2s(L, L->top.p++, held(L, argument));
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
  setobj2s(L, L->top.p, held(L, slot));
  api_incr_top(L);
}

void ttt_push_held_entry (lua_State *L, int list, unsigned int index) {
  setobj2s(L, L->top.p, &hvalue(held(L, list))->array[index]);
  api_incr_top(L);
}

/* Pops a value into a slot. */
void ttt_hold (lua_State *L, int slot) {
  TValue *value = s2v(--L->top.p);
  setobj2t(L, held(L, slot), value);
  luaC_barrierback(L, gcvalue(s2v(G(L)->mainthread->stack.p + 1)), value);
}

/* The memory of the value at 'index' and its size, if it is a userdata with the held metatable. */
void *ttt_held_userdata (lua_State *L, int index, int metatable, size_t *size) {
  const TValue *value = index2value(L, index);
  int matches = ttisfulluserdata(value) && uvalue(value)->metatable == hvalue(held(L, metatable));
  if (!matches)
    return NULL;
  *size = uvalue(value)->len;
  return getudatamem(uvalue(value));
}

/* Reads two integer fields of a table, whose names are held, without metamethods. */
int ttt_read_pair (lua_State *L, int index, int first_name, int second_name, lua_Integer pair[2]) {
  const TValue *value = index2value(L, index), *first, *second;
  if (!ttistable(value))
    return 0;
  first = luaH_getshortstr(hvalue(value), tsvalue(held(L, first_name)));
  second = luaH_getshortstr(hvalue(value), tsvalue(held(L, second_name)));
  if (!ttisinteger(first) || !ttisinteger(second))
    return 0;
  pair[0] = ivalue(first);
  pair[1] = ivalue(second);
  return 1;
}

static void copy_cells (TValue *out, const TValue *pool, const ttt_Cell *cells, unsigned int count, unsigned int width) {
  unsigned int i;
  for (i = 0; i < count; i++) {
    out[i].value_ = pool[(cells[i] >> 8) * width + (cells[i] & 255)].value_;
    settt_(&out[i], ctb(LUA_VTABLE));
  }
}

/*
** Pushes a new list of these cells, whose tables the held 'pool' has in reading
** order. Finalisers run only once 'cells' has been read.
*/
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
  copy_cells(list->array, hvalue(held(L, pool))->array, cells, count, width);
  sethvalue2s(L, L->top.p, list);
  api_incr_top(L);
  luaC_checkGC(L);
}

/* Pops a value into a field of a held table, whose name is held too, without metamethods. */
void ttt_set_held_field (lua_State *L, int table, int name) {
  Table *target = hvalue(held(L, table));
  TValue *value = s2v(L->top.p - 1);
  luaH_finishset(L, target, held(L, name), luaH_getshortstr(target, tsvalue(held(L, name))), value);
  luaC_barrierback(L, obj2gco(target), value);
  L->top.p--;
}
