/* The settings for stopping that PageRank and the centralities share. */
#ifndef GG_API_ITERATION_H
#define GG_API_ITERATION_H

#include <math.h>

#include "base/error.h"

#define GG_DEFAULT_TOLERANCE 1e-6
#define GG_DEFAULT_MAX_ITERATIONS 1000

/* Puts the defaults in the place of zeros, and checks the tolerance. */
static inline gg_status gg_settle_stopping(double *tolerance, uint32_t *max_iterations, gg_error *error) {
    *tolerance = *tolerance == 0 ? GG_DEFAULT_TOLERANCE : *tolerance;
    *max_iterations = *max_iterations ? *max_iterations : GG_DEFAULT_MAX_ITERATIONS;
    if (!(*tolerance > 0 && isfinite(*tolerance)))
        return GG_FAIL(error, GG_ERROR_VALUE, "the tolerance %g is not a finite number above 0; try 1e-6", *tolerance);
    return GG_OK;
}

#endif
