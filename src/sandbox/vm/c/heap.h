/*
** The allocator's commonest work, where the compiler can inline it. Each
** function does what allocator.rs would, or declines having changed nothing.
*/

#ifndef ttt_heap_h
#define ttt_heap_h

#define TTT_UNIT   8   /* `UNIT` in allocator.rs */
#define TTT_SMALL  64  /* `SMALL` there */

/* The first fields of `Allocator`. */
typedef struct ttt_Heap {
  size_t in_use, limit;
  unsigned int hole_start, hole_end, run_start, run_end;
  unsigned int small[TTT_SMALL + 1];
} ttt_Heap;

#define ttt_units(size)  ((unsigned int)(((size) + TTT_UNIT - 1) / TTT_UNIT))

static TTT_INLINE void *ttt_allocate_at_once (ttt_Heap *heap, size_t size) {
  unsigned int units = ttt_units(size), at = heap->hole_start;
  if (size - 1 >= TTT_SMALL * TTT_UNIT || heap->in_use + size > heap->limit)
    return NULL;
  if (units <= heap->hole_end - at)
    heap->hole_start += units;
  else if ((at = heap->small[units]) != 0)
    memcpy(&heap->small[units], (char *)heap + (size_t)at * TTT_UNIT, sizeof(at));
  else
    return NULL;
  heap->in_use += size;
  return (char *)heap + (size_t)at * TTT_UNIT;
}

static TTT_INLINE int ttt_free_at_once (ttt_Heap *heap, void *block, size_t size) {
  unsigned int at = (unsigned int)(((size_t)block - (size_t)heap) / TTT_UNIT);
  if (block == NULL || at + ttt_units(size) != heap->run_start)
    return 0;
  heap->run_start = at;
  heap->in_use -= size;
  return 1;
}

#endif
