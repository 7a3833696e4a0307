/* What the rows of a text file add up to, for the checks and notes that need all of them. */
#ifndef GG_LOADERS_TOTALS_H
#define GG_LOADERS_TOTALS_H

#include <stdint.h>

/* How many entries of a matrix had something that a weight does not hold. */
typedef struct gg_mtx_losses {
    uint64_t imaginary; /* an imaginary part other than 0 */
    uint64_t rounded;   /* an integer that is no double */
    uint64_t spare;     /* more numbers than the banner announces */
} gg_mtx_losses;

static inline void gg_add_losses(gg_mtx_losses *all, gg_mtx_losses more) {
    all->imaginary += more.imaginary;
    all->rounded += more.rounded;
    all->spare += more.spare;
}

enum { GG_DECIMAL_COMMA, GG_DOUBTFUL_COMMA, GG_DOUBTFUL_POINT, GG_MARK_KINDS };

/* The first line with each kind of mark in a weight, or 0. A chunk's count from 1 at its start. */
typedef struct gg_marks {
    uint64_t first_of[GG_MARK_KINDS];
} gg_marks;

typedef struct gg_totals {
    uint64_t declared, declared_line; /* the count of rows that the top of the file gives, and where */
    uint64_t rows;
    uint64_t headers; /* rows that repeat the header */
    uint64_t zeros;   /* entries of a dense array */
    gg_mtx_losses losses;
    gg_marks marks;
} gg_totals;

#endif
