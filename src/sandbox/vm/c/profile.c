/*
** Tells the profiler where the bot is, before each instruction. It only reads the
** meter, and allocates nothing in the VM, so it changes no step.
**
** A built-in function has no place of its own, and neither has code that came
** from 'load': their steps belong to the line that called them.
*/

/* Defined in profiler.rs. */
int ttt_profiler_enter (void *profiler, int caller, const char *source, size_t size, int number);
void ttt_profiler_move (void *profiler, int call, int line, long long steps_left);

static void move_to (ttt_Place place, long long steps_left) {
  place.call = abs(place.call);
  if (place.call != ttt_meter.place.call || place.line != ttt_meter.place.line)
    ttt_profiler_move(ttt_meter.profiler, place.call, place.line, steps_left);
  ttt_meter.place = place;
}

/* Goes on from the latest instruction where it can, which is much quicker than Lua's search. */
static int line_of (const Proto *proto, int index) {
  int at = ttt_meter.latest_index, line = ttt_meter.latest_line;
  int is_near = proto == ttt_meter.latest_proto && at < index && index - at < 16;
  while (is_near && at < index && proto->lineinfo[at + 1] != ABSLINEINFO)
    line += proto->lineinfo[++at];
  if (!is_near || at < index)
    line = luaG_getfuncline(proto, index);
  ttt_meter.latest_proto = proto;
  ttt_meter.latest_index = index;
  return ttt_meter.latest_line = line;
}

/* 'unpaid' counts the instructions before this one that the meter has yet to see. */
static void ttt_profile (CallInfo *ci, const Instruction *pc, long long unpaid) {
  const Proto *proto = ci_func(ci)->p;
  long long steps_left = ttt_steps_left() - unpaid;
  ttt_Place *place = &ci->u.l.place;
  OpCode op = GET_OPCODE(*pc);
  if (pc == proto->code && ci->u.l.savedpc == pc) {
    int call = ttt_profiler_enter(ttt_meter.profiler, ttt_meter.place.call, getstr(proto->source),
                                  tsslen(proto->source), proto->number);
    ci->u.l.savedpc = pc + 1;  /* so that a jump back to here is not taken for a call */
    place->call = call != 0 ? call : -ttt_meter.place.call;
    place->line = call != 0 ? proto->linedefined : ttt_meter.place.line;
    if (ttt_meter.place.call == 0)  /* the host's work so far goes to this function's heading */
      move_to(*place, steps_left);
  }
  if (place->call > 0)
    place->line = line_of(proto, (int)(pc - proto->code));
  move_to(*place, steps_left);
  if (op == OP_RETURN || op == OP_RETURN0 || op == OP_RETURN1) {
    /* A built-in such as table.sort may work on before its caller's next instruction. */
    do ci = ci->previous; while (ci != NULL && !isLua(ci));
    if (ci != NULL)
      move_to(ci->u.l.place, steps_left - 1);
  }
}
