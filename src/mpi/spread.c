#include "mpi/spread.h"

#include "base/error.h"
#include "mpi/commands.h"

static gg_status command(gg_shares *shares, gg_command *given, const gg_job *job) {
    if (!shares->ranks)
        return GG_FAIL(job->error, GG_ERROR_ARGUMENT, "the graph's ranks are gone; call gg_ranks_free() last");
    given->serial = shares->serial;
    given->terms = shares->terms;
    gg_announce(shares->ranks, given);
    return gg_carry_out(shares, given, job);
}

gg_status gg_shares_open(gg_shares **out, gg_ranks *ranks, const gg_job *job) {
    gg_announce(ranks, &(gg_command){.kind = GG_DO_OPEN});
    return gg_open_everywhere(out, ranks, job->error);
}

void gg_shares_free(gg_shares *shares) {
    if (shares && shares->ranks)
        gg_announce(shares->ranks, &(gg_command){.kind = GG_DO_FREE, .serial = shares->serial});
    if (shares)
        gg_shares_delete(shares);
}

void gg_shares_set_terms(gg_shares *shares, const gg_terms *terms) {
    shares->terms = *terms;
}

int gg_shares_threads(const gg_shares *shares) {
    if (shares->terms.threads)
        return shares->terms.threads;
    return shares->ranks ? shares->ranks->threads : 1;
}

uint64_t gg_shares_most_arcs(const gg_shares *shares) {
    return shares->most_arcs;
}

gg_status gg_shares_read(gg_reading **out, const char **obstacle, gg_shares *shares, const gg_read_request *request,
                         const gg_job *job) {
    GG_TRY(command(shares, &(gg_command){.kind = GG_DO_READ, .request = *request}, job));
    *out = &shares->part.reading;
    *obstacle = shares->obstacle[0] ? shares->obstacle : NULL;
    return GG_OK;
}

gg_status gg_shares_build(gg_shares *shares, gg_blueprint *plan, const gg_job *job) {
    gg_command given = {.kind = GG_DO_BUILD, .plan = *plan};
    GG_TRY(command(shares, &given, job));
    *plan = given.plan;
    return GG_OK;
}

gg_status gg_shares_generate(gg_shares *shares, const gg_generator *generator, const gg_recipe *recipe,
                             const gg_job *job) {
    return command(shares, &(gg_command){.kind = GG_DO_GENERATE, .generator = *generator, .plan.recipe = *recipe}, job);
}

gg_status gg_shares_scatter(gg_shares *shares, const gg_store *whole, const gg_job *job) {
    return command(shares, &(gg_command){.kind = GG_DO_SCATTER, .whole = whole}, job);
}

gg_status gg_shares_gather(gg_csr *out, gg_shares *shares, const gg_job *job) {
    gg_command given = {.kind = GG_DO_GATHER};
    GG_TRY(command(shares, &given, job));
    *out = given.gathered;
    return GG_OK;
}

gg_status gg_shares_weigh(gg_weighting *out, gg_weight_faults *faults, gg_shares *shares, const gg_job *job) {
    gg_command given = {.kind = GG_DO_WEIGH};
    GG_TRY(command(shares, &given, job));
    *out = (gg_weighting){shares->own->csr.weights, shares->totals};
    *faults = given.faults;
    return GG_OK;
}

static gg_status run(gg_store *store, gg_command *given, gg_run_report *report, const gg_job *job) {
    given->report = *report;
    GG_TRY(command((gg_shares *)store, given, job));
    *report = given->report;
    return GG_OK;
}

static gg_status bfs(gg_store *store, const gg_bfs_task *task, gg_run_report *report, const gg_job *job) {
    return run(store, &(gg_command){.kind = GG_DO_BFS, .bfs = *task}, report, job);
}

static gg_status pagerank(gg_store *store, const gg_pagerank_task *task, gg_run_report *report, const gg_job *job) {
    return run(store, &(gg_command){.kind = GG_DO_PAGERANK, .pagerank = *task}, report, job);
}

static gg_status components(gg_store *store, const gg_components_task *task, gg_run_report *report, const gg_job *job) {
    return run(store, &(gg_command){.kind = GG_DO_COMPONENTS, .components = *task}, report, job);
}

const gg_backend_table gg_shares_backend = {.bfs = bfs, .pagerank = pagerank, .components = components};
