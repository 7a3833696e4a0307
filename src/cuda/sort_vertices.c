/* Sorting the vertices on the card. */
#include "cuda/card.h"
#include "kernels/reorder.h"

typedef struct sorter {
    gg_card *card;
    gg_sort_rule rule;
    uint64_t *memory; /* both buffers of keys, and the count of lone arcs */
    void *scratch;
} sorter;

static gg_status sort(const gg_order *order, sorter *work, const gg_job *job) {
    gg_card *card = work->card;
    gg_sort_rule *rule = &work->rule;
    const uint64_t vertices = rule->csr.vertices;
    GG_TRY(gg_job_report(job, "sorting vertices", 0, 0));
    GG_TRY(gg_card_select(card, job->error));
    GG_TRY(GG_CARD_RESERVE(card, work->memory, 2 * vertices + 1, job));
    gg_keys keys = {work->memory, work->memory + vertices, vertices, GG_KEY_SHIFT};
    if (gg_needs_inward(rule->key, card->base.symmetric)) {
        rule->inward = (uint32_t *)keys.spare;
        rule->lone_arcs = keys.spare + vertices;
        GG_TRY(gg_card_clear(card, keys.spare, (vertices + 1) * sizeof *keys.spare, job));
    }
    GG_TRY(GG_CUDA(gg_launch_vertex_keys(&keys, rule, card->grid), job->error));
    GG_TRY(gg_card_sort(card, &keys, GG_KEY_SHIFT, &work->scratch, job));
    const gg_order placed = {(gg_vertex *)keys.spare, (gg_vertex *)keys.spare + vertices};
    GG_TRY(GG_CUDA(gg_launch_place(&placed, &keys, card->grid), job->error));
    GG_TRY(gg_card_receive(card, order->positions, placed.positions, vertices * sizeof(gg_vertex), job));
    return gg_card_receive(card, order->occupants, placed.occupants, vertices * sizeof(gg_vertex), job);
}

gg_status gg_cuda_sort_vertices(const gg_order *order, gg_store *store, gg_sort_key key, uint64_t seed,
                                const gg_job *job) {
    sorter work = {.card = (gg_card *)store,
                   .rule = {.key = key, .seed = seed, .csr = store->csr, .loops = store->census.loops}};
    const gg_status status = sort(order, &work, job);
    gg_card_release(work.card, &work.memory);
    gg_card_release(work.card, &work.scratch);
    return status;
}
