/*
** Takes the interpreter from one instruction to the next, and counts each.
**
** An instruction goes to its quick form in instructions.h if it has one, and
** else to Lua's own. Under the profiler all go through a second table of labels
** first, so that it costs nothing when it is off.
*/

/* The opcodes that have a quick form, with their 'k'. */
#define TTT_QUICK_FORMS(X)  \
  X(MOVE, 0) X(LOADI, 0) X(LOADK, 0) X(GETUPVAL, 0) X(GETTABUP, 0) X(GETTABLE, 0) X(GETI, 0) X(GETFIELD, 0)  \
  X(SETTABLE, 0) X(SETTABLE, 1) X(SETI, 0) X(SETI, 1) X(SETFIELD, 0) X(SETFIELD, 1) X(SELF, 1) X(LEN, 0)  \
  X(ADDI, 0) X(ADDK, 0) X(SUBK, 0) X(MULK, 0) X(MODK, 0) X(DIVK, 0) X(IDIVK, 0) X(ADD, 0) X(SUB, 0) X(MUL, 0)  \
  X(MOD, 0) X(DIV, 0) X(IDIV, 0) X(JMP, 0) X(EQ, 0) X(EQ, 1) X(EQK, 0) X(EQK, 1) X(EQI, 0) X(EQI, 1) X(LT, 0)  \
  X(LT, 1) X(LE, 0) X(LE, 1) X(LTI, 0) X(LTI, 1) X(LEI, 0) X(LEI, 1) X(GTI, 0) X(GTI, 1) X(GEI, 0) X(GEI, 1)  \
  X(TEST, 0) X(TEST, 1) X(CALL, 0) X(RETURN, 1) X(CLOSE, 0) X(FORPREP, 0) X(FORLOOP, 0) X(TFORPREP, 0)  \
  X(TFORCALL, 0)

#define vmfetch()  (unpaid++, pc++)

#if LUA_USE_JUMPTABLE

#define TTT_OPCODES(X)  \
  X(MOVE) X(LOADI) X(LOADF) X(LOADK) X(LOADKX) X(LOADFALSE) X(LFALSESKIP) X(LOADTRUE) X(LOADNIL) X(GETUPVAL)  \
  X(SETUPVAL) X(GETTABUP) X(GETTABLE) X(GETI) X(GETFIELD) X(SETTABUP) X(SETTABLE) X(SETI) X(SETFIELD)  \
  X(NEWTABLE) X(SELF) X(ADDI) X(ADDK) X(SUBK) X(MULK) X(MODK) X(POWK) X(DIVK) X(IDIVK) X(BANDK) X(BORK) X(BXORK)  \
  X(SHRI) X(SHLI) X(ADD) X(SUB) X(MUL) X(MOD) X(POW) X(DIV) X(IDIV) X(BAND) X(BOR) X(BXOR) X(SHL) X(SHR)  \
  X(MMBIN) X(MMBINI) X(MMBINK) X(UNM) X(BNOT) X(NOT) X(LEN) X(CONCAT) X(CLOSE) X(TBC) X(JMP) X(EQ) X(LT) X(LE)  \
  X(EQK) X(EQI) X(LTI) X(LEI) X(GTI) X(GEI) X(TEST) X(TESTSET) X(CALL) X(TAILCALL) X(RETURN) X(RETURN0)  \
  X(RETURN1) X(FORLOOP) X(FORPREP) X(TFORPREP) X(TFORCALL) X(TFORLOOP) X(SETLIST) X(CLOSURE) X(VARARG)  \
  X(VARARGPREP) X(EXTRAARG)

#define ttt_general_labels(name)  [OP_##name] = &&L_OP_##name, [OP_##name | 1 << POS_k] = &&L_OP_##name,
#define ttt_quick_label(name, k)  [OP_##name | k << POS_k] = &&quick_##name##_##k,

#define ttt_declare_labels()  \
  static const void *const plain[256] = { TTT_OPCODES(ttt_general_labels) TTT_QUICK_FORMS(ttt_quick_label) };  \
  static const void *const profiled[256] = { [0 ... 255] = &&profile };  \
  const void *const *labels = ttt_meter.profiler != NULL ? profiled : plain

#define vmbreak  { vmfetch(); goto *labels[ttt_code(pc - 1)]; }

#define vmdispatch(opcode)  \
  goto *labels[ttt_code(pc - 1)];  \
  profile: __attribute__((cold));  \
  ttt_profile(ci, pc - 1, unpaid - 1);  \
  goto *plain[ttt_code(pc - 1)];

#define vmcase(opcode)  L_##opcode: i = pc[-1];

#else

#define ttt_quick_case(name, k)  case OP_##name | k << POS_k: goto quick_##name##_##k;

#define ttt_declare_labels()  const int is_profiled = ttt_meter.profiler != NULL

#define vmbreak  continue

#define vmdispatch(opcode)  \
  if (l_unlikely(is_profiled)) ttt_profile(ci, pc - 1, unpaid - 1);  \
  switch (ttt_code(pc - 1)) { TTT_QUICK_FORMS(ttt_quick_case) }  \
  switch (GET_OPCODE(pc[-1]))

#define vmcase(opcode)  case opcode: L_##opcode: i = pc[-1];

#endif
