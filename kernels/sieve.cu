#include "kernels/sieve.h"

#include "kernels/common.cuh"

namespace gg {

GG_DEVICE bool lets_through(const gg_sieve &sieve, gg_vertex from) {
    return from >= sieve.first && from < sieve.end;
}

/* Each source gives the edge in a slot, with both ends GG_NO_VERTEX if there is none. */
struct Generated {
    gg_generator generator;

    GG_DEVICE gg_edge at(uint64_t slot, const gg_sieve &) const {
        const gg_edge edge = gg_generator_edge(&generator, slot);
        return edge.from != edge.to ? edge : gg_edge{GG_NO_VERTEX, GG_NO_VERTEX};
    }
};

struct Listed {
    const gg_edge *edges;

    GG_DEVICE gg_edge at(uint64_t slot, const gg_sieve &) const {
        return edges[slot];
    }
};

/* It searches for the row only of an arc that will be kept. */
struct Reversed {
    gg_csr csr;

    GG_DEVICE gg_edge at(uint64_t slot, const gg_sieve &sieve) const {
        const gg_vertex target = csr.targets[slot];
        return {target, lets_through(sieve, target) ? gg_csr_row_of(&csr, slot) : 0};
    }
};

template <class Source>
GG_DEVICE gg_edge edge_at(const Source &source, uint64_t slot, uint64_t slots, const gg_sieve &sieve) {
    const gg_edge edge = slot < slots ? source.at(slot, sieve) : gg_edge{GG_NO_VERTEX, GG_NO_VERTEX};
    return sieve.reverse ? gg_edge{edge.to, edge.from} : edge;
}

template <class Source>
GG_KERNEL size_buckets_kernel(gg_sieve sieve, Source source, uint64_t first, uint64_t slots) {
    __shared__ uint32_t sizes[GG_BUCKETS];
    for (unsigned bucket = threadIdx.x; bucket < GG_BUCKETS; bucket += BLOCK)
        sizes[bucket] = 0;
    __syncthreads();
    for (uint64_t slot = first + grid_thread(); slot < slots; slot += grid_threads()) {
        const gg_edge edge = edge_at(source, slot, slots, sieve);
        if (edge.from == GG_NO_VERTEX)
            continue;
        atomicAdd(&sizes[edge.from >> sieve.shift], 1U);
        if (sieve.mirror)
            atomicAdd(&sizes[edge.to >> sieve.shift], 1U);
    }
    __syncthreads();
    for (unsigned bucket = threadIdx.x; bucket < GG_BUCKETS; bucket += BLOCK)
        if (sizes[bucket] > 0)
            add(sieve.sizes + bucket, sizes[bucket]);
}

/* A warp takes a run of slots at a time, so that one atomic reserves the places of up to 512 keys. */
template <class Source>
GG_KERNEL list_range_kernel(gg_sieve sieve, Source source, uint64_t slots) {
    constexpr unsigned RUN = 8;
    for (uint64_t base = uint64_t{grid_thread() / WARP} * RUN * WARP; base < slots;
         base += uint64_t{grid_threads()} * RUN) {
        gg_edge edges[RUN];
        unsigned count = 0;
#pragma unroll
        for (unsigned i = 0; i < RUN; i++) {
            edges[i] = edge_at(source, base + i * WARP + lane(), slots, sieve);
            count += lets_through(sieve, edges[i].from) + (sieve.mirror && lets_through(sieve, edges[i].to));
        }
        const unsigned through = scan_warp(count);
        const uint64_t first = lane() == WARP - 1 && through > 0 ? add(sieve.listed, through) : 0;
        uint64_t *next = sieve.keys.keys + __shfl_sync(ALL_LANES, first, WARP - 1) + (through - count);
#pragma unroll
        for (unsigned i = 0; i < RUN; i++) {
            if (lets_through(sieve, edges[i].from))
                *next++ = gg_arc_key(edges[i].from, edges[i].to, sieve.keys.bits);
            if (sieve.mirror && lets_through(sieve, edges[i].to))
                *next++ = gg_arc_key(edges[i].to, edges[i].from, sieve.keys.bits);
        }
    }
}

template <class Source>
cudaError_t sift(const gg_sieve &sieve, Source source, uint64_t slots, gg_grid grid) {
    constexpr uint64_t COUNTABLE = 1 << 30; // in the 32 bits that a block counts with
    if (!sieve.sizes)
        return launch(list_range_kernel<Source>, grid, sieve, source, slots);
    for (uint64_t first = 0; first < slots; first += COUNTABLE)
        GG_LAUNCH_TRY(
            launch(size_buckets_kernel<Source>, grid, sieve, source, first, gg_min(first + COUNTABLE, slots)));
    return cudaSuccess;
}

GG_KERNEL copy_offsets_kernel(gg_csr to, gg_csr from) {
    for (gg_vertex vertex = grid_thread(); vertex <= to.vertices; vertex += grid_threads())
        gg_csr_set_offset(&to, vertex, gg_csr_offset(&from, vertex));
}

} // namespace gg

GG_LAUNCHER gg_launch_sift_generated(const gg_sieve *sieve, const gg_generator *generator, gg_grid grid) {
    return gg::sift(*sieve, gg::Generated{*generator}, generator->slots, grid);
}

GG_LAUNCHER gg_launch_sift_edges(const gg_sieve *sieve, const gg_edge *edges, uint64_t count, gg_grid grid) {
    return gg::sift(*sieve, gg::Listed{edges}, count, grid);
}

GG_LAUNCHER gg_launch_sift_reversed(const gg_sieve *sieve, const gg_csr *csr, gg_grid grid) {
    return gg::sift(*sieve, gg::Reversed{*csr}, csr->arcs, grid);
}

GG_LAUNCHER gg_launch_copy_offsets(const gg_csr *to, const gg_csr *from, gg_grid grid) {
    return gg::launch(gg::copy_offsets_kernel, grid, *to, *from);
}
