/*
** The step meter, and the price of each kind of work. A step is about one
** instruction; prices keep the slowest step within 20 times the fastest.
** Changing one changes the pinned log, and so the engine version.
*/

#ifndef ttt_meter_h
#define ttt_meter_h

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include "lua.h"

#define TTT_HOP          1                    /* one turn of a short loop */
#define TTT_PROBE        2                    /* a table slot under any kind of key */
#define TTT_OBJECT       2                    /* a new object, beside its memory */
#define TTT_PACK_OPTION  3                    /* an option of string.pack */
#define TTT_PROTECT      3                    /* entering pcall or a coroutine */
#define TTT_MATH         4                    /* a transcendental function */
#define TTT_REHASH       4                    /* resizing a table, beside its memory */
#define TTT_FORMAT       6                    /* one conversion to text */
#define TTT_TOKEN        6                    /* compiling a token */
#define TTT_THROW        8                    /* an error or a yield */
#define TTT_LOCATE       16                   /* finding a file and line */
#define TTT_FUNCTION     16                   /* compiling a function, beside its tokens */
#define TTT_FLOAT_TEXT   24                   /* a float to or from text */
#define TTT_COLLECTION   32                   /* a collection, beside its objects */
#define TTT_CALL(n)      (1 + (n) / 2)        /* a C function with n values */
#define TTT_VALUES(n)    ((n) / 4)            /* copying n values */
#define TTT_PARSE(n)     (1 + (n) / 2)        /* parsing n bytes */
#define TTT_BYTES(n)     ((n) / 8)            /* going through n bytes one by one */
#define TTT_BLOCK(n)     ((n) / 32)           /* copying or comparing n bytes */
#define TTT_ALLOCATE(n)  (((n) + 31) / 32)

/* Bytes that may be allocated after a collection before the next one starts. */
#define TTT_COLLECTOR_ROOM  (256 * 1024)

/* Resizing a table of more entries than this is upkeep. */
#define TTT_SMALL_TABLE  8

/* How many instructions a loop may run before it pays for them. */
#define TTT_MOST_UNPAID  1024

/* Whose work the meter is counting: see upkeep.c. */
enum { TTT_OWN, TTT_REQUESTED, TTT_UPKEEP };

/* In steps. It lies in the heap, and so goes with a snapshot. */
typedef struct ttt_Account {
  long long earned;             /* all that was ever saved */
  long long saved;
  long long borrowed;
} ttt_Account;

/* What the profiler counts steps for: a chain of calls, and a line of the last function in it. */
typedef struct ttt_Place {
  int call;                     /* 0 for none; negated in a frame that stands in for its caller */
  int line;
} ttt_Place;

/* A move sets several jumps, and GCC's own are the quickest. Clang's lose local variables. */
#if defined(__GNUC__) && !defined(__clang__) && defined(__x86_64__) && defined(__ELF__)
typedef void *ttt_Jump[5];
#define ttt_setjmp   __builtin_setjmp
static __attribute__((noinline, noreturn)) void ttt_longjmp (ttt_Jump jump) { __builtin_longjmp(jump, 1); }
#elif defined(LUA_USE_POSIX)
typedef jmp_buf ttt_Jump;
#define ttt_setjmp         _setjmp
#define ttt_longjmp(jump)  _longjmp(jump, 1)
#else
typedef jmp_buf ttt_Jump;
#define ttt_setjmp         setjmp
#define ttt_longjmp(jump)  longjmp(jump, 1)
#endif

#define luai_jmpbuf                     ttt_Jump
#define LUAI_THROW(L, handler)          ttt_longjmp((handler)->b)
#define LUAI_TRY(L, handler, statement) if (ttt_setjmp((handler)->b) == 0) { statement }

/* Why a run ended. */
enum { TTT_FINISHED, TTT_OUT_OF_STEPS, TTT_OUT_OF_MEMORY };

