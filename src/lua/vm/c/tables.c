/*
** Fills a bot's tables in bulk, many times faster than Lua's API can. Declared
** in native.rs.
**
** The host's own values are held in a list at the bottom of the main stack,
** where no bot can reach, and are named by their slot in it, from 0.
*/

typedef struct { unsigned char row, col; } ttt_Cell;

static TValue *held (lua_State *L, int slot) {
  return &hvalue(s2v(G(L)->mainthread->stack.p + 1))->array[slot];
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

/* Empties a table whose shape a bot has changed. It paid for each entry when it made it. */
static void rebuild (lua_State *L, Table *list, unsigned int room) {
  unsigned int i, size = luaH_realasize(list);
  for (i = 0; i < size; i++)
    setempty(&list->array[i]);
  for (i = 0; i < (unsigned int)allocsizenode(list); i++)
    setempty(gval(gnode(list, i)));
  luaH_resize(L, list, room, 0);
}

/* Makes any table a plain list with this much room, whose first 'length' values the caller sets. */
static TValue *blank (lua_State *L, Table *list, unsigned int length, unsigned int room) {
  TValue *rest, *end;
  list->metatable = NULL;
  if (l_unlikely(setlimittosize(list) != room || !isdummy(list)))
    rebuild(L, list, room);
  for (rest = list->array + length, end = list->array + room; rest < end; rest++)
    setempty(rest);
  if (isblack(list))
    luaC_barrierback_(L, obj2gco(list));
  list->written = 0;
  return list->array;
}

static int is_intact (const Table *list) {
  return !list->written && list->metatable == NULL;
}

static void copy_cells (TValue *out, const TValue *pool, const ttt_Cell *cells, unsigned int count, unsigned int width) {
  unsigned int i;
  for (i = 0; i < count; i++) {
    out[i].value_ = pool[cells[i].row * width + cells[i].col].value_;
    settt_(&out[i], ctb(LUA_VTABLE));
  }
}

/* Sets the held 'list' to these cells, whose tables the held 'pool' has in reading order. */
void ttt_fill_cells (lua_State *L, int list, int pool, const ttt_Cell *cells, unsigned int count, unsigned int width) {
  Table *all = hvalue(held(L, pool));
  Table *target = hvalue(held(L, list));
  unsigned int room = luaH_realasize(all), i;
  if (is_intact(target)) {  /* nothing lies past its first gap */
    for (i = count; i < room && !isempty(&target->array[i]); i++)
      setempty(&target->array[i]);
  }
  else
    blank(L, target, count, room);
  copy_cells(target->array, all->array, cells, count, width);
}

/*
** The functions that mend a table do so only if no bot has touched it since it
** was filled, and tell whether they did. The pool keeps every cell alive, so
** they need no barrier.
*/

/* Sets the cells of a held list from index 'first' on. */
int ttt_mend_cells (lua_State *L, int list, int pool, const ttt_Cell *cells, unsigned int first, unsigned int count, unsigned int width) {
  Table *target = hvalue(held(L, list));
  if (!is_intact(target))
    return 0;
  copy_cells(target->array + first, hvalue(held(L, pool))->array, cells + first, count - first, width);
  return 1;
}

/* Takes these cells out of a held list of 'length' cells, which is in reading order and has them. */
int ttt_mend_without (lua_State *L, int list, int pool, unsigned int length, const ttt_Cell *cells, unsigned int count, unsigned int width) {
  Table *target = hvalue(held(L, list));
  const TValue *all = hvalue(held(L, pool))->array;
  if (!is_intact(target))
    return 0;
  for (; count > 0; count--, cells++) {
    /* Cells were made in reading order, so their serial numbers rise along the list. */
    unsigned int wanted = gcvalue(&all[cells->row * width + cells->col])->serial, at = 0, span;
    for (span = length; span > 1; span -= span / 2)
      at += gcvalue(&target->array[at + span / 2])->serial <= wanted ? span / 2 : 0;
    length--;
    memmove(&target->array[at], &target->array[at + 1], (length - at) * sizeof(TValue));
    setempty(&target->array[length]);
  }
  return 1;
}

/* Whether a held grid and all its rows are as ttt_fill_grid left them. */
int ttt_grid_is_intact (lua_State *L, int grid) {
  const Table *outer = hvalue(held(L, grid));
  unsigned int row, height = luaH_realasize(outer);
  int intact = is_intact(outer);
  for (row = 0; intact && row < height; row++)
    intact = is_intact(hvalue(&outer->array[row]));
  return intact;
}

/* Sets one number of a held grid that is intact. */
void ttt_mend_grid (lua_State *L, int grid, unsigned int row, unsigned int col, int number) {
  setivalue(&hvalue(&hvalue(held(L, grid))->array[row])->array[col], number);
}

/* Pushes a new list of these cells. Finalisers run only once 'cells' has been read. */
void ttt_push_cells (lua_State *L, int pool, const ttt_Cell *cells, unsigned int count, unsigned int width) {
  Table *list = luaH_new(L);
  sethvalue2s(L, L->top.p, list);
  api_incr_top(L);
  list->array = luaM_newvector(L, count, TValue);
  list->alimit = count;
  copy_cells(list->array, hvalue(held(L, pool))->array, cells, count, width);
  if (isblack(list))  /* after an emergency collection */
    luaC_barrierback_(L, obj2gco(list));
  luaC_checkGC(L);
}

/* Sets the held 'grid' to the tables that the held 'rows' lists, and those to these numbers. */
void ttt_fill_grid (lua_State *L, int grid, int rows, const signed char *numbers, unsigned int width) {
  Table *all = hvalue(held(L, rows));
  unsigned int row, col, height = luaH_realasize(all);
  TValue *outer = blank(L, hvalue(held(L, grid)), height, height);
  for (row = 0; row < height; row++)
    setobj2t(L, &outer[row], &all->array[row]);
  for (row = 0; row < height; row++) {
    TValue *inner = blank(L, hvalue(&all->array[row]), width, width);
    for (col = 0; col < width; col++)
      setivalue(&inner[col], *numbers++);
  }
}

/* Sets the held 'list' to one boolean for each of the low 'count' bits. */
void ttt_fill_flags (lua_State *L, int list, unsigned int bits, unsigned int count) {
  TValue *out = blank(L, hvalue(held(L, list)), count, count);
  unsigned int i;
  for (i = 0; i < count; i++)
    settt_(&out[i], bits >> i & 1 ? LUA_VTRUE : LUA_VFALSE);
}

static void set_field (lua_State *L, int table, int name, TValue *value) {
  Table *target = hvalue(held(L, table));
  luaH_finishset(L, target, held(L, name), luaH_getshortstr(target, tsvalue(held(L, name))), value);
  luaC_barrierback(L, obj2gco(target), value);
}

/* Pops a value into a field of a held table, whose name is held too, without metamethods. */
void ttt_set_held_field (lua_State *L, int table, int name) {
  set_field(L, table, name, s2v(L->top.p - 1));
  L->top.p--;
}

/* The same for a held value. */
void ttt_link_held_field (lua_State *L, int table, int name, int value) {
  set_field(L, table, name, held(L, value));
}

/* Swaps a held count for another. Anything else that was held counts as -1. */
lua_Integer ttt_swap_held_count (lua_State *L, int slot, lua_Integer count) {
  lua_Integer old = ttisinteger(held(L, slot)) ? ivalue(held(L, slot)) : -1;
  setivalue(held(L, slot), count);
  return old;
}
