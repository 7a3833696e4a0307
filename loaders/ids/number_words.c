/* Numbering text ids: the blocks that are still integers join the dictionary, which is then sorted. */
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

gg_status gg_require_word_memory(const gg_naming *naming, gg_error *error) {
    const uint64_t right = naming->reading->bipartite ? gg_dictionary_bytes(naming->words[1]) : 0;
    return gg_require_id_memory(naming, gg_dictionary_bytes(naming->words[0]) + right,
                                "numbering just the text ids that were met so far", error);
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
