/* All that a way of reading gave, as text to compare. What has to hold of any outcome is checked on the way. */
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "api/graph.h"
#include "fuzz.h"

FILE *fuzz_begin(fuzz_text *text) {
    text->out = open_memstream(&text->bytes, &text->length);
    FUZZ_EXPECT(text->out, "out of memory");
    return text->out;
}

gg_span fuzz_end(fuzz_text *text) {
    FUZZ_EXPECT(fclose(text->out) == 0, "out of memory");
    return (gg_span){text->bytes, text->bytes + text->length};
}

void fuzz_drop(fuzz_text *text) {
    (void)fuzz_end(text);
    free(text->bytes);
}

void fuzz_put(FILE *out, gg_span bytes) {
    (void)fwrite(bytes.begin, 1, gg_span_length(bytes), out);
}

void fuzz_expect_same(fuzz_text *expected, fuzz_text *found) {
    (void)fuzz_end(expected);
    (void)fuzz_end(found);
    FUZZ_EXPECT(expected->length == found->length && memcmp(expected->bytes, found->bytes, found->length) == 0,
                "FINDING: two ways differ\n--- one:\n%.1500s\n--- other:\n%.1500s", expected->bytes, found->bytes);
    free(expected->bytes);
    free(found->bytes);
}

bool fuzz_check_status(gg_status status, const gg_error *error) {
    if (status == GG_OK)
        return true;
    FUZZ_EXPECT(status != GG_ERROR_IO && status <= GG_ERROR_NO_SUCH_VERTEX, "FINDING: status %d: %s", status,
                error->message);
    FUZZ_EXPECT(strstr(error->message, status == GG_ERROR_NO_SUCH_VERTEX ? "no vertex has the id" : "; "),
                "FINDING: no way out in \"%s\"", error->message);
    for (const char *at = error->message; *at; at++)
        FUZZ_EXPECT((unsigned char)*at >= ' ', "FINDING: a control character in \"%s\"", error->message);
    return false;
}

bool fuzz_print_status(FILE *out, gg_status status, const gg_error *error) {
    if (!fuzz_check_status(status, error))
        (void)fprintf(out, "status %d: %s\n", status, error->message);
    return status == GG_OK;
}

static void print_ids(FILE *out, const gg_id_map *ids, uint32_t vertices) {
    static char id[GG_ID_BYTES_MAX + GG_SIDE_BYTES + 1];
    const bool counting = gg_id_map_is_counting(ids);
    for (gg_vertex vertex = 0; vertex < gg_min(vertices, FUZZ_MOST_VERTICES) && !counting; vertex++) {
        const size_t length = gg_id_map_spell(ids, vertex, id, sizeof id);
        gg_vertex found = GG_NO_VERTEX;
        FUZZ_EXPECT(length > 0 && length == strlen(id) && gg_id_map_find(&found, ids, id, NULL) == GG_OK &&
                        found == vertex,
                    "FINDING: the id \"%s\" does not lead back to vertex %u", id, vertex);
        (void)fprintf(out, "[%s]", id);
    }
    (void)fputc('\n', out);
}

void fuzz_print_reading(FILE *out, const gg_reading *reading) {
    const gg_detection *detected = &reading->detected;
    (void)fprintf(out, "%s, %u vertices, direction %d, bipartite %d, rises %d, falls %d, weighted %d but for %" PRIu64,
                  reading->format, reading->edges.vertices, reading->direction, reading->bipartite, reading->rises,
                  reading->falls, reading->weighted, reading->weightless_rows);
    (void)fprintf(out, "\n%s, header %d, %s\nwarning: %s\nnotes: %s\n", detected->delimiter ? detected->delimiter : "",
                  detected->header, detected->columns, reading->warning.message, detected->notes);
    print_ids(out, reading->ids, reading->edges.vertices);
}

void fuzz_print_block(FILE *out, gg_edge_block block, const gg_reading *reading) {
    for (size_t i = 0; i < block.count; i++) {
        const gg_edge edge = block.edges[i];
        FUZZ_EXPECT(gg_max(edge.from, edge.to) < reading->edges.vertices, "FINDING: an edge leaves the graph");
        FUZZ_EXPECT(!block.weights || isfinite(block.weights[i]), "FINDING: a weight is not finite");
        (void)fprintf(out, "%u>%u=%a ", edge.from, edge.to, block.weights ? block.weights[i] : 1);
    }
}

void fuzz_print_rows(FILE *out, const gg_reading *reading) {
    for (size_t i = 0; i < reading->edges.block_count; i++) {
        const gg_edge_block block = reading->edges.blocks[i];
        FUZZ_EXPECT(block.count == 0 || reading->weighted == !!block.weights, "FINDING: weights are amiss");
        fuzz_print_block(out, block, reading);
    }
}

typedef struct arc {
    uint64_t ends;
    double weight;
} arc;

static int compare_arcs(const void *a, const void *b) {
    return (((const arc *)a)->ends > ((const arc *)b)->ends) - (((const arc *)a)->ends < ((const arc *)b)->ends);
}

/* In id order, whatever ordering the graph has. */
void fuzz_print_graph(FILE *out, const gg_graph *graph, bool ids, bool weights) {
    const gg_graph_info *info = &graph->info;
    const gg_csr *csr = &graph->host->csr;
    (void)fprintf(out, "%" PRIu64 " vertices, %" PRIu64 " edges, %" PRIu64 " loops, directed %d\n", info->vertices,
                  info->edges, info->loops, info->directed);
    if (ids)
        print_ids(out, graph->ids, csr->vertices);
    arc *arcs = calloc(csr->arcs + 1, sizeof *arcs);
    FUZZ_EXPECT(arcs, "out of memory");
    for (gg_vertex row = 0; row < csr->vertices; row++)
        for (uint64_t i = gg_csr_offset(csr, row); i < gg_csr_offset(csr, row + 1); i++)
            arcs[i] = (arc){(uint64_t)gg_occupant_of(&graph->order, row) << 32 |
                                gg_occupant_of(&graph->order, csr->targets[i]),
                            weights && csr->weights ? csr->weights[i] + 0.0 : 1};
    qsort(arcs, csr->arcs, sizeof *arcs, compare_arcs);
    for (uint64_t i = 0; i < csr->arcs; i++)
        (void)fprintf(out, "%u>%u=%a ", (gg_vertex)(arcs[i].ends >> 32), (gg_vertex)arcs[i].ends, arcs[i].weight);
    free(arcs);
}
