/*
** Quick forms of the instructions that bots run most, as part of luaV_execute.
** Each does what Lua's own would, or goes there having changed nothing.
*/

/* The operands of the running instruction: as registers, as constants and as numbers. */
#define SLOT_A    ttt_element(StackValue, base, ttt_scaled(pc - 1, POS_A))
#define REG_A     s2v(SLOT_A)
#define REG_B     s2v(ttt_element(StackValue, base, ttt_scaled(pc - 1, POS_B)))
#define REG_C     s2v(ttt_element(StackValue, base, ttt_scaled(pc - 1, POS_C)))
#define CONST_B   ttt_element(TValue, k, ttt_scaled(pc - 1, POS_B))
#define CONST_C   ttt_element(TValue, k, ttt_scaled(pc - 1, POS_C))
#define ARG_B     ((lua_Integer)(ttt_scaled(pc - 1, POS_B) / 16))
#define ARG_C     ((lua_Integer)(ttt_scaled(pc - 1, POS_C) / 16))
#define ARG_BX    ttt_wide(pc - 1)

#define GENERAL_IF(condition, name)  if (l_unlikely(condition)) goto L_OP_##name

/* Copying */

#define LOAD(source)  { TValue *target = REG_A; setobj(L, target, source); vmbreak; }

quick_MOVE_0:      LOAD(REG_B)
quick_LOADK_0:     LOAD(k + ARG_BX)
quick_GETUPVAL_0:  LOAD(cl->upvals[ARG_B]->v.p)

quick_LOADI_0: {
  lua_Integer integer = ARG_BX - OFFSET_sBx;
  setivalue(REG_A, integer);
  vmbreak;
}

/* Tables */

/* Declares 'slot', an entry of the array part of 'object' that is not nil. */
#define FIND_ENTRY(name, object, number)  \
  TValue *list = (object), *slot;  \
  lua_Unsigned index = l_castS2U(number) - 1;  \
  GENERAL_IF(!ttistable(list), name);  \
  GENERAL_IF(index >= hvalue(list)->alimit, name);  \
  slot = &hvalue(list)->array[index];  \
  GENERAL_IF(isempty(slot), name)

/* Sets 'slot' as luaH_getshortstr would. Each node that it passes counts as an instruction. */
#define FIND_FIELD(slot, table, name)  {  \
  const TString *key = (name);  \
  const Node *node = ttt_first_node(table, key);  \
  while (slot = gval(node), l_unlikely(!keyisshrstr(node)) || l_unlikely(keystrval(node) != key)) {  \
    if (gnext(node) == 0) { slot = &absentkey; break; }  \
    node += gnext(node);  \
    unpaid += TTT_HOP;  \
    ttt_pay_if_due();  \
  } }

#define GET_FIELD(name, object)  {  \
  TValue *table = (object);  \
  const TValue *slot;  \
  GENERAL_IF(!ttistable(table), name);  \
  FIND_FIELD(slot, hvalue(table), tsvalue(CONST_C))  \
  if (l_likely(!isempty(slot)))  \
    LOAD(slot)  \
  if (hvalue(table)->metatable == NULL)  \
    setnilvalue(REG_A);  \
  else  \
    Protect(luaV_finishget(L, table, CONST_C, SLOT_A, slot));  \
  vmbreak; }

#define SET_ENTRY(name, number, source)  {  \
  TValue *value = (source);  \
  FIND_ENTRY(name, REG_A, number);  \
  luaV_finishfastset(L, list, slot, value);  \
  vmbreak; }

#define SET_FIELD(source)  {  \
  TValue *table = REG_A, *value = (source);  \
  const TValue *slot;  \
  GENERAL_IF(!ttistable(table), SETFIELD);  \
  FIND_FIELD(slot, hvalue(table), tsvalue(CONST_B))  \
  if (l_likely(!isempty(slot)))  \
    luaV_finishfastset(L, table, slot, value)  \
  else  \
    Protect(luaV_finishset(L, table, CONST_B, value, slot));  \
  vmbreak; }

quick_GETTABUP_0:  GET_FIELD(GETTABUP, cl->upvals[ARG_B]->v.p)
quick_GETFIELD_0:  GET_FIELD(GETFIELD, REG_B)
quick_GETI_0:      { FIND_ENTRY(GETI, REG_B, ARG_C); LOAD(slot) }
quick_GETTABLE_0:  GENERAL_IF(!ttisinteger(REG_C), GETTABLE); { FIND_ENTRY(GETTABLE, REG_B, ivalue(REG_C)); LOAD(slot) }
quick_SETTABLE_0:  GENERAL_IF(!ttisinteger(REG_B), SETTABLE); SET_ENTRY(SETTABLE, ivalue(REG_B), REG_C)
quick_SETTABLE_1:  GENERAL_IF(!ttisinteger(REG_B), SETTABLE); SET_ENTRY(SETTABLE, ivalue(REG_B), CONST_C)
quick_SETI_0:      SET_ENTRY(SETI, ARG_B, REG_C)
quick_SETI_1:      SET_ENTRY(SETI, ARG_B, CONST_C)
quick_SETFIELD_0:  SET_FIELD(REG_C)
quick_SETFIELD_1:  SET_FIELD(CONST_C)

