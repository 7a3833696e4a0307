#include "api/sources.h"

#include <string.h>

#include "base/error.h"

static int compare_vertices(const void *left, const void *right) {
    const gg_vertex a = *(const gg_vertex *)left;
    const gg_vertex b = *(const gg_vertex *)right;
    return (a > b) - (a < b);
}

gg_status gg_gather_sources(gg_sources *out, const gg_graph *graph, const gg_vertex *given, size_t count,
                            gg_error *error) {
    if (count == 0) {
        given = &graph->info.max_degree_vertex;
        count = graph->info.vertices > 0;
    }
    if (!given)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "`sources` is NULL, but `source_count` is not 0");
    GG_TRY(GG_NEW(out->vertices, 2 * count, error));
    gg_vertex *sources = memcpy(out->vertices, given, count * sizeof *given);
    qsort(sources, count, sizeof *sources, compare_vertices);
    if (count > 0 && sources[count - 1] >= graph->info.vertices)
        return GG_FAIL(error, GG_ERROR_NO_SUCH_VERTEX,
                       "source %u is not below the graph's %u vertices; get sources from gg_graph_find()",
                       sources[count - 1], (uint32_t)graph->info.vertices);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++)
        if (i == 0 || sources[i] != sources[kept - 1])
            sources[kept++] = sources[i];
    out->positions = sources + kept;
    out->count = kept;
    for (size_t i = 0; i < kept; i++)
        out->positions[i] = gg_position_of(&graph->order, sources[i]);
    qsort(out->positions, kept, sizeof *out->positions, compare_vertices);
    return GG_OK;
}
