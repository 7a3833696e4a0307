/* The other ranks serve rank 0, from when they join until it dismisses them. */
#include "mpi/commands.h"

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
        gg_command given;
        gg_await_command(&given, ranks);
        if (given.kind == GG_DO_LEAVE)
            break;
        gg_shares *shares = ranks->graphs;
        if (given.kind == GG_DO_OPEN) {
            (void)gg_open_everywhere(&shares, ranks, &error);
            continue;
        }
        while (shares->serial != given.serial)
            shares = shares->next;
        shares->terms = given.terms;
        (void)gg_carry_out(shares, &given, &(gg_job){.error = &error});
    }
    for (gg_shares *shares = leave(ranks), *next = NULL; shares; shares = next) {
        next = shares->next;
        gg_shares_delete(shares);
    }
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
    gg_announce(ranks, &(gg_command){.kind = GG_DO_LEAVE});
    (void)leave(ranks);
}
