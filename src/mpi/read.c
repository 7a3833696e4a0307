/* Each rank reads its part of a file, and the parts become shares. */
#include <stdio.h>

#include "base/error.h"
#include "cpu/cpu.h"
#include "loaders/snapshot/snapshot.h"
#include "mpi/shares.h"

/* All ranks report a part's failure alike. One without a line, such as a missing file, is that rank's own matter. */
static void name_failed_rank(const gg_part_tally *tallies, int count, gg_error *error) {
    int rank = 0;
    while (rank < count && tallies[rank].status == GG_OK)
        rank++;
    if (rank > 0 && rank < count && !tallies[rank].fault_line)
        gg_explain(error, "rank %d: %s", rank, tallies[rank].fault.message);
}

static gg_status join(gg_shares *shares, const gg_job *job) {
    gg_ranks *ranks = shares->ranks;
    gg_part_tally *tallies = NULL;
    gg_status status = gg_agree(ranks, GG_NEW(tallies, (size_t)ranks->count, job->error), job->error);
    if (status == GG_OK) {
        const char *obstacle = NULL;
        ranks->link->gather_all(tallies, &shares->part.tally, sizeof *tallies);
        status = gg_agree(ranks, gg_join_parts(&shares->part, tallies, &obstacle, job), job->error);
        if (status != GG_OK)
            name_failed_rank(tallies, ranks->count, job->error);
        (void)snprintf(shares->obstacle, sizeof shares->obstacle, "%s", obstacle ? obstacle : "");
    }
    free(tallies);
    return status;
}

/* Copies the ids of rank `from` to `*out` on rank `to`. All ranks call it, with -1 for no partner. */
static gg_status pass_ids(gg_id_range *out, const gg_id_range *ids, int from, int to, gg_ranks *ranks,
                          gg_error *error) {
    gg_status status = GG_OK;
    if (to >= 0)
        gg_send(ranks, to, ids, sizeof *ids);
    if (from >= 0) {
        gg_receive(ranks, from, out, sizeof *out);
        status = out->steps ? GG_NEW(out->steps, out->count, error) : GG_OK;
    }
    GG_TRY(gg_agree(ranks, status, error));
    if (to >= 0 && ids->steps)
        gg_send(ranks, to, ids->steps, ids->count * sizeof *ids->steps);
    if (from >= 0 && out->steps)
        gg_receive(ranks, from, out->steps, out->count * sizeof *out->steps);
    return GG_OK;
}

static gg_status announce_ids(gg_id_range *all, gg_ranks *ranks, gg_error *error) {
    const bool leads = ranks->index == 0;
    if (!leads)
        gg_id_range_release(all);
    ranks->link->broadcast(all, sizeof *all, 0);
    GG_TRY(gg_agree(ranks, !leads && all->steps ? GG_NEW(all->steps, all->count, error) : GG_OK, error));
    ranks->link->broadcast(all->steps, all->steps ? all->count * sizeof *all->steps : 0, 0);
    return GG_OK;
}

/* The ids meet up a binary tree, and come back from its root. */
static gg_status unite_side(gg_id_range *all, const gg_id_range *own, gg_ranks *ranks, gg_error *error) {
    GG_TRY(gg_agree(ranks, gg_unite_ids(all, own, error), error));
    for (int gap = 1; gap < ranks->count; gap *= 2) {
        const int place = ranks->index % (2 * gap);
        const int from = place == 0 && ranks->index + gap < ranks->count ? ranks->index + gap : -1;
        gg_id_range more = {0};
        gg_status status = pass_ids(&more, all, from, place == gap ? ranks->index - gap : -1, ranks, error);
        if (status == GG_OK)
            status = gg_agree(ranks, from >= 0 ? gg_unite_ids(all, &more, error) : GG_OK, error);
        gg_id_range_release(&more);
        GG_TRY(status);
    }
    return announce_ids(all, ranks, error);
}

