/* Making a CSR on the card: edges become keys, and keys are sorted, merged and cut into rows. It borrows 16 bytes for
 * each arc, and gives them back. */
#include "kernels/build.h"
#include "cuda/card.h"

typedef struct builder {
    gg_card *card;
    const gg_job *job;
    gg_keys keys;
    void *scratch;
    struct counters {
        uint64_t edges, kept;
        gg_census_sums sums;
    } * counters;
} builder;

static gg_status begin(builder *work) {
    GG_TRY(GG_CARD_RESERVE(work->card, work->counters, 1, work->job));
    return gg_card_clear(work->card, work->counters, sizeof *work->counters, work->job);
}

static gg_status end(builder *work, gg_status status) {
    gg_card_release(work->card, &work->keys.keys);
    gg_card_release(work->card, &work->keys.spare);
    gg_card_release(work->card, &work->scratch);
    gg_card_release(work->card, &work->counters);
    return status;
}

static gg_status reserve_keys(builder *work, uint32_t vertices, uint64_t count) {
    work->keys.count = count;
    work->keys.bits = gg_vertex_bits(vertices);
    GG_TRY(GG_CARD_RESERVE(work->card, work->keys.keys, count, work->job));
    return GG_CARD_RESERVE(work->card, work->keys.spare, count, work->job);
}

/* Keys from a CSR have no duplicates and need only their high halves sorted. */
static gg_status sort_keys(builder *work, bool from_csr) {
    gg_error *error = work->job->error;
    gg_keys *keys = &work->keys;
    const gg_grid grid = work->card->grid;
    const unsigned low_bit = from_csr ? keys->bits : 0;
    uint64_t *kept = &work->counters->kept;
    size_t bytes = 0;
    GG_TRY(gg_job_report(work->job, "sorting arcs", 0, 0));
    if (keys->count == 0)
        return GG_OK;
    GG_TRY(GG_CUDA(gg_launch_sort(keys, low_bit, NULL, &bytes, grid), error));
    GG_TRY(GG_CUDA(gg_launch_unique(keys, kept, NULL, &bytes, grid), error));
    GG_TRY(gg_card_reserve(work->card, &work->scratch, bytes, work->job));
    GG_TRY(GG_CUDA(gg_launch_sort(keys, low_bit, work->scratch, &bytes, grid), error));
    if (from_csr)
        return GG_OK;
    GG_TRY(GG_CUDA(gg_launch_unique(keys, kept, work->scratch, &bytes, grid), error));
    return gg_card_receive(work->card, &keys->count, kept, sizeof *kept, work->job);
}

static gg_status cut_rows(builder *work, gg_csr *csr, gg_census *census, uint32_t vertices, bool wide) {
    gg_card *card = work->card;
    const gg_job *job = work->job;
    gg_card_release(card, &work->keys.spare);
    *csr =
        (gg_csr){.vertices = vertices, .arcs = work->keys.count, .wide = wide || gg_csr_needs_wide(work->keys.count)};
    GG_TRY(gg_card_reserve_csr(card, csr, job));
    GG_TRY(GG_CUDA(gg_launch_unpack(csr, &work->keys, card->grid), job->error));
    GG_TRY(GG_CUDA(gg_launch_census(&work->counters->sums, csr, card->grid), job->error));
    gg_census_sums sums;
    GG_TRY(gg_card_receive(card, &sums, &work->counters->sums, sizeof sums, job));
    *census = sums.census;
    gg_census_set_highest(census, sums.highest_rank);
    return GG_OK;
}

/* From edges in the spare buffer to the card's graph. */
static gg_status finish_graph(builder *work, uint32_t vertices, const gg_recipe *recipe) {
    gg_store *store = &work->card->base;
    store->symmetric = recipe->mirror;
    GG_TRY(GG_CUDA(gg_launch_pack_edges(&work->keys, recipe->mirror, recipe->reverse, work->card->grid),
                   work->job->error));
    GG_TRY(sort_keys(work, false));
    return cut_rows(work, &store->csr, &store->census, vertices, recipe->wide);
}

static gg_status build(builder *work, const gg_edge_list *edges, const gg_recipe *recipe, double *upload_seconds) {
    GG_TRY(begin(work));
    GG_TRY(reserve_keys(work, edges->vertices, gg_edge_list_count(edges) * (recipe->mirror ? 2 : 1)));
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("upload", gg_card_send_edges(work->card, (gg_edge *)work->keys.spare, edges, work->job)));
    *upload_seconds += gg_lap(&mark);
    return finish_graph(work, edges->vertices, recipe);
}

gg_status gg_cuda_build(gg_store **out, gg_edge_list *edges, const gg_recipe *recipe, double *upload_seconds,
                        const gg_job *job) {
    builder work = {.job = job};
    GG_TRY(gg_card_open(&work.card, recipe->device, job));
    return gg_card_deliver(out, work.card, end(&work, build(&work, edges, recipe, upload_seconds)));
}

/* Generating is so cheap that it runs twice: once to count the edges, and once to list them. */
static gg_status generate(builder *work, const gg_generator *generator, const gg_recipe *recipe) {
    gg_card *card = work->card;
    const gg_job *job = work->job;
    const uint32_t vertices = 1U << generator->scale;
    uint64_t edges = 0;
    GG_TRY(begin(work));
    GG_TRY(gg_job_report(job, "generating", 0, 0));
    GG_TRY(GG_CUDA(gg_launch_generate(NULL, &work->counters->kept, generator, card->grid), job->error));
    GG_TRY(gg_card_receive(card, &edges, &work->counters->kept, sizeof edges, job));
    GG_TRY(reserve_keys(work, vertices, edges * (recipe->mirror ? 2 : 1)));
    GG_TRY(GG_CUDA(gg_launch_generate((gg_edge *)work->keys.spare, &work->counters->edges, generator, card->grid),
                   job->error));
    GG_TRY(gg_card_expect_copy(card, vertices * sizeof(gg_vertex), job));
    return finish_graph(work, vertices, recipe);
}

gg_status gg_cuda_generate(gg_store **out, const gg_generator *generator, const gg_recipe *recipe, const gg_job *job) {
    builder work = {.job = job};
    GG_TRY(gg_card_open(&work.card, recipe->device, job));
    return gg_card_deliver(out, work.card, end(&work, generate(&work, generator, recipe)));
}

static gg_status transpose(builder *work) {
    gg_card *card = work->card;
    const gg_csr *csr = &card->base.csr;
    GG_TRY(begin(work));
    GG_TRY(reserve_keys(work, csr->vertices, csr->arcs));
    GG_TRY(GG_CUDA(gg_launch_pack_reversed(&work->keys, csr, card->grid), work->job->error));
    GG_TRY(sort_keys(work, true));
    return cut_rows(work, &card->transpose, &card->transpose_census, csr->vertices, csr->wide);
}

gg_status gg_card_transpose(gg_card *card, const gg_job *job) {
    if (card->transpose.offsets)
        return GG_OK;
    builder work = {.card = card, .job = job};
    const gg_status status = end(&work, transpose(&work));
    if (status != GG_OK) {
        gg_card_release(card, &card->transpose.offsets);
        gg_card_release(card, &card->transpose.targets);
    }
    return status;
}
