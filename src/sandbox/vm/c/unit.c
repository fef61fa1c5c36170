/*
** The patched Lua and the host's additions as one unit, so that the compiler
** inlines across them.
*/

#define LUA_CORE
#define LUA_LIB
#define ltable_c
#define lvm_c

#include "lprefix.h"

#include "portable.h"
#include "heap.h"

#undef LUAI_FUNC
#undef LUAI_DDEC
#undef LUAI_DDEF
#define LUAI_FUNC  static
#define LUAI_DDEC(declaration)
#define LUAI_DDEF  static

#include "lzio.c"
#include "lctype.c"
#include "lopcodes.c"
#include "lmem.c"
#include "lundump.c"
#include "ldump.c"
#include "lstate.c"
#include "lgc.c"
#include "names.h"
#include "llex.c"
#include "lcode.c"
#include "lparser.c"
#include "ldebug.c"
#include "lfunc.c"
#include "lobject.c"
#include "ltm.c"
#include "lstring.c"
#include "lists.h"
#include "ltable.c"
#include "ldo.c"
#include "upkeep.c"
#include "profile.c"
#include "operands.h"
#include "shortcuts.h"
#include "lvm.c"
#include "lapi.c"

#define lua_topointer  ttt_identity
#include "lauxlib.c"
#include "lstrlib.c"
#undef lua_topointer

/* Every loop of the table library reads an element. */
#define lua_geti(L, index, key)  (ttt_spend(TTT_PROBE), lua_geti(L, index, key))
#include "ltablib.c"
#undef lua_geti

#include "lbaselib.c"
#include "lcorolib.c"
#include "lmathlib.c"
#include "lutf8lib.c"

/* Never opened, but mlua names them. */
#include "ldblib.c"
#include "linit.c"
#include "liolib.c"
#include "loadlib.c"
#include "loslib.c"

#include "meter.c"
#include "layout.c"
#include "tables.c"
#include "watched.c"
