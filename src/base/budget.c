#include "base/budget.h"

#include <inttypes.h>

#include "base/arithmetic.h"
#include "base/error.h"

#define MIB ((uint64_t)1 << 20)
#define PROGRAM_BYTES (12 * MIB) /* its code, and the queue of a decompressor */
#define BYTES_A_THREAD (32 * MIB)
#define LEAST_CHUNK (MIB / 32)
#define GREATEST_CHUNK (MIB / 2)

/* A batch is 32 chunks of text. Beside it stand its rows, and what a decompressor has made ahead. */
#define CHUNKS_OF_BUFFERS 256

int gg_budget_threads(const gg_budget *budget, int threads) {
    return (int)gg_min((uint64_t)threads, gg_max(budget->bytes / BYTES_A_THREAD, 2));
}

size_t gg_budget_chunk(const gg_budget *budget) {
    return gg_min(gg_max(budget->bytes / CHUNKS_OF_BUFFERS / 4, LEAST_CHUNK), GREATEST_CHUNK);
}

/* An eighth is for the threads. That is 4 MiB each, or two huge pages that are used in part. */
uint64_t gg_budget_room(const gg_budget *budget) {
    return gg_excess(budget->bytes, PROGRAM_BYTES + CHUNKS_OF_BUFFERS * gg_budget_chunk(budget) + budget->bytes / 8);
}

uint64_t gg_least_budget(uint64_t bytes) {
    gg_budget enough = {.bytes = bytes / MIB * MIB};
    while (gg_budget_room(&enough) < bytes)
        enough.bytes += gg_divide_up(bytes - gg_budget_room(&enough), MIB) * MIB;
    return enough.bytes / MIB;
}

gg_status gg_budget_require(const gg_budget *budget, uint64_t bytes, const char *purpose, gg_error *error) {
    if (bytes <= gg_budget_room(budget))
        return GG_OK;
    const uint64_t least = gg_least_budget(bytes);
    return GG_FAIL(error, GG_ERROR_MEMORY,
                   "%s: %s needs at least %" PRIu64 " MiB of memory and the budget is %.1f MiB; give --memory %" PRIu64
                   "M or more",
                   budget->name, purpose, least, (double)budget->bytes / (double)MIB, least);
}