/* Mirrored by `Meter` in native.rs. */
typedef struct ttt_Meter {
  long long steps_left;
  int may_overdraw;             /* the allocator is to ignore the limit */
  int line;                     /* of the latest place noted; 0 for none */
  char file[256];
  const struct Proto *returned_from;
  const void *returned_at;
  lua_State *running;           /* the main thread or a coroutine */
  ttt_Jump *exit;               /* where a halt goes */
  int why;                      /* of the halt that is on its way */
  struct global_State *global;
  int work;                     /* TTT_OWN or another kind */
  long long work_start;         /* 'steps_left' when that began */
  long long advance;            /* what the account has added to 'steps_left' for upkeep */
  void *profiler;               /* NULL when it is off */
  ttt_Place place;
  const struct Proto *latest_proto;  /* the instruction that was profiled last, and its line */
  int latest_index, latest_line;
  int top_line;                 /* like 'line', for the statement outside any function that led there */
  char top_file[256];
} ttt_Meter;

/*
** Per thread rather than per VM, since table and string code has no state at
** hand. A thread runs one VM at a time.
*/
#if defined(_MSC_VER)
#define TTT_PER_THREAD  __declspec(thread)
#define TTT_NORETURN    __declspec(noreturn)
#define TTT_INLINE      __forceinline
#elif defined(__ELF__)
#define TTT_PER_THREAD  __thread __attribute__((tls_model("initial-exec")))
#else
#define TTT_PER_THREAD  __thread
#endif

#if !defined(_MSC_VER)
#define TTT_NORETURN  __attribute__((noreturn, cold))
#define TTT_INLINE    inline __attribute__((always_inline))
#endif

static TTT_PER_THREAD ttt_Meter ttt_meter;

/*
** Jumps straight out to the host, past every pcall, handler and finaliser, and
** leaves the VM unfit to run.
*/
static TTT_NORETURN void ttt_halt (int why);

static void *ttt_allocate_again (lua_State *L, void *block, size_t old_size, size_t size);

#define ttt_spend(steps)  \
  (luai_unlikely((ttt_meter.steps_left -= (long long)(steps)) < 0)  \
     ? ttt_halt(TTT_OUT_OF_STEPS) : (void)0)

/* Panics. The host's code has broken a rule of the stack or of its own tables. */
void ttt_misuse (void);

#define ttt_require(condition)  (luai_likely(condition) ? (void)0 : (ttt_misuse(), abort()))

/* Leaves the halt to the next payment. Memory is paid for so, since a stack may be on the move. */
#define ttt_owe(steps)  ((void)(ttt_meter.steps_left -= (long long)(steps)))

static int ttt_switch_work (int work);

#define TTT_AS(kind, statement)  \
  do { int outer = ttt_switch_work(kind); statement; ttt_switch_work(outer); } while (0)

/* A collection that the bot asked for stays its own to pay. */
#define TTT_AS_UPKEEP(statement)  \
  TTT_AS(ttt_meter.work == TTT_OWN ? TTT_UPKEEP : ttt_meter.work, statement)

#define ttt_note_return(proto, pc)  \
  (ttt_meter.returned_from = (proto), ttt_meter.returned_at = (pc))

/* Notes that a table is being changed. */
#define ttt_touch(L, table)  \
  (luai_unlikely((table)->watched) ? (void)((table)->watched = 0, G(L)->touched = 1) : (void)0)

/* Pays for an object that the collector has traversed. */
static inline size_t ttt_marked (size_t slots) {
  ttt_spend(TTT_HOP + TTT_VALUES(slots));
  return slots;
}

/* Orders two strings by their bytes, as Lua does in the C locale. */
static inline int ttt_compare_text (const char *a, size_t a_size, const char *b, size_t b_size) {
  size_t shared = a_size < b_size ? a_size : b_size;
  int order = memcmp(a, b, shared);
  ttt_spend(TTT_HOP + TTT_BLOCK(shared));
  return order != 0 ? order : (a_size > b_size) - (a_size < b_size);
}

static inline const char *ttt_find_byte (const char *text, int byte, size_t size) {
  const char *found = (const char *)memchr(text, byte, size);
  ttt_spend(TTT_HOP + TTT_BLOCK(found != NULL ? (size_t)(found - text) : size));
  return found;
}

#endif