static gg_status renumber(gg_file_part *part, gg_ranks *ranks, const gg_job *job) {
    gg_id_range sides[2] = {0};
    gg_status status = GG_OK;
    for (int side = 0; side <= part->reading.bipartite && status == GG_OK; side++)
        status = unite_side(&sides[side], gg_id_map_side(part->reading.ids, side), ranks, job->error);
    if (status == GG_OK)
        return gg_agree(ranks, gg_renumber_part(part, sides, job), job->error);
    gg_id_range_release(&sides[0]);
    gg_id_range_release(&sides[1]);
    return status;
}

gg_status gg_read_share(gg_shares *shares, const gg_read_request *request, const gg_job *job) {
    gg_ranks *ranks = shares->ranks;
    gg_file_part *part = &shares->part;
    gg_read_part(part, request, (uint32_t)ranks->index, (uint32_t)ranks->count, job);
    GG_TRY(join(shares, job));
    if (part->local_ids && !shares->obstacle[0])
        GG_TRY(renumber(part, ranks, job));
    if (ranks->index != 0) { /* only rank 0 ever spells an id */
        gg_id_map_free(part->reading.ids);
        part->reading.ids = NULL;
    }
    return GG_OK;
}

static gg_status check_rows(gg_shares *shares, const gg_job *job) {
    gg_ranks *ranks = shares->ranks;
    gg_row_sums sums = {0};
    const gg_status status = gg_check_part_rows(&sums, &shares->part, shares->first, shares->end, job);
    shares->checked_loops = (uint32_t)sums.loops;
    gg_poll of_arcs = {.counts = {sums.loops, sums.imbalances[0]}};
    gg_poll of_weights = {.counts = {sums.imbalances[1], sums.imbalances[2]}};
    GG_TRY(gg_vote(ranks, &of_arcs, status, job->error));
    GG_TRY(gg_vote(ranks, &of_weights, GG_OK, job->error));
    sums = (gg_row_sums){of_arcs.counts[0], {of_arcs.counts[1], of_weights.counts[0], of_weights.counts[1]}};
    return gg_agree(ranks, gg_join_row_sums(&shares->part, &sums, job), job->error);
}

static gg_status borrow(gg_csr *own, const gg_shares *shares, const gg_blueprint *plan, const gg_job *job) {
    gg_csr stored = shares->part.reading.snapshot->csr;
    if (plan->weights == GG_WEIGHTS_MINIMA)
        stored.weights = stored.minima;
    if (plan->weights != GG_WEIGHTS_READ)
        stored.minima = NULL;
    if (plan->weights == GG_WEIGHTS_NONE)
        stored.weights = NULL;
    GG_TRY(gg_borrow_rows(own, shares, &stored, plan->recipe.wide, job));
    if (plan->weights != GG_WEIGHTS_ONES)
        return GG_OK;
    own->borrowed &= ~(unsigned)GG_WEIGHTS;
    GG_TRY(GG_NEW(own->weights, own->arcs, job->error));
    for (uint64_t arc = 0; arc < own->arcs; arc++)
        own->weights[arc] = 1;
    return GG_OK;
}

static gg_status rebuild(gg_shares *shares, gg_blueprint *plan, const gg_job *job) {
    gg_csr own = {0};
    gg_edge_list rows = {0};
    gg_status status = borrow(&own, shares, plan, job);
    status = gg_agree(shares->ranks, status == GG_OK ? gg_cpu_list_arcs(&rows, &own, job) : status, job->error);
    gg_csr_release(&own);
    gg_snapshot_drop_rows(shares->part.reading.snapshot);
    if (status == GG_OK)
        status = gg_deal_rows(shares, &rows, plan, job);
    gg_edge_list_release(&rows);
    return status;
}

gg_status gg_build_share(gg_shares *shares, gg_blueprint *plan, const gg_job *job) {
    gg_reading *reading = &shares->part.reading;
    const gg_snapshot *snapshot = reading->snapshot;
    if (!snapshot)
        return gg_deal_rows(shares, &reading->edges, plan, job);
    gg_balance_rows(shares, &snapshot->csr);
    GG_TRY(check_rows(shares, job));
    if (plan->rebuild)
        return rebuild(shares, plan, job);
    gg_csr own = {0};
    const gg_status borrowed = borrow(&own, shares, plan, job);
    return gg_adopt_share(shares, &own, borrowed, snapshot->origin.symmetric, job);
}
