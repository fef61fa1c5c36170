/*
** Upkeep is the work on memory that comes in lumps: a collection, a merge of
** free blocks, the growth of a large table. Charged at once, it would break any
** plan for a budget, so it has an account of its own.
**
** Each step of a bot's own work saves one for upkeep, which most bots never use
** up. Upkeep beyond the savings is borrowed: the bot sees fewer steps left at
** once, but is not halted, and repays as its move ends. What is beyond the limit
** of that loan too is charged like any work.
*/

/* Even if each step misses the cache, this many take well under the watchdog's 5 seconds. */
#define TTT_MOST_CREDIT  16000000

#define ttt_least(a, b)  ((a) < (b) ? (a) : (b))

/* The most that may be borrowed, or brought into a move: more than a full collection costs. */
static long long credit_limit (global_State *g) {
  long long by_size = (long long)(gettotalbytes(g) / 4);
  return ttt_least(ttt_least(by_size, TTT_MOST_CREDIT), g->account.earned);
}

static void earn (ttt_Account *account, long long steps) {
  account->earned += steps;
  account->saved += steps;
}

/* Books the work so far, and gives its kind. */
static int ttt_switch_work (int work) {
  int before = ttt_meter.work;
  long long done = ttt_meter.work_start - ttt_meter.steps_left;
  ttt_Account *account;
  if (work == before || ttt_meter.exit == NULL)  /* set-up is free */
    return before;
  account = &ttt_meter.global->account;
  if (before == TTT_OWN)
    earn(account, done);
  else if (before == TTT_UPKEEP) {
    long long covered = ttt_least(done, ttt_meter.advance), from_savings = ttt_least(done, account->saved);
    account->saved -= from_savings;
    account->borrowed += covered - from_savings;
    ttt_meter.steps_left -= ttt_meter.advance - covered;
  }
  if (work == TTT_UPKEEP) {
    long long loan = credit_limit(ttt_meter.global) - account->borrowed;
    ttt_meter.advance = account->saved + (loan > 0 ? loan : 0);
    ttt_meter.steps_left += ttt_meter.advance;
  }
  ttt_meter.work_start = ttt_meter.steps_left;
  ttt_meter.work = work;
  return before;
}

/* A new VM has savings for the objects that it was set up with. */
static void open_account (global_State *g) {
  g->account.earned = g->account.saved = (long long)(gettotalbytes(g) / 4);
  g->account.borrowed = 0;
}

static void begin_accounting (global_State *g) {
  g->account.saved = ttt_least(g->account.saved, credit_limit(g));
  ttt_meter.global = g;
  ttt_meter.work = TTT_OWN;
  ttt_meter.work_start = ttt_meter.steps_left;
}

/* Repays what the move's steps allow. The rest comes off the next move. */
static void end_accounting (global_State *g) {
  if (l_unlikely(ttt_meter.work != TTT_OWN))  /* a halt has cut it short */
    ttt_switch_work(TTT_OWN);
  earn(&g->account, ttt_meter.work_start - ttt_meter.steps_left);
  if (g->account.borrowed > 0 && ttt_meter.steps_left > 0) {
    long long repaid = ttt_least(g->account.borrowed, ttt_meter.steps_left);
    g->account.borrowed -= repaid;
    ttt_meter.steps_left -= repaid;
  }
}

/* Pays for the allocator's upkeep. It leaves any halt to the next payment. */
void ttt_owe_upkeep (long long steps) {
  TTT_AS_UPKEEP(ttt_owe(steps));
}

/* What the running bot can count on. It may be negative. */
long long ttt_steps_left (void) {
  return ttt_meter.steps_left - ttt_meter.global->account.borrowed;
}
