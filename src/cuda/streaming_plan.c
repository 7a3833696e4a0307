/* Dividing the room on a card between the vertices' state, the ring and as many arcs as are left to fit. The sizes come
 * from the same code that later hands out the memory, so they are exact. */
#include "cuda/streaming.h"
#include "graph/room.h"

enum {
    ALIGNMENT = 256,
    LEAST_CHUNK = 1 << 12,
    BEST_CHUNK = 1 << 22, /* 300 us on the bus, against 40 of the host's to queue it */
    RING_SHARE = 8,       /* the ring takes at most this part of the spare room */
    FORCED_SHARE = 4,     /* of the arcs, where streaming is asked for */
};

void *gg_carve(gg_carver *carver, uint64_t bytes) {
    char *part = carver->block ? carver->block + carver->used : NULL;
    carver->used += gg_divide_up(bytes, ALIGNMENT) * ALIGNMENT;
    return part;
}

static void carve_tails(gg_piece *tails, const gg_streaming *run, gg_carver *carver) {
    tails->csr = (gg_csr){.vertices = run->split.long_rows, .wide = run->host->csr.wide};
    tails->csr.offsets = gg_carve(carver, gg_csr_offset_bytes(&tails->csr));
    GG_CARVE(carver, tails->rows, run->split.long_rows);
}

void gg_carve_streaming(gg_streaming *run, gg_carver *carver) {
    const gg_csr *graph = &run->host->csr;
    gg_card *card = run->card;
    gg_csr *heads = &card->base.csr;
    *heads = (gg_csr){
        .vertices = graph->vertices, .arcs = run->split.head_arcs, .wide = gg_csr_needs_wide(run->split.head_arcs)};
    heads->offsets = gg_carve(carver, gg_csr_offset_bytes(heads));
    GG_CARVE(carver, heads->targets, heads->arcs + GG_TARGET_PADDING);
    if (run->weights)
        GG_CARVE(carver, heads->weights, heads->arcs);
    run->ring.buffers = gg_carve(carver, gg_ring_bytes(&run->ring));
    carve_tails(&run->tails.card, run, carver);
    if (run->streamer->picks) {
        carve_tails(&run->picked.card, run, carver);
        GG_CARVE(carver, card->bins.frontier.rows, heads->vertices);
        GG_CARVE(carver, card->bins.frontier.chunks, gg_chunk_capacity(heads));
        GG_CARVE(carver, card->bins.tally, 1);
    }
    run->streamer->carve(run, carver);
}

static uint64_t bytes_with(gg_streaming *run, gg_split split) {
    gg_carver carver = {0};
    run->split = split;
    gg_carve_streaming(run, &carver);
    return gg_footprint(carver.used);
}

/* Longer heads leave fewer rows to list, so the shortest are not always the cheapest. */
static gg_status choose(uint64_t *bytes, gg_streaming *run, const gg_split *splits, size_t count, uint64_t room) {
    const uint64_t arcs = gg_max(run->host->csr.arcs, 1);
    const uint64_t asked = run->job->chunk_arcs;
    run->ring.chunk = gg_min(asked ? asked : LEAST_CHUNK, arcs);
    while (asked && count > 1 && splits[count - 1].head_arcs > arcs / FORCED_SHARE)
        count--;
    uint64_t least = UINT64_MAX;
    for (size_t i = 0; i < count; i++)
        least = gg_min(least, bytes_with(run, splits[i]));
    if (least > room)
        return gg_refuse_room("even with its arcs streamed, this graph needs", least, room, run->job);
    const uint64_t spare_arcs = (room - least) / RING_SHARE / GG_RING_SLOTS / gg_arc_bytes(run->weights);
    const uint64_t least_chunk = run->ring.chunk;
    const uint64_t chunks[] = {asked ? least_chunk : gg_min(gg_min(least_chunk + spare_arcs, BEST_CHUNK), arcs),
                               least_chunk}; /* rounding to pages can leave no room for the first */
    *bytes = UINT64_MAX;
    for (size_t attempt = 0; attempt < 2 && *bytes > room; attempt++) {
        run->ring.chunk = chunks[attempt];
        for (size_t i = count; i-- > 0 && *bytes > room;)
            *bytes = bytes_with(run, splits[i]);
    }
    return GG_OK;
}

gg_status gg_plan_streaming(uint64_t *bytes, gg_streaming *run, uint64_t room) {
    gg_split *splits = NULL;
    size_t count = 0;
    run->ring.weights = run->weights;
    GG_TRY(gg_list_splits(&splits, &count, run->host, run->job));
    const gg_status status = choose(bytes, run, splits, count, room);
    free(splits);
    return status;
}
