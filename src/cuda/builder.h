/* Making a CSR on the card, in one sort or in passes. */
#ifndef GG_CUDA_BUILDER_H
#define GG_CUDA_BUILDER_H

#include "cuda/card.h"

/* What a key takes: its two buffers, and its part of the sort's scratch. */
enum { GG_BYTES_A_KEY = 17 };

/* The arcs come from the generator, or else from the edges, or else they are the card's own turned round. */
typedef struct gg_builder {
    gg_card *card;
    const gg_job *job;
    const gg_generator *generator;
    const gg_edge_list *edges;
    gg_recipe recipe;
    uint32_t vertices;
    uint64_t arcs; /* before duplicates merge */
    double upload_seconds;

    gg_keys keys;
    void *scratch;
    struct gg_build_counters {
        uint64_t listed, kept;
        gg_census_sums sums;
    } * counters;
} gg_builder;

gg_status gg_builder_reserve(gg_builder *work, uint64_t count);

/* Sorts the keys and merges duplicates. Keys that are `half_sorted` have none, and their low halves ascend. */
gg_status gg_builder_sort(gg_builder *work, bool half_sorted);

/* Sends some of the edges into the spare keys. */
gg_status gg_builder_send(gg_builder *work, uint64_t first, uint64_t count);

/* The caller releases the CSR's arrays on failure. */
gg_status gg_build_in_passes(gg_csr *csr, gg_builder *work);

#endif
