/* How a GPU's memory is counted, and what the user is told when it does not suffice. */
#ifndef GG_GRAPH_ROOM_H
#define GG_GRAPH_ROOM_H

#include "base/arithmetic.h"
#include "base/job.h"

/* What an allocation really takes. The driver packs small ones, and gives each large one whole pages. */
static inline uint64_t gg_footprint(uint64_t bytes) {
    enum { SMALL = 1 << 20, PAGE = 2 << 20, GRAIN = 512 };
    const uint64_t unit = bytes <= SMALL ? GRAIN : PAGE;
    return gg_divide_up(bytes, unit) * unit;
}

/* Fails with GG_ERROR_DEVICE_MEMORY. `need` follows the words `what`, rounded up and as --device-memory takes it. */
gg_status gg_refuse_room(const char *what, uint64_t need, uint64_t room, const gg_job *job);

#endif
