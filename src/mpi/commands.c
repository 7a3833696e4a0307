#include "mpi/commands.h"

#include <stdio.h>

#include "base/error.h"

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

gg_status gg_carry_out(gg_shares *shares, gg_command *given, const gg_job *outer) {
    const gg_job job = {.threads = gg_shares_threads(shares),
                        .progress = outer->progress,
                        .progress_user = outer->progress_user,
                        .error = outer->error};
    switch (given->kind) {
    case GG_DO_READ:
        return read_part(shares, given->request, &job);
    case GG_DO_BUILD:
        return gg_build_share(shares, &given->plan, &job);
    case GG_DO_GENERATE:
        return gg_generate_share(shares, &given->generator, &given->plan.recipe, &job);
    case GG_DO_SCATTER:
        return gg_scatter_shares(shares, given->whole, &job);
    case GG_DO_GATHER:
        return gg_gather_shares(&given->gathered, shares, &job);
    case GG_DO_WEIGH:
        return gg_weigh_share(&given->faults, shares, &job);
    case GG_DO_BFS:
        return gg_share_bfs(shares, given->bfs, &given->report, &job);
    case GG_DO_PAGERANK:
        return gg_share_pagerank(shares, given->pagerank, &given->report, &job);
    case GG_DO_COMPONENTS:
        return gg_share_components(shares, given->components, &given->report, &job);
    default:
        gg_shares_delete(shares);
        return GG_OK;
    }
}

gg_status gg_open_everywhere(gg_shares **out, gg_ranks *ranks, gg_error *error) {
    *out = NULL;
    const gg_status status = gg_agree(ranks, gg_shares_new(out, ranks, error), error);
    if (status != GG_OK && *out) {
        gg_shares_delete(*out);
        *out = NULL;
    }
    return status;
}

void gg_announce(gg_ranks *ranks, gg_command *given) {
    for (int rank = 1; rank < ranks->count; rank++)
        ranks->out[rank] = (gg_parcel){given, offsetof(gg_command, whole)};
    gg_swap(ranks);
}

void gg_await_command(gg_command *out, gg_ranks *ranks) {
    *out = (gg_command){0};
    ranks->link->doze();
    gg_receive(ranks, 0, out, offsetof(gg_command, whole));
}
