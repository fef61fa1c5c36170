/* Grows lists without the census of keys that Lua takes before it resizes a table. */

#ifndef ttt_lists_h
#define ttt_lists_h

static void ttt_grow_list (lua_State *L, Table *list, unsigned int room) {
  unsigned int i, size = list->alimit;
  TValue *array = size == 0 ? luaM_newvector(L, room, TValue)
                            : luaM_reallocvector(L, list->array, size, room, TValue);
  for (i = size; i < room; i++)
    setempty(&array[i]);
  list->array = array;
  list->alimit = room;
}

/* Adds a value to a small list that is full and has no fields. It doubles, as it would in Lua. */
static int ttt_append_to_full (lua_State *L, Table *list, const TValue *key, const TValue *value) {
  unsigned int i, size = list->alimit;
  if (!isdummy(list) || !isrealasize(list) || !ttisinteger(key) || size > TTT_SMALL_TABLE
      || ivalue(key) != (lua_Integer)size + 1 || !ispow2(size))
    return 0;
  for (i = 0; i < size; i++) {
    if (isempty(&list->array[i]))
      return 0;
  }
  ttt_spend(TTT_REHASH);
  ttt_grow_list(L, list, size > 0 ? 2 * size : 1);
  setobj2t(L, &list->array[size], value);
  return 1;
}

#endif
