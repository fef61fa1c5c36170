/*
** Quick ways through what bots do most. Each gives what Lua's general way
** would, or declines having changed nothing.
*/

#ifndef ttt_shortcuts_h
#define ttt_shortcuts_h

static int ipairsaux (lua_State *L);
static int math_abs (lua_State *L), math_floor (lua_State *L), math_log (lua_State *L);
static int math_max (lua_State *L), math_min (lua_State *L), math_sqrt (lua_State *L);

static TTT_INLINE int ttt_as_float (const TValue *value, lua_Number *number) {
  if (ttisfloat(value))
    return *number = fltvalue(value), 1;
  return l_likely(ttisinteger(value)) && (*number = cast_num(ivalue(value)), 1);
}

static TTT_INLINE const Node *ttt_first_node (const Table *table, const TString *name) {
  return gnode(table, name->hash & ~(~0u << table->lsizenode));
}

/* Whether an upvalue or a to-be-closed variable is open at 'level' or above. */
static TTT_INLINE int ttt_has_open (const lua_State *L, StkId level) {
  return L->tbclist.p >= level || (L->openupval != NULL && uplevel(L->openupval) >= level);
}

/* Calls one of the math functions that searches lean on, on plain numbers and with no frame. */
static TTT_INLINE int ttt_call_math (lua_State *L, StkId called, int results) {
  TValue *result = s2v(called);
  const TValue *x = s2v(called + 1), *y = s2v(called + 2);
  lua_CFunction f = fvalue(result);
  if (!ttisnumber(x) || (results != 1 && results != LUA_MULTRET))
    return 0;
  if (L->top.p == called + 2) {
    if (f == math_sqrt && nvalue(x) >= 0)
      setfltvalue(result, sqrt(nvalue(x)))
    else if (f == math_log)
      setfltvalue(result, log(nvalue(x)))
    else if (f == math_abs && ttisinteger(x))
      setivalue(result, ivalue(x) < 0 ? intop(-, 0, ivalue(x)) : ivalue(x))
    else if (f == math_abs)
      setfltvalue(result, fabs(fltvalue(x)))
    else if (f == math_floor && ttisfloat(x) && fabs(fltvalue(x)) < 1e18) {
      lua_Integer whole = (lua_Integer)fltvalue(x);
      setivalue(result, whole - (cast_num(whole) > fltvalue(x)))
    }
    else
      return 0;
  }
  else if (L->top.p == called + 3 && (f == math_max || f == math_min) && rawtt(x) == rawtt(y)) {
    const TValue *low = f == math_max ? x : y, *high = f == math_max ? y : x;
    int is_second = ttisinteger(x) ? ivalue(low) < ivalue(high) : fltvalue(low) < fltvalue(high);
    setobj(L, result, is_second ? y : x);
  }
  else
    return 0;
  L->top.p = called + 1;
  return 1;
}

/* Whether two values are equal, or -1 if that takes more than comparing their types or identities. */
static TTT_INLINE int ttt_equal (const TValue *a, const TValue *b) {
  if (rawtt(a) != rawtt(b))
    return ttype(a) != ttype(b) ? 0 : -1;
  if (ttisinteger(a))
    return ivalue(a) == ivalue(b);
  if (ttisshrstring(a) || (ttistable(a) && hvalue(a) == hvalue(b)))
    return gcvalue(a) == gcvalue(b);
  return ttisnil(a) ? 1 : -1;
}

/* Starts the numeric 'for' at 'loop', if it counts up by 1 and runs at least once. */
static TTT_INLINE int ttt_start_counting (StkId loop) {
  TValue *first = s2v(loop), *last = s2v(loop + 1), *step = s2v(loop + 2);
  if (l_unlikely(!ttisinteger(first)) || l_unlikely(!ttisinteger(last)) || l_unlikely(!ttisinteger(step))
      || l_unlikely(ivalue(step) != 1) || l_unlikely(ivalue(first) > ivalue(last)))
    return 0;
  setivalue(s2v(loop + 3), ivalue(first));
  chgivalue(last, intop(-, ivalue(last), ivalue(first)));
  return 1;
}

