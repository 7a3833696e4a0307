/* What the tests of snapshots share. */
#ifndef GG_TESTS_LOADERS_SNAPSHOTS_H
#define GG_TESTS_LOADERS_SNAPSHOTS_H

#include <gpugraph/gpugraph.h>

#include <inttypes.h>
#include <stdio.h>

#include "api/graph.h"
#include "loaders/snapshot/checksum.h"
#include "support/support.h"

/* For test_suite(). In a build without snapshots it ends the program as skipped. */
static inline void need_snapshots(void) {
    gg_checksum_fn checksum = NULL;
    gg_error why;
    if (gg_find_checksum(&checksum, "SKIPPED", &why) != GG_OK) {
        puts(why.message);
        exit(77);
    }
}

/* All that a graph on the CPU holds, by position, as text which the caller frees. */
static inline char *content_of(const gg_graph *graph) {
    const gg_graph_info *info = &graph->info;
    const gg_csr *csr = &graph->host->csr;
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    (void)fprintf(out, "%s%s%s%s, %d bits, ", info->directed ? "directed" : "undirected",
                  graph->host->symmetric ? " symmetric" : "", info->bipartite ? " bipartite" : "",
                  info->looks_undirected ? " one-way" : "", info->index_bits);
    (void)fprintf(out, "%" PRIu64 " edges, %" PRIu64 " loops, %" PRIu64 " duplicates, %" PRIu64 " weightless\n",
                  info->edges, info->loops, info->duplicates, info->weightless_rows);
    for (gg_vertex vertex = 0; vertex < info->vertices; vertex++) {
        char id[GG_SHOWN_ID_BYTES];
        (void)gg_graph_id(graph, gg_occupant_of(&graph->order, vertex), id, sizeof id);
        (void)fprintf(out, "%s:", id);
        for (uint64_t arc = gg_csr_offset(csr, vertex); arc < gg_csr_offset(csr, vertex + 1); arc++) {
            (void)fprintf(out, " %u", csr->targets[arc]);
            if (csr->weights)
                (void)fprintf(out, "=%.17g", csr->weights[arc]);
            if (csr->minima)
                (void)fprintf(out, "/%.17g", csr->minima[arc]);
        }
        (void)fputc('\n', out);
    }
    ck_assert_int_eq(fclose(out), 0);
    return text;
}

#endif
