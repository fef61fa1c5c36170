/* Runs a bot under the meter, and says where it was. Declared in native.rs. */

ttt_Meter *ttt_this_meter (void) {
  return &ttt_meter;
}

/* Only chunks that were loaded from the bot's files have a place. */
static int note_place (const Proto *proto, const Instruction *pc, char *file, int *line) {
  const TString *source = proto->source;
  size_t size = source != NULL ? tsslen(source) : 0;
  if (size == 0 || size > sizeof(ttt_meter.file) || getstr(source)[0] != '@')
    return 0;
  if (pc < proto->code || pc > proto->code + proto->sizecode)  /* halted between two functions */
    return 0;
  memcpy(file, getstr(source) + 1, size);
  *line = luaG_getfuncline(proto, pc > proto->code ? pcRel(pc, proto) : 0);
  return 1;
}

/* Notes the innermost line of the bot's own, or if 'is_top' that of a file's main chunk. */
static void note_innermost (lua_State *L, int is_top, char *file, int *line) {
  CallInfo *ci;
  *line = 0;
  for (ci = L != NULL ? L->ci : NULL; ci != NULL; ci = ci->previous) {
    if (isLua(ci) && ttisLclosure(s2v(ci->func.p)) && (!is_top || ci_func(ci)->p->linedefined == 0) &&
        note_place(ci_func(ci)->p, ci->u.l.savedpc, file, line))
      return;
  }
}

/* Notes where the bot is, for the message of a run that fails. */
void ttt_note_running_line (lua_State *L) {
  note_innermost(L, 0, ttt_meter.file, &ttt_meter.line);
  note_innermost(L != NULL ? G(L)->mainthread : NULL, 1, ttt_meter.top_file, &ttt_meter.top_line);
}

/* The line outside any function that was noted with it, or 0. */
int ttt_top_level_line (const char **file) {
  *file = ttt_meter.top_file;
  return ttt_meter.top_line;
}

/*
** Notes the line that returned the latest answer, unless that is done. No Lua
** may have run since, nor a collection, which could free the function.
*/
void ttt_note_returning_line (void) {
  if (ttt_meter.returned_from != NULL)
    note_place(ttt_meter.returned_from, (const Instruction *)ttt_meter.returned_at, ttt_meter.file, &ttt_meter.line);
  ttt_meter.returned_from = NULL;
}

static TTT_NORETURN void ttt_halt (int why) {
  if (ttt_meter.exit == NULL)
    abort();  /* set-up has no limits, so this is a fault of the host */
  ttt_note_running_line(ttt_meter.running);
  ttt_meter.why = why;
  ttt_longjmp(*ttt_meter.exit);
}

/* Notes where the bot was when it could not pay for the host's work, and gives that halt as ttt_catch does. */
int ttt_out_of_steps (void) {
  ttt_note_running_line(ttt_meter.running);
  return -TTT_OUT_OF_STEPS;
}

/*
** Runs 'work', and stops any jump out of it here, so that none passes the host's
** frames. It gives 0, the status of an error, or minus the reason for a halt.
** After a jump the state is fit for nothing but ttt_rethrow.
*/
int ttt_catch (lua_State *L, Pfunc work, void *data) {
  struct lua_longjmp handler;
  ttt_Jump *exit = ttt_meter.exit;
  int jump = 0;
  handler.status = LUA_OK;
  handler.previous = L->errorJmp;
  L->errorJmp = &handler;
  ttt_meter.exit = &handler.b;
  if (ttt_setjmp(handler.b) == 0)
    work(L, data);
  else
    jump = handler.status != LUA_OK ? handler.status : -ttt_meter.why;
  L->errorJmp = handler.previous;
  ttt_meter.exit = exit;
  return jump;
}

/* Goes on with a jump that was caught, at no further price. */
void ttt_rethrow (lua_State *L, int jump) {
  if (jump < 0) {
    ttt_meter.why = -jump;
    ttt_longjmp(*ttt_meter.exit);
  }
  L->errorJmp->status = jump;
  LUAI_THROW(L, L->errorJmp);
}

/* The rest of lua_pcall, for a job at the offset 'job' that has raised an error. */
static int recover (lua_State *L, ptrdiff_t job, int status) {
  L->ci = &L->base_ci;
  L->allowhook = 1;
  status = luaD_closeprotected(L, job, status);
  luaD_seterrorobj(L, status, restorestack(L, job));
  luaD_shrinkstack(L);
  return status;
}

/*
** Calls 'job' in protected mode, with the message handler on top of the stack and
** the budget in 'steps', where it leaves what remains. It gives what ttt_catch
** would, and an error's value is then on the stack. 'profiler' may be NULL.
*/
int ttt_run (lua_State *L, lua_CFunction job, void *profiler, long long *steps) {
  struct lua_longjmp handler;
  const l_uint32 depth = L->nCcalls;
  const ptrdiff_t offset = savestack(L, L->top.p);
  int jump = 0;
  ttt_require(ttt_meter.exit == NULL);  /* a thread runs one VM at a time */
  handler.status = LUA_OK;
  handler.previous = NULL;
  L->errorJmp = &handler;
  L->errfunc = savestack(L, L->top.p - 1);
  ttt_meter.steps_left = *steps;
  ttt_meter.line = ttt_meter.top_line = 0;
  ttt_meter.exit = &handler.b;
  ttt_meter.why = TTT_FINISHED;
  ttt_meter.running = L;
  ttt_meter.profiler = profiler;
  ttt_meter.place.call = 0;
  begin_accounting(G(L));
  if (ttt_setjmp(handler.b) == 0) {
    setfvalue(s2v(L->top.p++), job);
    ttt_spend(TTT_PROTECT);
    L->nCcalls += nyci;
    precallC(L, L->top.p - 1, 0, job);
    L->nCcalls = depth;
  }
  else if (ttt_meter.why == TTT_FINISHED) {
    L->errorJmp = NULL;
    L->nCcalls = depth;
    jump = recover(L, offset, handler.status);  /* a halt in here comes back to the same jump */
  }
  else
    jump = -ttt_meter.why;
  L->errorJmp = NULL;
  end_accounting(G(L));
  ttt_meter.exit = NULL;
  *steps = ttt_meter.steps_left;
  return jump;
}

/*
** Follows a refused allocation. While a stack is being moved nothing can be
** collected, so the bot may overdraw until its next allocation.
*/
static void *ttt_allocate_again (lua_State *L, void *block, size_t old_size, size_t size) {
  global_State *g = G(L);
  int can_collect = completestate(g) && !g->gcstopem;
  void *granted;
  if (can_collect)
    TTT_AS_UPKEEP(luaC_fullgc(L, 1));
  ttt_meter.may_overdraw = !can_collect;
  granted = g->frealloc(g->ud, block, old_size, size);
  ttt_meter.may_overdraw = 0;
  if (granted == NULL) {
    ttt_meter.running = can_collect ? L : NULL;
    ttt_halt(TTT_OUT_OF_MEMORY);
  }
  return granted;
}

/* A built-in function is no object, so it gets its number when first printed. */
static const void *ttt_identity (lua_State *L, int index) {
  const TValue *value = index2value(L, index);
  size_t serial = iscollectable(value) ? gcvalue(value)->serial : 0;
  if (ttislcf(value)) {
    Table *registry = hvalue(&G(L)->l_registry);
    TValue number = *luaH_get(registry, value);
    if (isempty(&number)) {
      setivalue(&number, ++G(L)->serial);
      luaH_set(L, registry, value, &number);
    }
    serial = (size_t)ivalue(&number);
  }
  return (const void *)serial;
}
