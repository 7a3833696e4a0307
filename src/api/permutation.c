/* An ordering as a table of `vertex,position`. */
#include "api/result.h"
#include "base/error.h"

gg_status gg_graph_read_permutation(gg_vertex *positions, const gg_graph *graph, const char *path,
                                    const gg_execution *execution, gg_error *error) {
    GG_REQUIRE(positions, error);
    GG_REQUIRE(graph, error);
    GG_REQUIRE(path, error);
    gg_call call;
    GG_TRY(gg_call_begin(&call, execution, error));
    const gg_vertex_request request = {.path = path, .vertices = (uint32_t)graph->info.vertices, .ids = graph->ids};
    return gg_read_permutation(positions, &request, &call.job);
}

gg_status gg_graph_write_permutation(const gg_graph *graph, const char *path, const gg_write_options *options,
                                     gg_error *error) {
    GG_REQUIRE(graph, error);
    const uint32_t vertices = (uint32_t)graph->info.vertices;
    gg_vertex *in_place = NULL;
    if (!graph->order.positions) {
        GG_TRY(GG_NEW(in_place, vertices, error));
        for (gg_vertex vertex = 0; vertex < vertices; vertex++)
            in_place[vertex] = vertex;
    }
    const gg_result table = {.vertices = vertices,
                             .columns = {{"position", GG_COLUMN_COUNT, in_place ? in_place : graph->order.positions}}};
    const gg_status status = gg_result_write(&table, graph, path, options, error);
    free(in_place);
    return status;
}
