/* What label propagation does around its votes: the start, the commit, finding who may change next, and the sums
 * behind the modularity. */
#include "kernels/communities.h"

#include "kernels/balance.cuh"

namespace gg::voting {

/* The whole warp calls this. */
GG_DEVICE void add_from_warp(uint64_t *total, uint64_t mine) {
    const uint64_t sum = scan_warp(mine);
    if (lane() == WARP - 1 && sum > 0)
        add(total, sum);
}

GG_KERNEL sum_offsets_kernel(gg_election work) {
    for (uint64_t vertex = grid_thread(); vertex <= work.turnout.vertices; vertex += grid_threads())
        gg_csr_set_offset(&work.turnout, vertex,
                          gg_csr_offset(&work.graph.out, vertex) + gg_csr_offset(&work.graph.in, vertex));
}

GG_KERNEL first_labels_kernel(gg_election work, const gg_vertex *occupants) {
    for (gg_vertex position = grid_thread(); position < work.turnout.vertices; position += grid_threads())
        work.labels[position] = work.next[position] = occupants ? occupants[position] : position;
}

GG_KERNEL commit_kernel(gg_election work) {
    __shared__ SweepMemory memory;
    gg_tally mine = {};
    for (gg_vertex first = grid_thread() - lane(); first < work.turnout.vertices; first += grid_threads()) {
        const gg_vertex vertex = first + lane();
        const bool differs = vertex < work.turnout.vertices && work.labels[vertex] != work.next[vertex];
        if (differs) {
            work.labels[vertex] = work.next[vertex];
            mine.vertices++;
            mine.arcs += gg_csr_degree(&work.turnout, vertex);
        }
        const unsigned kept = __ballot_sync(ALL_LANES, !differs);
        if (lane() == 0)
            work.kept[first / 32] = kept;
    }
    add_to_tally(work.changed, mine, memory);
}

/* A stale read of the bitmap only costs an atomic. */
struct Wake {
    uint32_t *idle;

    GG_DEVICE bool wants(gg_vertex, gg_vertex to) const {
        return has_bit(idle, to);
    }

    GG_DEVICE void visit(gg_vertex, gg_vertex to, uint64_t) const {
        atomicAnd(&idle[to / 32], ~(1U << to % 32));
    }
};

template <class Offset>
GG_KERNEL wake_kernel(gg_csr csr, gg_bins bins, uint32_t *idle) {
    expand(Csr<Offset>(csr), bins.frontier, bins.tally->bins, Wake{idle});
}

struct CountInside {
    const gg_vertex *labels;
    uint64_t *count;

    GG_DEVICE bool wants(gg_vertex from, gg_vertex to) const {
        return __ldg(labels + from) == __ldg(labels + to);
    }

    GG_DEVICE void visit(gg_vertex, gg_vertex, uint64_t) const {
        ++*count;
    }
};

template <class Offset>
GG_KERNEL inside_kernel(gg_election work) {
    uint64_t count = 0;
    expand(Csr<Offset>(work.graph.out), work.bins.frontier, work.bins.tally->bins, CountInside{work.labels, &count});
    add_from_warp(&work.sums->inside, count);
}

/* A thread adds up a run of one label by itself, so that a large community is not one contended counter. */
GG_KERNEL volumes_kernel(gg_csr csr, const gg_vertex *labels, bool doubles_loops, uint64_t *volumes) {
    gg_vertex open = 0;
    uint64_t amount = 0;
    for (gg_vertex vertex = grid_thread(); vertex < csr.vertices; vertex += grid_threads()) {
        const uint32_t volume = gg_out_volume(&csr, vertex, doubles_loops);
        if (volume == 0)
            continue;
        if (labels[vertex] != open && amount > 0) {
            add(volumes + open, amount);
            amount = 0;
        }
        open = labels[vertex];
        amount += volume;
    }
    if (amount > 0)
        add(volumes + open, amount);
}

GG_KERNEL products_kernel(gg_election work, const uint64_t *out, const uint64_t *in) {
    gg_modularity_sums mine = {};
    for (gg_vertex label = grid_thread(); label < work.turnout.vertices; label += grid_threads())
        gg_add_volumes(&mine, out[label], in[label]);
    add_from_warp(&work.sums->low, mine.low);
    add_from_warp(&work.sums->high, mine.high);
}

static cudaError_t bin(const gg_election &work, const gg_csr &csr, const uint32_t *except, gg_grid grid) {
    GG_LAUNCH_TRY(cudaMemsetAsync(work.bins.tally, 0, sizeof *work.bins.tally, grid.stream));
    return gg_launch_bin_vertices(&work.bins, &csr, except, grid);
}

static cudaError_t wake_along(const gg_election &work, const gg_csr &csr, gg_grid grid) {
    GG_LAUNCH_TRY(bin(work, csr, work.kept, grid));
    return launch(GG_FOR_OFFSETS(wake_kernel, csr), grid, csr, work.bins, work.idle);
}

} // namespace gg::voting

