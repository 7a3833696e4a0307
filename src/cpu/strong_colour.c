/* A round of colouring, by the rules of graph/colours.h. Each vertex pulls, so a colour has one writer. */
#include "base/error.h"
#include "cpu/strong.h"

enum { CHUNK = 1024 };

static inline uint32_t colour_at(const uint32_t *colours, gg_vertex vertex) {
    return __atomic_load_n(&colours[vertex], __ATOMIC_RELAXED);
}

static inline bool pull(const gg_cpu_labelling *work, gg_palette palette, int way, gg_vertex vertex) {
    const gg_csr *against = &work->ways[GG_WAYS - 1 - way];
    uint32_t *colours = work->values[way];
    const uint32_t part = work->parts[vertex];
    uint32_t least = colours[vertex];
    for (uint64_t arc = gg_csr_offset(against, vertex), end = gg_csr_offset(against, vertex + 1); arc < end; arc++)
        if (work->parts[against->targets[arc]] == part)
            least = (uint32_t)gg_min(least, colour_at(colours, against->targets[arc]));
    least = (uint32_t)gg_min(least, colour_at(colours, gg_owner_of(palette, least)));
    if (least == colours[vertex])
        return false;
    __atomic_store_n(&colours[vertex], least, __ATOMIC_RELAXED);
    return true;
}

static bool sweep(gg_cpu_labelling view, gg_palette palette, int way, int threads) {
    bool changed = false;
#pragma omp parallel for num_threads(threads) firstprivate(view) schedule(dynamic, CHUNK) reduction(| : changed)
    for (size_t i = 0; i < view.open_count; i++)
        changed |= pull(&view, palette, way, view.open[i]);
    return changed;
}

gg_status gg_cpu_colour(gg_cpu_labelling *work, gg_palette palette, uint64_t *allowance) {
    const uint32_t vertices = work->ways[GG_FORWARD].vertices;
    const int threads = gg_job_team(work->job, work->open_count, CHUNK);
    uint32_t *forward = work->values[GG_FORWARD];
    uint32_t *backward = work->values[GG_BACKWARD];
#pragma omp parallel for num_threads(threads)
    for (size_t i = 0; i < work->open_count; i++)
        forward[work->open[i]] = backward[work->open[i]] = gg_colour_of(palette, work->open[i]);
    for (int way = 0; way < GG_WAYS; way++) {
        do {
            GG_TRY(gg_job_report(work->job, "colouring", vertices - work->open_count, vertices));
            *allowance = gg_excess(*allowance, work->open_count);
            if (*allowance == 0)
                return GG_OK;
        } while (sweep(*work, palette, way, threads));
    }
#pragma omp parallel for num_threads(threads)
    for (size_t i = 0; i < work->open_count; i++) {
        const gg_vertex vertex = work->open[i];
        const bool found = forward[vertex] == backward[vertex];
        work->labels[vertex] = found ? gg_owner_of(palette, forward[vertex]) : GG_NO_VERTEX;
        work->parts[vertex] = found ? GG_NO_PART : gg_part_of(forward[vertex], backward[vertex]);
    }
    return GG_OK;
}
