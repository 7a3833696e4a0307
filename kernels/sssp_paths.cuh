/* A search for shortest paths, with the widths of its lengths and distances known when compiling. */
#pragma once

#include <type_traits>

#include "kernels/balance.cuh"
#include "kernels/sssp.h"

namespace gg {

/* The bits of doubles that are not negative sort as the doubles do. */
GG_DEVICE double lower(double *place, double value) {
    const double before =
        __longlong_as_double(atomicMin(reinterpret_cast<long long *>(place), __double_as_longlong(value)));
    count_atomic(before <= value);
    return before;
}

template <class Length>
using DistanceFor = std::conditional_t<std::is_same_v<Length, double>, double, uint32_t>;

template <class Length>
struct Paths {
    using Distance = DistanceFor<Length>;

    struct Offer {
        Distance distance, held;
    };

    const Length *lengths;
    Distance *distances;
    uint32_t *pending;
    Distance limit;

    GG_DEVICE explicit Paths(const gg_sssp_search &search)
        : lengths(static_cast<const Length *>(search.lengths)), distances(static_cast<Distance *>(search.distances)),
          pending(search.pending), limit(static_cast<Distance>(search.limit)) {}

    static GG_DEVICE Distance unreached() {
        if constexpr (std::is_same_v<Distance, double>)
            return INFINITY;
        else
            return UINT32_MAX;
    }

    /* The far end of the cursor's window. */
    static GG_DEVICE Distance ceiling(const gg_sssp_search &search, const gg_sssp_cursor &cursor) {
        return static_cast<Distance>(fmin(cursor.floor + cursor.delta, search.limit));
    }

    GG_DEVICE Offer offer(gg_vertex from, gg_vertex to, uint64_t arc) const {
        return {distances[from] + __ldg(lengths + arc), distances[to]};
    }

    /* Leaves a vertex to a later step. `nearest` is the thread's own. */
    GG_DEVICE void postpone(gg_vertex vertex, Distance distance, Distance &nearest) const {
        mark(pending, vertex);
        nearest = min(nearest, distance);
    }
};

/* The instance of a kernel template that fits a search's offsets and lengths. */
#define GG_FOR_LENGTHS_WITH(kernel, Offset, search)                                                                    \
    ((search).form == GG_LENGTH_BYTES   ? kernel<Offset, uint8_t>                                                      \
     : (search).form == GG_LENGTH_WORDS ? kernel<Offset, uint32_t>                                                     \
                                        : kernel<Offset, double>)
#define GG_FOR_LENGTHS(kernel, search)                                                                                 \
    ((search).out.wide ? GG_FOR_LENGTHS_WITH(kernel, uint64_t, search) : GG_FOR_LENGTHS_WITH(kernel, uint32_t, search))

} // namespace gg