using namespace gg::voting;

GG_LAUNCHER gg_launch_sum_offsets(const gg_election *work, gg_grid grid) {
    return gg::launch(sum_offsets_kernel, gg::light(grid, work->turnout.vertices), *work);
}

GG_LAUNCHER gg_launch_first_labels(const gg_election *work, const gg_vertex *occupants, gg_grid grid) {
    return gg::launch(first_labels_kernel, gg::light(grid, work->turnout.vertices), *work, occupants);
}

GG_LAUNCHER gg_launch_commit_labels(const gg_election *work, gg_grid grid) {
    GG_LAUNCH_TRY(cudaMemsetAsync(work->changed, 0, sizeof *work->changed, grid.stream));
    return gg::launch(commit_kernel, gg::light(grid, work->turnout.vertices), *work);
}

GG_LAUNCHER gg_launch_bin_active(const gg_election *work, bool few_changed, gg_grid grid) {
    if (!few_changed)
        return bin(*work, work->turnout, nullptr, grid);
    const size_t bytes = gg_divide_up(work->turnout.vertices, 32) * sizeof *work->idle;
    GG_LAUNCH_TRY(cudaMemsetAsync(work->idle, 0xff, bytes, grid.stream));
    GG_LAUNCH_TRY(wake_along(*work, work->graph.out, grid));
    if (!work->graph.symmetric)
        GG_LAUNCH_TRY(wake_along(*work, work->graph.in, grid));
    return bin(*work, work->turnout, work->idle, grid);
}

GG_LAUNCHER gg_launch_modularity(const gg_election *work, bool doubles_loops, uint64_t *volumes, gg_grid grid) {
    const gg_electorate &graph = work->graph;
    const uint64_t vertices = graph.out.vertices;
    const uint64_t behind = graph.symmetric ? 0 : vertices;
    const gg_grid by_vertex = gg::light(grid, vertices);
    GG_LAUNCH_TRY(cudaMemsetAsync(work->sums, 0, sizeof *work->sums, grid.stream));
    if (graph.out.arcs == 0)
        return cudaSuccess;
    GG_LAUNCH_TRY(cudaMemsetAsync(volumes, 0, (behind + vertices) * sizeof *volumes, grid.stream));
    GG_LAUNCH_TRY(bin(*work, graph.out, nullptr, grid));
    GG_LAUNCH_TRY(gg::launch(GG_FOR_OFFSETS(inside_kernel, graph.out), grid, *work));
    GG_LAUNCH_TRY(gg::launch(volumes_kernel, by_vertex, graph.out, work->labels, doubles_loops, volumes));
    if (!graph.symmetric)
        GG_LAUNCH_TRY(gg::launch(volumes_kernel, by_vertex, graph.in, work->labels, false, volumes + behind));
    return gg::launch(products_kernel, by_vertex, *work, volumes, volumes + behind);
}
