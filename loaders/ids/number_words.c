/* Numbering text ids: the blocks that are still integers join the dictionary, which is then sorted. */
#include <inttypes.h>

#include "base/error.h"
#include "loaders/ids/ranking.h"
#include "loaders/ids/renumber.h"
#include "loaders/ids/shelf.h"

typedef struct numbering {
    const gg_naming *naming;
    gg_first_failure failure;
    uint32_t *places[2]; /* by column and then by a word's number */
    gg_vertex right_base;
} numbering;

/* How many ids are to come is not known, so the way out is a rate. */
gg_status gg_require_word_memory(const gg_naming *naming, gg_error *error) {
    if (!naming->reading->drain)
        return GG_OK;
    uint64_t bytes = 0;
    uint64_t ids = 0;
    for (int side = 0; side <= naming->reading->bipartite; side++) {
        bytes += gg_dictionary_bytes(naming->words[side]);
        ids += gg_dictionary_count(naming->words[side]);
    }
    if (gg_require_id_memory(naming, bytes, "", NULL) == GG_OK)
        return GG_OK;
    const gg_budget *budget = naming->reading->drain->budget;
    return GG_FAIL(error, GG_ERROR_MEMORY,
                   "%s: its ids are text, and the first %" PRIu64 " of them fill the budget of %.4g MiB; give --memory "
                   "about %" PRIu64 "M for each million ids",
                   budget->name, ids, (double)budget->bytes / (1 << 20),
                   gg_least_budget(bytes * 1000 / gg_max(ids, 1) * 1000 + GG_LEAST_WORKSPACE));
}

static bool intern_block(void *context, gg_named_block *block, int worker) {
    numbering *self = context;
    gg_error error;
    gg_status status = block->text ? GG_OK : gg_intern_integers(self->naming, block, worker, &error);
    if (status == GG_OK)
        status = gg_require_word_memory(self->naming, &error);
    return gg_keep_failure(&self->failure, status, &error);
}

static bool place_block(void *context, gg_named_block *block, int worker) {
    (void)worker;
    const numbering *self = context;
    gg_edge *edges = block->lowers.edges;
    for (size_t i = 0; i < block->lowers.count && block->kind == GG_EDGE_ROWS; i++)
        edges[i] = (gg_edge){self->places[0][edges[i].from], self->right_base + self->places[1][edges[i].to]};
    return true;
}

static gg_status number(gg_id_range sides[2], numbering *self) {
    const gg_naming *naming = self->naming;
    const gg_job *job = naming->job;
    GG_TRY(gg_visit_blocks(naming, true, intern_block, self));
    GG_TRY(gg_failure_of(&self->failure, job->error));
    GG_TRY(gg_sort_words(&sides[0], &self->places[0], naming->words[0], job));
    self->places[1] = self->places[0];
    if (naming->reading->bipartite) {
        self->right_base = sides[0].count;
        GG_TRY(gg_sort_words(&sides[1], &self->places[1], naming->words[1], job));
    }
    return gg_visit_blocks(naming, true, place_block, self);
}

gg_status gg_number_words(gg_id_range sides[2], const gg_naming *naming) {
    numbering self = {.naming = naming};
    const gg_status status = number(sides, &self);
    if (self.places[1] != self.places[0])
        free(self.places[1]);
    free(self.places[0]);
    return status;
}