/* A method may be the object's own, or in the table that is its '__index'. */
quick_SELF_1: {
  StkId method = SLOT_A;
  TValue *object = REG_B;
  const TValue *slot = NULL, *inherited;
  Table *metatable = NULL;
  GENERAL_IF(!ttisshrstring(CONST_C), SELF);
  setobj2s(L, method + 1, object);
  if (ttistable(object)) {
    FIND_FIELD(slot, hvalue(object), tsvalue(CONST_C))
    if (!isempty(slot))
      LOAD(slot)
    metatable = hvalue(object)->metatable;
  }
  else if (l_likely(ttisfulluserdata(object)))
    metatable = uvalue(object)->metatable;
  if (l_likely(metatable != NULL)) {
    FIND_FIELD(inherited, metatable, G(L)->tmname[TM_INDEX])
    if (l_likely(ttistable(inherited))) {
      unpaid += TTT_HOP;
      FIND_FIELD(inherited, hvalue(inherited), tsvalue(CONST_C))
      if (l_likely(!isempty(inherited)))
        LOAD(inherited)
    }
  }
  Protect(luaV_finishget(L, object, CONST_C, method, slot));
  vmbreak;
}

quick_LEN_0: {
  lua_Unsigned length;
  GENERAL_IF(!ttistable(REG_B), LEN);
  GENERAL_IF(hvalue(REG_B)->metatable != NULL, LEN);
  length = ttt_length(hvalue(REG_B));
  setivalue(REG_A, l_castU2S(length));
  vmbreak;
}

/* Arithmetic. A result skips the next instruction, which would call a metamethod. */

#define RESULT(set, type, expression)  { TValue *target = REG_A; type result = (expression); pc++; set(target, result); vmbreak; }

#define ON_FLOATS(operator, second)  {  \
  lua_Number x, y;  \
  if (l_likely(ttt_as_float(REG_B, &x) && ttt_as_float(second, &y)))  \
    RESULT(setfltvalue, lua_Number, x operator y)  \
  vmbreak; }

#define ON_NUMBERS(operator, second)  \
  if (l_likely(ttisinteger(REG_B)) && l_likely(ttisinteger(second)))  \
    RESULT(setivalue, lua_Integer, intop(operator, ivalue(REG_B), ivalue(second)))  \
  ON_FLOATS(operator, second)

/* C rounds as Lua does while neither side is negative. */
#define ON_COUNTS(name, operator, second)  \
  GENERAL_IF(!ttisinteger(REG_B) || !ttisinteger(second) || ivalue(REG_B) < 0 || ivalue(second) <= 0, name);  \
  RESULT(setivalue, lua_Integer, ivalue(REG_B) operator ivalue(second))

quick_ADDI_0:
  GENERAL_IF(!ttisinteger(REG_B), ADDI);
  RESULT(setivalue, lua_Integer, intop(+, ivalue(REG_B), sC2int(ARG_C)))

quick_ADD_0:    ON_NUMBERS(+, REG_C)
quick_ADDK_0:   ON_NUMBERS(+, CONST_C)
quick_SUB_0:    ON_NUMBERS(-, REG_C)
quick_SUBK_0:   ON_NUMBERS(-, CONST_C)
quick_MUL_0:    ON_NUMBERS(*, REG_C)
quick_MULK_0:   ON_NUMBERS(*, CONST_C)
quick_DIV_0:    ON_FLOATS(/, REG_C)
quick_DIVK_0:   ON_FLOATS(/, CONST_C)
quick_MOD_0:    ON_COUNTS(MOD, %, REG_C)
quick_MODK_0:   ON_COUNTS(MODK, %, CONST_C)
quick_IDIV_0:   ON_COUNTS(IDIV, /, REG_C)
quick_IDIVK_0:  ON_COUNTS(IDIVK, /, CONST_C)

/* Tests. The next instruction is a jump, which is taken if the outcome is 'k'. */

quick_JMP_0:
  ttt_pay_if_due();
  pc += ARG_BX - OFFSET_sJ;
  vmbreak;

#define BRANCH(condition, k)  {  \
  if ((condition) != (k)) { pc++; vmbreak; }  \
  ttt_pay_if_due();  \
  pc += ttt_wide(pc) + 1 - OFFSET_sJ;  \
  vmbreak; }

