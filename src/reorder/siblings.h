/* Sorting the children of one vertex, on one thread. Most vertices have few. */
#ifndef GG_REORDER_SIBLINGS_H
#define GG_REORDER_SIBLINGS_H

#include <stddef.h>
#include <stdint.h>

/* Sorts keys by the bits in `mask`. `spare` has room for as many. */
void gg_sort_siblings(uint64_t *keys, uint64_t *spare, size_t count, uint64_t mask);

#endif
