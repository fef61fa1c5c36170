/*
** Reaches the stack of a host function, with every index checked. Nothing here
** can jump. Declared in native.rs.
*/

/* The value at 'index'. Above the top it is the nil that stands for none. */
static TValue *value_at (lua_State *L, int index) {
  ptrdiff_t count = L->top.p - (L->ci->func.p + 1);
  if (index > 0)
    return index <= count ? s2v(L->ci->func.p + index) : &G(L)->nilvalue;
  ttt_require(index < 0 && index >= -count);
  return s2v(L->top.p + index);
}

static TValue *push (lua_State *L) {
  ttt_require(L->top.p < L->ci->top.p);
  return s2v(L->top.p++);
}

/* Requires that the stack has 'values', and 'room' for more. */
void ttt_require_stack (lua_State *L, int values, int room) {
  ttt_require(values >= 0 && values <= lua_gettop(L) && room <= L->ci->top.p - L->top.p);
}

int ttt_type (lua_State *L, int index) {
  const TValue *value = value_at(L, index);
  return isvalid(L, value) ? ttype(value) : LUA_TNONE;
}

/* Reads an integer that needs no conversion. */
int ttt_read_integer (lua_State *L, int index, lua_Integer *integer) {
  const TValue *value = value_at(L, index);
  return ttisinteger(value) && (*integer = ivalue(value), 1);
}

void ttt_pop (lua_State *L, int count) {
  ttt_require_stack(L, count, 0);
  L->top.p -= count;
}

void ttt_push_copy (lua_State *L, int index) {
  const TValue *value = value_at(L, index);
  setobj(L, push(L), value);
}

void ttt_push_nil (lua_State *L) {
  setnilvalue(push(L));
}

void ttt_push_boolean (lua_State *L, int is_true) {
  settt_(push(L), is_true ? LUA_VTRUE : LUA_VFALSE);
}

void ttt_push_integer (lua_State *L, lua_Integer integer) {
  setivalue(push(L), integer);
}

void ttt_push_number (lua_State *L, lua_Number number) {
  setfltvalue(push(L), number);
}

/* Pops a value into a list at 'entry', from 0, if the list has room for it there. */
int ttt_set_entry (lua_State *L, int list, size_t entry) {
  const TValue *target = value_at(L, list), *value = value_at(L, -1);
  if (!ttistable(target) || entry >= hvalue(target)->alimit)
    return 0;
  ttt_touch(L, hvalue(target));
  setobj2t(L, &hvalue(target)->array[entry], value);
  luaC_barrierback(L, gcvalue(target), value);
  L->top.p--;
  return 1;
}
