/* Rank 0 gives an order, and every rank carries it out, rank 0 among them. All ranks run one build, so an order
 * travels as its bytes. */
#include <stdio.h>

#include "base/error.h"
#include "mpi/shares.h"

typedef enum order_kind {
    ORDER_OPEN,
    ORDER_FREE,
    ORDER_READ,
    ORDER_BUILD,
    ORDER_GENERATE,
    ORDER_SCATTER,
    ORDER_GATHER,
    ORDER_WEIGH,
    ORDER_BFS,
    ORDER_PAGERANK,
    ORDER_COMPONENTS,
    ORDER_LEAVE,
} order_kind;

typedef struct order {
    order_kind kind;
    uint64_t serial;
    gg_terms terms;
    gg_read_request request;
    gg_blueprint plan;
    gg_generator generator;
    gg_bfs_task bfs;
    gg_pagerank_task pagerank;
    gg_components_task components;

    /* These stay on rank 0, or are for it. */
    const gg_store *whole;
    gg_csr gathered;
    gg_weight_faults faults;
    gg_run_report report;
} order;

static gg_status read_part(gg_shares *shares, gg_read_request request, const gg_job *job) {
    const char **texts[GG_REQUEST_TEXTS] = {&request.path, &request.format, &request.member, &request.columns,
                                            &request.vertices};
    gg_ranks *ranks = shares->ranks;
    char(*copies)[PATH_MAX] = shares->request_texts;
    gg_status status = GG_OK;
    for (size_t i = 0; i < GG_REQUEST_TEXTS && ranks->index == 0; i++)
        if (*texts[i] && snprintf(copies[i], PATH_MAX, "%s", *texts[i]) >= PATH_MAX)
            status = GG_FAIL(job->error, GG_ERROR_IO, "%.80s...: the name is too long; use a shorter one", *texts[i]);
    GG_TRY(gg_agree(ranks, status, job->error));
    ranks->link->broadcast(copies, sizeof shares->request_texts, 0);
    for (size_t i = 0; i < GG_REQUEST_TEXTS; i++)
        *texts[i] = *texts[i] ? copies[i] : NULL;
    request.expect = NULL;
    return gg_read_share(shares, &request, job);
}

static gg_status carry_out(gg_shares *shares, order *given, const gg_job *outer) {
    const gg_job job = {.threads = gg_shares_threads(shares),
                        .progress = outer->progress,
                        .progress_user = outer->progress_user,
                        .error = outer->error};
    switch (given->kind) {
    case ORDER_READ:
        return read_part(shares, given->request, &job);
    case ORDER_BUILD:
        return gg_build_share(shares, &given->plan, &job);
    case ORDER_GENERATE:
        return gg_generate_share(shares, &given->generator, &given->plan.recipe, &job);
    case ORDER_SCATTER:
        return gg_scatter_shares(shares, given->whole, &job);
    case ORDER_GATHER:
        return gg_gather_shares(&given->gathered, shares, &job);
    case ORDER_WEIGH:
        return gg_weigh_share(&given->faults, shares, &job);
    case ORDER_BFS:
        return gg_share_bfs(shares, given->bfs, &given->report, &job);
    case ORDER_PAGERANK:
        return gg_share_pagerank(shares, given->pagerank, &given->report, &job);
    case ORDER_COMPONENTS:
        return gg_share_components(shares, given->components, &given->report, &job);
    default:
        gg_shares_delete(shares);
        return GG_OK;
    }
}

static gg_status open_everywhere(gg_shares **out, gg_ranks *ranks, gg_error *error) {
    *out = NULL;
    const gg_status status = gg_agree(ranks, gg_shares_new(out, ranks, error), error);
    if (status != GG_OK && *out) {
        gg_shares_delete(*out);
        *out = NULL;
    }
    return status;
}

/* Returns the graphs that are left. */
static gg_shares *leave(gg_ranks *ranks) {
    gg_shares *graphs = ranks->graphs;
    for (gg_shares *shares = graphs; shares; shares = shares->next)
        shares->ranks = NULL;
    gg_ranks_close(ranks);
    return graphs;
}

static void serve(gg_ranks *ranks) {
    gg_error error; /* rank 0 hears of every failure */
    for (;;) {
        order given = {0};
        ranks->link->doze();
        gg_receive(ranks, 0, &given, offsetof(order, whole));
        if (given.kind == ORDER_LEAVE)
            break;
        gg_shares *shares = ranks->graphs;
        if (given.kind == ORDER_OPEN) {
            (void)open_everywhere(&shares, ranks, &error);
            continue;
        }
        while (shares->serial != given.serial)
            shares = shares->next;
        shares->terms = given.terms;
        (void)carry_out(shares, &given, &(gg_job){.error = &error});
    }
    for (gg_shares *shares = leave(ranks), *next = NULL; shares; shares = next) {
        next = shares->next;
        gg_shares_delete(shares);
    }
}

