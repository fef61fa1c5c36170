/*
** Reads the operands of an instruction.
**
** An instruction has 64 bits here, and 32 in Lua. Its first byte is the opcode
** and 'k'. A, B and C each have 16 bits, and are stored times 16, so that one
** load gives the offset of a register. Bx, Ax and sJ take the place of B and C.
*/

#ifndef ttt_operands_h
#define ttt_operands_h

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define ttt_part(at, bit, size)  ((const char *)((at) + 1) - (bit) / 8 - (size))
#else
#define ttt_part(at, bit, size)  ((const char *)(at) + (bit) / 8)
#endif

#define ttt_code(at)  (*(const unsigned char *)ttt_part(at, POS_OP, 1))

/* A, B or C times 16. */
static TTT_INLINE size_t ttt_scaled (const Instruction *at, int position) {
  unsigned short scaled;
  memcpy(&scaled, ttt_part(at, position - 4, sizeof(scaled)), sizeof(scaled));
  return scaled;
}

/* Bx, or sJ with its excess. */
static TTT_INLINE ptrdiff_t ttt_wide (const Instruction *at) {
  unsigned int wide;
  memcpy(&wide, ttt_part(at, POS_Bx, sizeof(wide)), sizeof(wide));
  return (ptrdiff_t)wide;
}

/* The element of an array of registers or constants that a scaled operand names. */
#define ttt_element(type, array, scaled)  \
  ((type *)((char *)(array) + (sizeof(type) == 16 ? (scaled) : (scaled) / 16 * sizeof(type))))

#define ttt_operand(base, i, position)  ttt_element(StackValue, base, (size_t)(unsigned short)((i) >> ((position) - 4)))
#define ttt_constant(k, i, position)    ttt_element(TValue, k, (size_t)(unsigned short)((i) >> ((position) - 4)))

#endif
