/*
** Quick ways through what bots do most. Each gives what Lua's general way
** would, or declines having changed nothing.
*/

#ifndef ttt_shortcuts_h
#define ttt_shortcuts_h

static int ipairsaux (lua_State *L);
static int math_abs (lua_State *L), math_floor (lua_State *L), math_log (lua_State *L);
static int math_max (lua_State *L), math_min (lua_State *L), math_sqrt (lua_State *L);

/* The register or constant that a byte of an instruction names. One shift both finds and scales it. */
#define ttt_offset(i, position, size)  \
  ((size) == 16 ? ((i) >> ((position) - 4)) & 0xff0 : (((i) >> (position)) & 0xff) * (size))
#define ttt_operand(base, i, position)  ((StkId)((char *)(base) + ttt_offset(i, position, sizeof(StackValue))))
#define ttt_constant(k, i, position)    ((TValue *)((char *)(k) + ttt_offset(i, position, sizeof(TValue))))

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
  if (!ttisinteger(first) || !ttisinteger(last) || !ttisinteger(step) || ivalue(step) != 1
      || ivalue(first) > ivalue(last))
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

/* A method that 'object' lacks, if it is in the table that is its '__index'. */
static TTT_INLINE const TValue *ttt_inherited (lua_State *L, const TValue *object, TString *name) {
  Table *metatable = ttisfulluserdata(object) ? uvalue(object)->metatable
                   : ttistable(object) ? hvalue(object)->metatable : NULL;
  const TValue *index, *method;
  if (metatable == NULL || name->tt != LUA_VSHRSTR)
    return NULL;
  index = luaH_getshortstr(metatable, G(L)->tmname[TM_INDEX]);
  if (!ttistable(index))
    return NULL;
  method = luaH_getshortstr(hvalue(index), name);
  if (isempty(method))
    return NULL;
  ttt_spend(TTT_HOP);
  return method;
}

/* The length of a table. A list that just fills its room needs no search. */
static TTT_INLINE lua_Unsigned ttt_length (Table *list) {
  int is_full = isrealasize(list) && list->alimit > 0 && !isempty(&list->array[list->alimit - 1]);
  return is_full && isdummy(list) ? list->alimit : luaH_getn(list);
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

/* Takes the generic 'for' at 'loop' to its next element, if it is 'ipairs' within a plain list. */
static TTT_INLINE int ttt_step_ipairs (lua_State *L, StkId loop, int variables) {
  const TValue *iterator = s2v(loop), *list = s2v(loop + 1), *control = s2v(loop + 2), *element;
  if (!ttislcf(iterator) || fvalue(iterator) != ipairsaux || variables > 2
      || !ttistable(list) || !ttisinteger(control)
      || l_castS2U(ivalue(control)) >= hvalue(list)->alimit)
    return 0;
  element = &hvalue(list)->array[ivalue(control)];
  if (isempty(element))
    return 0;
  setivalue(s2v(loop + 4), ivalue(control) + 1);
  chgivalue(s2v(loop + 2), ivalue(s2v(loop + 4)));
  setobj2s(L, loop + 5, element);  /* the loop has room for the call that this spares */
  return 1;
}

#endif
