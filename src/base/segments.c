#include "base/segments.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/arithmetic.h"

#define PIECE_BYTES ((uint64_t)128 << 10)

typedef void *(*copy_fn)(void *to, const void *from, size_t bytes);

static void *copy_past_caches(void *to, const void *from, size_t bytes) {
    size_t at = 0;
#ifdef __SSE2__
    at = gg_min(-(uintptr_t)to % sizeof(__m128i), bytes);
    memcpy(to, from, at);
    for (; bytes - at >= sizeof(__m128i); at += sizeof(__m128i))
        _mm_stream_si128((void *)((char *)to + at), _mm_loadu_si128((const void *)((const char *)from + at)));
    _mm_sfence(); /* a barrier between threads does not order such stores */
#endif
    memcpy((char *)to + at, (const char *)from + at, bytes - at);
    return to;
}

static void gather(char *to, const gg_segment *segments, size_t count, uint64_t begin, uint64_t end, copy_fn copy) {
    size_t index = 0;
    for (size_t high = count; index < high;) {
        const size_t middle = (index + high) / 2;
        if (segments[middle].end <= begin)
            index = middle + 1;
        else
            high = middle;
    }
    for (; begin < end; index++) {
        const uint64_t length = gg_min(segments[index].end, end) - begin;
        if (length > 0)
            copy(to, segments[index].bytes + (begin - (index ? segments[index - 1].end : 0)), length);
        to += length;
        begin += length;
    }
}

static void gather_in_pieces(char *to, const gg_segment *segments, size_t count, uint64_t begin, uint64_t end,
                             copy_fn copy, const gg_job *job) {
#pragma omp parallel for num_threads(gg_job_team(job, end - begin, PIECE_BYTES)) schedule(dynamic)
    for (uint64_t at = begin; at < end; at += PIECE_BYTES)
        gather(to + (at - begin), segments, count, at, gg_min(at + PIECE_BYTES, end), copy);
}

void gg_copy_segments(char *to, const gg_segment *segments, size_t count, uint64_t begin, uint64_t end,
                      const gg_job *job) {
    gather_in_pieces(to, segments, count, begin, end, memcpy, job);
}

void gg_stage_segments(char *to, const gg_segment *segments, size_t count, uint64_t begin, uint64_t end,
                       const gg_job *job) {
    gather_in_pieces(to, segments, count, begin, end, copy_past_caches, job);
}
