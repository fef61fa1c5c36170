/*
** Fills `game`'s tables. Declared in native.rs.
**
** A table that is filled here is watched: once a bot changes any, all are to be
** filled again. Until then watched.rs writes only what changes. What goes into them
** is in a pool, so the collector need not be told. Filling may jump.
*/

/* Watches a held table of fields. One that a bot uses as a list too stays touched. */
void ttt_watch (lua_State *L, int table) {
  Table *target = held_table(L, table);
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
  ttt_require(length <= luaH_realasize(list) && used <= luaH_realasize(list));
  for (; used > length; used--)
    setempty(&list->array[used - 1]);
  list->watched = 1 + length;
  return list->array;
}

/* Sets the held 'list' to these cells, whose tables the held 'pool' has in reading order. */
void ttt_fill_cells (lua_State *L, int list, int pool, const ttt_Cell *cells, unsigned int count, unsigned int width) {
  Table *all = held_table(L, pool);
  ttt_require(count <= all->alimit);
  copy_cells(blank(L, held_table(L, list), count, all->alimit), all, cells, count, width);
}

/* Sets the held 'grid' to the tables that the held 'rows' lists, and those to these numbers. */
void ttt_fill_grid (lua_State *L, int grid, int rows, const signed char *numbers, size_t count, unsigned int width) {
  Table *all = held_table(L, rows);
  unsigned int row, col, height = all->alimit;
  TValue *outer;
  ttt_require(count == (size_t)width * height);
  outer = blank(L, held_table(L, grid), height, height);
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
  TValue *out = blank(L, held_table(L, list), count, count);
  unsigned int i;
  for (i = 0; i < count; i++)
    settt_(&out[i], bits >> i & 1 ? LUA_VTRUE : LUA_VFALSE);
}
