#include "graph/room.h"

#include <inttypes.h>

#include "base/error.h"

gg_status gg_refuse_room(const char *what, uint64_t need, uint64_t room, const gg_job *job) {
    const bool small = need < 10 << 20;
    const unsigned shift = small ? 10 : 20;
    const char unit = small ? 'K' : 'M';
    const uint64_t needed = gg_divide_up(need, (uint64_t)1 << shift);
    if (job->device_memory && room >= job->device_memory)
        return GG_FAIL(job->error, GG_ERROR_DEVICE_MEMORY,
                       "--device-memory is too small: %s %" PRIu64 "%c; raise the limit, or use --backend cpu", what,
                       needed, unit);
    return GG_FAIL(job->error, GG_ERROR_DEVICE_MEMORY,
                   "the GPU is out of memory: %s %" PRIu64 "%c, and %" PRIu64
                   "%c is to be had; end other programs on it (see nvidia-smi), or use --backend cpu",
                   what, needed, unit, room >> shift, unit);
}