/* Gives a new table its room, as luaH_resize would. */
static TTT_INLINE void ttt_size_new_table (lua_State *L, Table *table, unsigned int length, unsigned int fields) {
  if (fields > 0) {
    Table parts;  /* a collection must not see them half made */
    setnodevector(L, &parts, fields);
    exchangehashpart(table, &parts);
  }
  if (length > 0)
    ttt_grow_list(L, table, length);
}

/* The length of a table. A list that just fills its room needs no search. */
static TTT_INLINE lua_Unsigned ttt_length (Table *list) {
  if (list->watched)
    return list->watched - 1;
  if (isrealasize(list) && list->alimit > 0 && !isempty(&list->array[list->alimit - 1]) && isdummy(list))
    return list->alimit;
  return luaH_getn(list);
}

/* Enters 'called' from 'caller', if it is a Lua function that has its arguments, room and a frame. */
static TTT_INLINE CallInfo *ttt_enter_lua (lua_State *L, CallInfo *caller, StkId called, int results) {
  CallInfo *frame = caller->next;
  const Proto *proto;
  if (!ttisLclosure(s2v(called)))
    return NULL;
  proto = clLvalue(s2v(called))->p;
  if (l_unlikely(frame == NULL || L->top.p - called <= proto->numparams
                 || L->stack_last.p - L->top.p <= proto->maxstacksize))
    return NULL;
  frame->func.p = called;
  frame->top.p = called + 1 + proto->maxstacksize;
  frame->nresults = results;
  frame->callstatus = 0;
  frame->u.l.savedpc = proto->code;
  return L->ci = frame;
}

/* The same as precallC, for a call that is paid for and has room and a frame. */
static TTT_INLINE void ttt_call_builtin (lua_State *L, CallInfo *frame, StkId called, int results) {
  int count;
  frame->func.p = called;
  frame->top.p = L->top.p + LUA_MINSTACK;
  frame->nresults = results;
  frame->callstatus = CIST_C;
  L->ci = frame;
  count = fvalue(s2v(called))(L);
  if (l_likely(count == 1 && (frame->nresults == 1 || frame->nresults == LUA_MULTRET))) {
    StkId result = frame->func.p;
    setobjs2s(L, result, L->top.p - 1);
    L->top.p = result + 1;
    L->ci = frame->previous;
  }
  else
    luaD_poscall(L, frame, count);
}

/* The same as luaD_callnoyield. */
static TTT_INLINE void ttt_call (lua_State *L, StkId called, int results) {
  CallInfo *frame = getCcalls(L) + 1 < LUAI_MAXCCALLS ? ttt_enter_lua(L, L->ci, called, results) : NULL;
  if (l_unlikely(frame == NULL)) {
    luaD_callnoyield(L, called, results);
    return;
  }
  frame->callstatus = CIST_FRESH;
  L->nCcalls += nyci;
  luaV_execute(L, frame);
  L->nCcalls -= nyci;
}

/*
** Takes the generic 'for' at 'loop' to its next element, if it is 'ipairs' over a
** plain list. It gives 1, or 0 at the end, or else -1.
*/
static TTT_INLINE int ttt_step_ipairs (lua_State *L, StkId loop) {
  const TValue *iterator = s2v(loop), *control = s2v(loop + 2), *element;
  const Table *list;
  lua_Unsigned index;
  if (l_unlikely(!ttislcf(iterator)) || l_unlikely(fvalue(iterator) != ipairsaux)
      || l_unlikely(!ttistable(s2v(loop + 1))) || l_unlikely(!ttisinteger(control)))
    return -1;
  list = hvalue(s2v(loop + 1));
  index = l_castS2U(ivalue(control));
  if (l_unlikely(index >= list->alimit))
    return list->metatable == NULL && isrealasize(list) && isdummy(list) ? 0 : -1;
  element = &list->array[index];
  if (l_unlikely(isempty(element)))
    return list->metatable == NULL ? 0 : -1;
  setobj2s(L, loop + 5, element);  /* the loop has room for the call that this spares */
  setivalue(s2v(loop + 4), l_castU2S(index + 1));
  chgivalue(s2v(loop + 2), l_castU2S(index + 1));
  return 1;
}

#endif