#define EQUAL(name, k, second)  {  \
  int is_equal = ttt_equal(REG_A, second);  \
  GENERAL_IF(is_equal < 0, name);  \
  BRANCH(is_equal, k) }

#define WITH_NUMBER(name, k, operator)  \
  GENERAL_IF(!ttisinteger(REG_A), name);  \
  BRANCH(ivalue(REG_A) operator sC2int(ARG_B), k)

#define WITH_REGISTER(name, k, operator)  \
  if (l_likely(ttisinteger(REG_A)) && l_likely(ttisinteger(REG_B)))  \
    BRANCH(ivalue(REG_A) operator ivalue(REG_B), k)  \
  GENERAL_IF(!ttisfloat(REG_A) || !ttisfloat(REG_B), name);  \
  BRANCH(fltvalue(REG_A) operator fltvalue(REG_B), k)

#define IS_TRUE(name, k, value)  BRANCH(!l_isfalse(value), k)

#define EITHER_WAY(name, form, argument)  \
  quick_##name##_0: form(name, 0, argument)  \
  quick_##name##_1: form(name, 1, argument)

EITHER_WAY(EQ, EQUAL, REG_B)
EITHER_WAY(EQK, EQUAL, CONST_B)
EITHER_WAY(EQI, WITH_NUMBER, ==)
EITHER_WAY(LTI, WITH_NUMBER, <)
EITHER_WAY(LEI, WITH_NUMBER, <=)
EITHER_WAY(GTI, WITH_NUMBER, >)
EITHER_WAY(GEI, WITH_NUMBER, >=)
EITHER_WAY(LT, WITH_REGISTER, <)
EITHER_WAY(LE, WITH_REGISTER, <=)
EITHER_WAY(TEST, IS_TRUE, REG_A)

/* Calls */

quick_CALL_0: {
  StkId called = SLOT_A;
  int results = (int)ARG_C - 1;
  CallInfo *frame;
  if (l_likely(ARG_B != 0))
    L->top.p = ttt_element(StackValue, called, ttt_scaled(pc - 1, POS_B));
  if (ttislcf(s2v(called))) {
    if (ttt_call_math(L, called, results)) {
      unpaid += TTT_CALL(2);
      vmbreak;
    }
    frame = ci->next;
    GENERAL_IF(frame == NULL, CALL);
    GENERAL_IF(L->stack_last.p <= L->top.p + LUA_MINSTACK, CALL);
    unpaid += TTT_CALL((size_t)(L->top.p - called));
    ProtectNT(ttt_call_builtin(L, frame, called, results));
    vmbreak;
  }
  savepc(L);
  frame = ttt_enter_lua(L, ci, called, results);
  GENERAL_IF(frame == NULL, CALL);
  ci = frame;
  cl = clLvalue(s2v(called));
  k = cl->p->k;
  pc = cl->p->code;
  base = called + 1;
  vmbreak;
}

/* Any function with a generic 'for' returns by this instruction, though it seldom has anything to close. */
quick_RETURN_1:
  GENERAL_IF(ARG_B != 2 || ARG_C != 0 || ttt_has_open(L, base), RETURN);
  goto L_OP_RETURN1;

quick_CLOSE_0:
  GENERAL_IF(ttt_has_open(L, SLOT_A), CLOSE);
  vmbreak;

/* Loops */

quick_FORPREP_0:
  GENERAL_IF(!ttt_start_counting(SLOT_A), FORPREP);
  vmbreak;

quick_FORLOOP_0: {
  StkId loop;
  lua_Integer index;
  ttt_pay_if_due();
  loop = SLOT_A;
  GENERAL_IF(!ttisinteger(s2v(loop + 2)), FORLOOP);
  if (l_unlikely(ivalue(s2v(loop + 1)) == 0))
    vmbreak;
  pc -= ARG_BX;
  index = intop(+, ivalue(s2v(loop)), ivalue(s2v(loop + 2)));
  chgivalue(s2v(loop + 1), intop(-, ivalue(s2v(loop + 1)), 1));
  chgivalue(s2v(loop), index);
  setivalue(s2v(loop + 3), index);
  vmbreak;
}

quick_TFORPREP_0:
  GENERAL_IF(!ttisnil(s2v(SLOT_A + 3)), TFORPREP);
  pc += ARG_BX + 1;
  /* and on to that instruction */

quick_TFORCALL_0: {
  int found;
  GENERAL_IF(ARG_C > 2, TFORCALL);
  found = ttt_step_ipairs(L, SLOT_A);
  GENERAL_IF(found < 0, TFORCALL);
  unpaid += TTT_CALL(3);
  ttt_pay_if_due();
  pc += found ? 1 - ttt_wide(pc) : 1;  /* as the OP_TFORLOOP that follows would */
  vmbreak;
}
