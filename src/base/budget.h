/* A limit on the host memory of one load, and how it is shared out. */
#ifndef GG_BASE_BUDGET_H
#define GG_BASE_BUDGET_H

#include <gpugraph/common.h>

typedef struct gg_budget {
    uint64_t bytes;
    const char *folder; /* for temporary files */
    const char *name;   /* of the input, for messages */
} gg_budget;

/* The least room in which arcs are dealt and merged. */
#define GG_LEAST_WORKSPACE ((uint64_t)4 << 20)

/* As many of `threads` as the budget has buffers for. */
int gg_budget_threads(const gg_budget *budget, int threads);

/* How much text a thread parses at a time. */
size_t gg_budget_chunk(const gg_budget *budget);

/* What is left for ids, offsets and the workspace, beside the program and the buffers of its threads. */
uint64_t gg_budget_room(const gg_budget *budget);

/* The least budget, in MiB, whose room has `bytes`. */
uint64_t gg_least_budget(uint64_t bytes);

/* Fails with GG_ERROR_MEMORY unless that room has `bytes`, and names the least budget that would do. */
gg_status gg_budget_require(const gg_budget *budget, uint64_t bytes, const char *purpose, gg_error *error);

#endif
