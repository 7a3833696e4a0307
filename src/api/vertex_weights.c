#include "api/graph.h"
#include "base/error.h"
#include "loaders/loaders.h"

gg_status gg_graph_read_vertex_weights(double *weights, const gg_graph *graph, const char *path,
                                       const gg_execution *execution, gg_error *error) {
    GG_REQUIRE(weights, error);
    GG_REQUIRE(graph, error);
    GG_REQUIRE(path, error);
    gg_call call;
    GG_TRY(gg_call_begin(&call, execution, error));
    const gg_vertex_request request = {.path = path, .vertices = (uint32_t)graph->info.vertices, .ids = graph->ids};
    return gg_read_vertex_weights(weights, &request, &call.job);
}
