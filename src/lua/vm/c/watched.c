/*
** Keeps `game`'s tables right. Declared in native.rs.
**
** A table that is filled here is watched: once a bot changes any, all are to be
** filled again. Until then they need only mending. What goes into them is held
** from set-up on, so the collector need not be told.
*/

/* Whether a watched table has been changed since this was last asked. */
int ttt_take_touched (lua_State *L) {
  int touched = G(L)->touched;
  G(L)->touched = 0;
  return touched;
}

/* Watches a held table of fields. One that a bot uses as a list too stays touched. */
void ttt_watch (lua_State *L, int table) {
  Table *target = hvalue(held(L, table));
  target->watched = luaH_getn(target) == 0;
  G(L)->touched = !target->watched;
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

/* Makes any table a watched list with this much room, whose first 'length' values the caller sets. */
static TValue *blank (lua_State *L, Table *list, unsigned int length, unsigned int room) {
  unsigned int used = list->watched ? list->watched - 1 : room;
  if (!list->watched) {
    list->metatable = NULL;
    if (l_unlikely(setlimittosize(list) != room || !isdummy(list)))
      rebuild(L, list, room);
  }
  for (; used > length; used--)
    setempty(&list->array[used - 1]);
  list->watched = 1 + length;
  return list->array;
}

/* Sets the held 'list' to these cells, whose tables the held 'pool' has in reading order. */
void ttt_fill_cells (lua_State *L, int list, int pool, const ttt_Cell *cells, unsigned int count, unsigned int width) {
  Table *all = hvalue(held(L, pool));
  copy_cells(blank(L, hvalue(held(L, list)), count, all->alimit), all->array, cells, count, width);
}

/* Sets the held 'grid' to the tables that the held 'rows' lists, and those to these numbers. */
void ttt_fill_grid (lua_State *L, int grid, int rows, const signed char *numbers, unsigned int width) {
  Table *all = hvalue(held(L, rows));
  unsigned int row, col, height = all->alimit;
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

/* What follows is for tables that are still watched. */

unsigned int ttt_watched_length (lua_State *L, int list) {
  return hvalue(held(L, list))->watched - 1;
}

/* Sets one number of a held grid. */
void ttt_mend_grid (lua_State *L, int grid, unsigned int row, unsigned int col, int number) {
  setivalue(&hvalue(&hvalue(held(L, grid))->array[row])->array[col], number);
}

/* Adds an entry of the held 'pool' to a held list that has room for it. */
void ttt_append_entry (lua_State *L, int list, int pool, unsigned int index) {
  Table *target = hvalue(held(L, list));
  setobj2t(L, &target->array[target->watched - 1], &hvalue(held(L, pool))->array[index]);
  target->watched++;
}

/* Takes the entry at 'index' out of a held list. */
void ttt_remove_entry (lua_State *L, int list, unsigned int index) {
  Table *target = hvalue(held(L, list));
  unsigned int length = --target->watched - 1;
  memmove(&target->array[index], &target->array[index + 1], (length - index) * sizeof(TValue));
  setempty(&target->array[length]);
}

/* Sets a field of a held table to an entry of the held 'pool', or to nil for a negative 'index'. */
void ttt_link_entry (lua_State *L, int table, int name, int pool, int index) {
  TValue *field = (TValue *)luaH_getshortstr(hvalue(held(L, table)), tsvalue(held(L, name)));
  const TValue *value = index < 0 ? &G(L)->nilvalue : &hvalue(held(L, pool))->array[index];
  if (l_likely(!isabstkey(field))) {
    setobj2t(L, field, value);
  }
  else if (index >= 0) {  /* the collector has dropped the field while it was nil */
    setobj2s(L, L->top.p++, value);
    ttt_set_held_field(L, table, name);
  }
}
