/*
** The names that a VM is set up with, which are two fifths of its memory. They
** never change and are never collected, so they lie just before the heap, where
** no snapshot copies them.
*/

#ifndef ttt_names_h
#define ttt_names_h

#define TTT_NAMES_BYTES   (32 * 1024)  /* mirrored by `NAMES` in heap.rs */
#define TTT_NAME_BUCKETS  1024

/* It starts as zeros. */
typedef struct ttt_Names {
  TString *buckets[TTT_NAME_BUCKETS];
  size_t used;    /* bytes of 'room' */
  size_t sealed;  /* set-up is over */
  char room[TTT_NAMES_BYTES - TTT_NAME_BUCKETS * sizeof(TString *) - 2 * sizeof(size_t)];
} ttt_Names;

#define ttt_names(g)  ((ttt_Names *)(g)->ud - 1)

/* The permanent string with this text, if there is one. During set-up it is made. */
static TString *ttt_permanent_name (global_State *g, const char *text, size_t length, unsigned int hash) {
  ttt_Names *names = ttt_names(g);
  TString **bucket = &names->buckets[hash % TTT_NAME_BUCKETS], *name;
  size_t size = (sizelstring(length) + 7) / 8 * 8;
  for (name = *bucket; name != NULL; name = name->u.hnext) {
    if (name->hash == hash && name->shrlen == length && memcmp(text, getshrstr(name), length) == 0)
      return name;
  }
  if (names->sealed || size > sizeof(names->room) - names->used)
    return NULL;
  name = (TString *)(names->room + names->used);
  names->used += size;
  name->tt = LUA_VSHRSTR;
  name->marked = G_OLD;  /* and gray, as Lua's own fixed strings are */
  name->serial = ++g->serial;
  name->hash = hash;
  name->shrlen = cast_byte(length);
  memcpy(getshrstr(name), text, length);
  name->u.hnext = *bucket;
  return *bucket = name;
}

/* What Lua would fix is permanent already. */
#define luaC_fix(L, object)  ((void)0)

#endif
