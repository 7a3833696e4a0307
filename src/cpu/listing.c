/* Edge lists that come from a generator or from a CSR rather than from a file. */
#include <stdatomic.h>
#include <string.h>

#include "base/error.h"
#include "cpu/store.h"

enum { BLOCK_SLOTS = 1 << 13 };

typedef struct listing {
    gg_edge_list *list;
    uint64_t first, end; /* slots */
    /* Writes the edges of the slots from `begin` up to `end`, and returns how many there were. */
    size_t (*fill)(const void *source, uint64_t begin, uint64_t end, gg_edge *out);
    const void *source;
    atomic_bool out_of_memory;
} listing;

static bool list_block(void *context, size_t block, int worker) {
    listing *work = context;
    gg_edge found[BLOCK_SLOTS];
    const uint64_t begin = work->first + block * (uint64_t)BLOCK_SLOTS;
    const size_t count = work->fill(work->source, begin, gg_min(begin + BLOCK_SLOTS, work->end), found);
    gg_edge *edges = gg_edge_list_reserve(work->list, block, count, worker);
    if (edges)
        memcpy(edges, found, count * sizeof *edges);
    else
        work->out_of_memory = true;
    return edges != NULL;
}

static gg_status list_all(listing *work, uint32_t vertices, const char *phase, const gg_job *job) {
    GG_TRY(gg_edge_list_init(work->list, gg_divide_up(work->end - work->first, BLOCK_SLOTS), job));
    work->list->vertices = vertices;
    GG_TRY(gg_parallel_for(job, phase, work->list->block_count, list_block, work));
    if (work->out_of_memory)
        return GG_FAIL(job->error, GG_ERROR_MEMORY, "out of memory while %s; use a smaller graph or a larger machine",
                       phase);
    return GG_OK;
}

static size_t fill_generated(const void *source, uint64_t begin, uint64_t end, gg_edge *out) {
    const gg_generator generator = *(const gg_generator *)source;
    size_t count = 0;
    for (uint64_t slot = begin; slot < end; slot++) {
        out[count] = gg_generator_edge(&generator, slot);
        count += out[count].from != out[count].to;
    }
    return count;
}

gg_status gg_cpu_list_generated(gg_edge_list *out, const gg_generator *generator, uint64_t first, uint64_t end,
                                const gg_job *job) {
    listing work = {.list = out, .first = first, .end = end, .fill = fill_generated, .source = generator};
    return list_all(&work, 1U << generator->scale, "generating", job);
}

static size_t fill_arcs(const void *source, uint64_t begin, uint64_t end, gg_edge *out) {
    const gg_csr *csr = source;
    gg_vertex row = gg_csr_row_of(csr, begin);
    for (uint64_t arc = begin; arc < end; arc++) {
        while (gg_csr_offset(csr, row + 1) <= arc)
            row++;
        out[arc - begin] = (gg_edge){row, csr->targets[arc]};
    }
    return end - begin;
}

gg_status gg_cpu_list_arcs(gg_edge_list *out, const gg_csr *csr, const gg_job *job) {
    listing work = {.list = out, .end = csr->arcs, .fill = fill_arcs, .source = csr};
    return list_all(&work, csr->vertices, "transposing", job);
}