static void announce(gg_ranks *ranks, order *given) {
    for (int rank = 1; rank < ranks->count; rank++)
        ranks->out[rank] = (gg_parcel){given, offsetof(order, whole)};
    gg_swap(ranks);
}

static gg_status command(gg_shares *shares, order *given, const gg_job *job) {
    if (!shares->ranks)
        return GG_FAIL(job->error, GG_ERROR_ARGUMENT, "the graph's ranks are gone; call gg_ranks_free() last");
    given->serial = shares->serial;
    given->terms = shares->terms;
    announce(shares->ranks, given);
    return carry_out(shares, given, job);
}

gg_status gg_ranks_enter(gg_ranks **out, bool *leads, gg_error *error) {
    int index = 0;
    const gg_status status = gg_ranks_open(out, &index, error);
    *leads = index == 0;
    if (*out && !*leads) {
        serve(*out);
        *out = NULL;
    }
    return status;
}

int gg_ranks_size(const gg_ranks *ranks) {
    return ranks->count;
}

void gg_ranks_dismiss(gg_ranks *ranks) {
    announce(ranks, &(order){.kind = ORDER_LEAVE});
    (void)leave(ranks);
}

gg_status gg_shares_open(gg_shares **out, gg_ranks *ranks, const gg_job *job) {
    announce(ranks, &(order){.kind = ORDER_OPEN});
    return open_everywhere(out, ranks, job->error);
}

void gg_shares_free(gg_shares *shares) {
    if (shares && shares->ranks)
        announce(shares->ranks, &(order){.kind = ORDER_FREE, .serial = shares->serial});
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
    GG_TRY(command(shares, &(order){.kind = ORDER_READ, .request = *request}, job));
    *out = &shares->part.reading;
    *obstacle = shares->obstacle[0] ? shares->obstacle : NULL;
    return GG_OK;
}

gg_status gg_shares_build(gg_shares *shares, gg_blueprint *plan, const gg_job *job) {
    order given = {.kind = ORDER_BUILD, .plan = *plan};
    GG_TRY(command(shares, &given, job));
    *plan = given.plan;
    return GG_OK;
}

gg_status gg_shares_generate(gg_shares *shares, const gg_generator *generator, const gg_recipe *recipe,
                             const gg_job *job) {
    return command(shares, &(order){.kind = ORDER_GENERATE, .generator = *generator, .plan.recipe = *recipe}, job);
}

gg_status gg_shares_scatter(gg_shares *shares, const gg_store *whole, const gg_job *job) {
    return command(shares, &(order){.kind = ORDER_SCATTER, .whole = whole}, job);
}

gg_status gg_shares_gather(gg_csr *out, gg_shares *shares, const gg_job *job) {
    order given = {.kind = ORDER_GATHER};
    GG_TRY(command(shares, &given, job));
    *out = given.gathered;
    return GG_OK;
}

gg_status gg_shares_weigh(gg_weighting *out, gg_weight_faults *faults, gg_shares *shares, const gg_job *job) {
    order given = {.kind = ORDER_WEIGH};
    GG_TRY(command(shares, &given, job));
    *out = (gg_weighting){shares->own->csr.weights, shares->totals};
    *faults = given.faults;
    return GG_OK;
}

static gg_status run(gg_store *store, order *given, gg_run_report *report, const gg_job *job) {
    given->report = *report;
    GG_TRY(command((gg_shares *)store, given, job));
    *report = given->report;
    return GG_OK;
}

static gg_status bfs(gg_store *store, const gg_bfs_task *task, gg_run_report *report, const gg_job *job) {
    return run(store, &(order){.kind = ORDER_BFS, .bfs = *task}, report, job);
}

static gg_status pagerank(gg_store *store, const gg_pagerank_task *task, gg_run_report *report, const gg_job *job) {
    return run(store, &(order){.kind = ORDER_PAGERANK, .pagerank = *task}, report, job);
}

static gg_status components(gg_store *store, const gg_components_task *task, gg_run_report *report, const gg_job *job) {
    return run(store, &(order){.kind = ORDER_COMPONENTS, .components = *task}, report, job);
}

const gg_backend_table gg_shares_backend = {.bfs = bfs, .pagerank = pagerank, .components = components};
