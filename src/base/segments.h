/* Copying on all threads, since one moves only a few GB a second. */
#ifndef GG_BASE_SEGMENTS_H
#define GG_BASE_SEGMENTS_H

#include "base/job.h"

/* One of several pieces of memory that are copied as if they were one array. */
typedef struct gg_segment {
    const char *bytes;
    uint64_t end; /* the size of this piece and all before it */
} gg_segment;

/* Copies that array's bytes from `begin` up to `end`. */
void gg_copy_segments(char *to, const gg_segment *segments, size_t count, uint64_t begin, uint64_t end,
                      const gg_job *job);

/* The same, but past the caches, for memory that a device is about to read. */
void gg_stage_segments(char *to, const gg_segment *segments, size_t count, uint64_t begin, uint64_t end,
                       const gg_job *job);

#endif
