/*
** Replaces, through Lua's own configuration macros, whatever differs between
** runs, C libraries or processors.
*/

#ifndef ttt_portable_h
#define ttt_portable_h

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "meter.h"

/* Lua takes Windows for C89, where math.log(x, 2) is worked out in another way. */
#undef LUA_USE_C89
#undef LUA_DL_DLL

#define luai_makeseed(L)    0x7a11u
#define l_randomizePivot()  (~0u)

/* One bucket, because Lua picks the bucket by address. */
#define STRCACHE_N  1
#define STRCACHE_M  2

#undef lua_getlocaledecpoint
#define lua_getlocaledecpoint()  '.'

/* Lua's own hexadecimal conversions stand in for the C library's. */
#undef lua_number2strx
#undef lua_strx2number

/* Prints an object's serial number where Lua would print its address. */
#define TTT_IDENTITY_SIZE  20
#undef lua_pointer2str
#define lua_pointer2str(buffer, size, identity)  \
  l_sprintf(buffer, size, "0x%08x", (unsigned int)(size_t)(identity))

/* Defined in math.rs. */
#define TTT_UNARY(name)  \
  double ttt_libm_##name (double x);  \
  static inline double ttt_##name (double x) {  \
    ttt_spend(TTT_MATH);  \
    return ttt_libm_##name(x);  \
  }
/* Reducing a huge angle takes several times as long. */
#define TTT_CIRCULAR(name)  \
  double ttt_libm_##name (double x);  \
  static inline double ttt_##name (double x) {  \
    ttt_spend(fabs(x) > 1e6 ? 8 * TTT_MATH : TTT_MATH);  \
    return ttt_libm_##name(x);  \
  }
TTT_CIRCULAR(sin) TTT_CIRCULAR(cos) TTT_CIRCULAR(tan)
TTT_UNARY(asin) TTT_UNARY(acos) TTT_UNARY(sinh) TTT_UNARY(cosh) TTT_UNARY(tanh)
TTT_UNARY(exp) TTT_UNARY(log) TTT_UNARY(log2) TTT_UNARY(log10)
double ttt_libm_atan2 (double y, double x);
double ttt_libm_pow (double x, double y);
double ttt_libm_fmod (double x, double y);
double ttt_libm_frexp (double x, int *exponent);

/* How far the binary exponent is from 0: long division goes on for as long. */
static inline int ttt_magnitude (double x) {
  int exponent;
  ttt_libm_frexp(x, &exponent);
  return abs(exponent);
}

static inline double ttt_fmod (double x, double y) {
  ttt_spend(TTT_PROBE + (fabs(x) > 1e18 * fabs(y) ? 4 * TTT_MATH : 0));
  return ttt_libm_fmod(x, y);
}

#define sin    ttt_sin
#define cos    ttt_cos
#define tan    ttt_tan
#define asin   ttt_asin
#define acos   ttt_acos
#define sinh   ttt_sinh
#define cosh   ttt_cosh
#define tanh   ttt_tanh
#define exp    ttt_exp
#define log    ttt_log
#define log2   ttt_log2
#define log10  ttt_log10
#define fmod   ttt_fmod
#define frexp  ttt_libm_frexp
#define atan2(y, x)  (ttt_spend(TTT_MATH), ttt_libm_atan2(y, x))
#define pow(x, y)    (ttt_spend(2 * TTT_MATH), ttt_libm_pow(x, y))

/* Processors disagree on the sign and payload of a NaN. */
static inline double ttt_one_nan (double x) {
  static const union { unsigned long long bits; double value; } quiet = { 0x7ff8ULL << 48 };
  return x == x ? x : quiet.value;
}

static inline int ttt_formatted (int length) {
  ttt_spend(TTT_FORMAT + TTT_BYTES(length));
  return length;
}

#undef l_sprintf
#define l_sprintf(buffer, size, format, value)  ttt_formatted(snprintf(buffer, size, format, value))

static int ttt_format_float (char *buffer, size_t size, const char *format, double x) {
  int length = snprintf(buffer, size, format, ttt_one_nan(x));
  ttt_spend(TTT_FLOAT_TEXT + length + length * ttt_magnitude(x) / 256);
  return length;
}

#undef lua_number2str
#define lua_number2str(buffer, size, x)  ttt_format_float(buffer, size, LUA_NUMBER_FMT, x)

static double ttt_parse_float (const char *text, char **end) {
  double x = strtod(text, end);
  ttt_spend(TTT_FLOAT_TEXT + (x == 0 || x - x != 0 ? 1024 : ttt_magnitude(x)) / 16);
  return x;
}

#undef lua_str2number
#define lua_str2number(text, end)  ttt_parse_float(text, end)

static const void *ttt_identity (lua_State *L, int index);

#endif
