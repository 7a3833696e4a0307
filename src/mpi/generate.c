/* A generated graph by share: each rank draws an equal run of the generator's slots. */
#include <stdatomic.h>
#include <string.h>

#include "base/error.h"
#include "cpu/store.h"
#include "mpi/shares.h"

enum { BLOCK_SLOTS = 1 << 13 };

typedef struct drawing {
    const gg_generator *generator;
    uint64_t first, end;
    gg_edge_list rows;
    atomic_bool out_of_memory;
} drawing;

static bool draw_block(void *context, size_t block, int worker) {
    drawing *work = context;
    const gg_generator generator = *work->generator;
    const uint64_t first = work->first + block * (uint64_t)BLOCK_SLOTS;
    const uint64_t end = gg_min(first + BLOCK_SLOTS, work->end);
    gg_edge found[BLOCK_SLOTS];
    size_t count = 0;
    for (uint64_t slot = first; slot < end; slot++) {
        found[count] = gg_generator_edge(&generator, slot);
        count += found[count].from != found[count].to;
    }
    gg_edge *edges = gg_edge_list_reserve(&work->rows, block, count, worker);
    if (edges)
        memcpy(edges, found, count * sizeof *edges);
    else
        work->out_of_memory = true;
    return edges != NULL;
}

static gg_status draw(drawing *work, const gg_ranks *ranks, const gg_recipe *recipe, const gg_job *job) {
    const gg_generator *generator = work->generator;
    const uint64_t edges_here = generator->expected_edges / (uint64_t)ranks->count * (uint64_t)ranks->local_count;
    GG_TRY(gg_cpu_require_build_memory(1U << generator->scale, edges_here, recipe, job));
    GG_TRY(gg_edge_list_init(&work->rows, gg_divide_up(work->end - work->first, BLOCK_SLOTS), job));
    work->rows.vertices = 1U << generator->scale;
    GG_TRY(gg_parallel_for(job, "generating", work->rows.block_count, draw_block, work));
    return work->out_of_memory ? GG_FAIL(job->error, GG_ERROR_MEMORY, GG_OUT_OF_MEMORY) : GG_OK;
}

gg_status gg_generate_share(gg_shares *shares, const gg_generator *generator, const gg_recipe *recipe,
                            const gg_job *job) {
    gg_ranks *ranks = shares->ranks;
    const uint64_t each = gg_divide_up(generator->slots, (uint64_t)ranks->count);
    drawing work = {.generator = generator,
                    .first = gg_min(each * (uint64_t)ranks->index, generator->slots),
                    .end = gg_min(each * ((uint64_t)ranks->index + 1), generator->slots)};
    shares->generator = *generator;
    gg_status status = gg_agree(ranks, draw(&work, ranks, recipe, job), job->error);
    if (status == GG_OK)
        status = gg_deal_rows(shares, &work.rows, &(gg_blueprint){.recipe = *recipe}, job);
    gg_edge_list_release(&work.rows);
    return status;
}
