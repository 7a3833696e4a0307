/* Votes, parcels and slices. Each counts the bytes that leave this rank, and the rounds that it waits for. */
#include <string.h>

#include "base/error.h"
#include "mpi/ranks.h"

static void count_round(gg_ranks *ranks, size_t bytes_for_each) {
    ranks->sent_bytes += bytes_for_each * (uint64_t)(ranks->count - 1);
    ranks->rounds++;
}

static gg_status share_failure(gg_ranks *ranks, int rank, gg_error *error) {
    gg_error first = {""};
    if (rank == ranks->index)
        gg_explain(&first, "%s", error->message);
    ranks->link->broadcast(&first, sizeof first, rank);
    if (rank == 0)
        *error = first;
    else
        gg_explain(error, "rank %d: %s", rank, first.message);
    return (gg_status)ranks->polls[rank].status;
}

gg_status gg_vote(gg_ranks *ranks, gg_poll *poll, gg_status status, gg_error *error) {
    poll->status = status;
    ranks->link->gather_all(ranks->polls, poll, sizeof *poll);
    count_round(ranks, sizeof *poll);
    *poll = (gg_poll){0};
    for (int rank = 0; rank < ranks->count; rank++) {
        const gg_poll *cast = &ranks->polls[rank];
        if (cast->status != GG_OK)
            return share_failure(ranks, rank, error);
        for (size_t i = 0; i < 2; i++) {
            poll->counts[i] += cast->counts[i];
            poll->sums[i] += cast->sums[i];
        }
    }
    return GG_OK;
}

void gg_trade(gg_ranks *ranks) {
    ranks->link->trade(ranks->got, ranks->given);
    count_round(ranks, sizeof *ranks->given);
}

void gg_swap(gg_ranks *ranks) {
    gg_parcel *kept = &ranks->out[ranks->index];
    gg_parcel *room = &ranks->in[ranks->index];
    if (kept->size > 0 && room->bytes != kept->bytes)
        memcpy(room->bytes, kept->bytes, kept->size);
    kept->size = room->size = 0;
    ranks->link->swap(ranks->out, ranks->in);
    ranks->rounds++;
    for (int rank = 0; rank < ranks->count; rank++) {
        ranks->sent_bytes += ranks->out[rank].size;
        ranks->out[rank] = ranks->in[rank] = (gg_parcel){0};
    }
}

void gg_send(gg_ranks *ranks, int to, const void *bytes, uint64_t size) {
    ranks->out[to] = (gg_parcel){(void *)bytes, size};
    gg_swap(ranks);
}

void gg_receive(gg_ranks *ranks, int from, void *bytes, uint64_t size) {
    ranks->in[from] = (gg_parcel){bytes, size};
    gg_swap(ranks);
}

static gg_parcel slice_of(gg_sliced array, int rank) {
    return (gg_parcel){(char *)array.items + array.bounds[rank] * array.item_size,
                       (array.bounds[rank + 1] - array.bounds[rank]) * array.item_size};
}

void gg_spread_slices(gg_ranks *ranks, gg_sliced array) {
    for (int rank = 0; rank < ranks->count; rank++) {
        ranks->out[rank] = slice_of(array, ranks->index);
        ranks->in[rank] = slice_of(array, rank);
    }
    gg_swap(ranks);
}

void gg_gather_slices(gg_ranks *ranks, gg_sliced array) {
    ranks->out[0] = slice_of(array, ranks->index);
    for (int rank = 0; rank < ranks->count && ranks->index == 0; rank++)
        ranks->in[rank] = slice_of(array, rank);
    gg_swap(ranks);
}

void gg_scatter_slices(gg_ranks *ranks, gg_sliced array) {
    ranks->in[0] = slice_of(array, ranks->index);
    for (int rank = 0; rank < ranks->count && ranks->index == 0; rank++)
        ranks->out[rank] = slice_of(array, rank);
    gg_swap(ranks);
}

void gg_fold_slices(gg_ranks *ranks, gg_sliced array, void *inbox, gg_combine_fn combine, const gg_job *job) {
    const gg_parcel own = slice_of(array, ranks->index);
    for (int step = 1; step < ranks->count; step++) {
        const int to = (ranks->index + step) % ranks->count;
        ranks->out[to] = slice_of(array, to);
        ranks->in[(ranks->index + ranks->count - step) % ranks->count] = (gg_parcel){inbox, own.size};
        gg_swap(ranks);
        combine(own.bytes, inbox, own.size / array.item_size, job);
    }
}
