/*
** Quick ways through what bots do most. Each gives what Lua's general way
** would, or declines having changed nothing.
*/

#ifndef ttt_shortcuts_h
#define ttt_shortcuts_h

static int ipairsaux (lua_State *L);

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
  ttt_spend(TTT_CALL(3));
  setivalue(s2v(loop + 4), ivalue(control) + 1);
  setobj2s(L, loop + 5, element);  /* the loop has room for the call that this spares */
  return 1;
}

#endif
