/* A generated graph by share: each rank draws an equal run of the generator's slots. */
#include "base/error.h"
#include "cpu/store.h"
#include "mpi/shares.h"

static gg_status draw(gg_edge_list *rows, const gg_generator *generator, const gg_ranks *ranks, const gg_recipe *recipe,
                      const gg_job *job) {
    const uint64_t edges_here = generator->expected_edges / (uint64_t)ranks->count * (uint64_t)ranks->local_count;
    GG_TRY(gg_cpu_require_build_memory(1U << generator->scale, edges_here, recipe, job));
    const uint64_t each = gg_divide_up(generator->slots, (uint64_t)ranks->count);
    const uint64_t first = gg_min(each * (uint64_t)ranks->index, generator->slots);
    return gg_cpu_list_generated(rows, generator, first, gg_min(first + each, generator->slots), job);
}

gg_status gg_generate_share(gg_shares *shares, const gg_generator *generator, const gg_recipe *recipe,
                            const gg_job *job) {
    gg_edge_list rows = {0};
    shares->generator = *generator;
    gg_status status = gg_agree(shares->ranks, draw(&rows, generator, shares->ranks, recipe, job), job->error);
    if (status == GG_OK)
        status = gg_deal_rows(shares, &rows, &(gg_blueprint){.recipe = *recipe}, job);
    gg_edge_list_release(&rows);
    return status;
}
