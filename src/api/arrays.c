/* Making a graph handle from the caller's arrays, and copying it out to them. */
#include "loaders/arrays/arrays.h"

#include <string.h>

#include "api/load_steps.h"
#include "base/error.h"

static gg_status build(gg_maker *work, const gg_array_request *request) {
    const gg_array_options *given = request->options;
    const gg_load_options wanted = {.struct_size = sizeof wanted,
                                    .direction = given->direction,
                                    .reverse = given->reverse,
                                    .wide_index = given->wide_index,
                                    .duplicates = given->duplicates};
    const gg_job *job = &work->call.job;
    gg_load_options options;
    GG_TRY(gg_check_load_options(&options, &wanted, job->error));
    if (work->call.execution.ranks)
        return GG_FAIL(job->error, GG_ERROR_ARGUMENT, "ranks cannot share arrays; write a snapshot, and load that");
    GG_TRY(gg_check_arrays(request, job->error));
    const bool mirrored = given->bipartite || given->direction == GG_UNDIRECTED;
    gg_maker_choose(work, (gg_load){.work = GG_WORK_REBUILD, .arcs = request->targets->count * (mirrored ? 2 : 1)});
    gg_reading reading;
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("read", gg_read_arrays(&reading, request, job)));
    work->graph->info.read_seconds = gg_lap(&mark);
    gg_adopt_reading(work, &reading, &options);
    work->graph->info.looks_undirected = false; /* the caller has said which they are */
    const gg_status status = gg_build_rows(work, &reading);
    gg_reading_release(&reading);
    return status;
}

static gg_status make(gg_graph **out, gg_array_request request, gg_error *error) {
    gg_array_options settings;
    GG_TRY(gg_read_options(&settings, sizeof settings, request.options, error));
    request.options = &settings;
    gg_maker work = {0};
    GG_TRY(gg_maker_begin(&work, settings.execution, settings.direction, error));
    return gg_maker_end(out, &work, build(&work, &request));
}

gg_status gg_graph_from_edges(gg_graph **out, const gg_array *sources, const gg_array *targets,
                              const gg_array_options *options, gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    GG_REQUIRE(sources, error);
    GG_REQUIRE(targets, error);
    return make(out, (gg_array_request){.sources = sources, .targets = targets, .options = options}, error);
}

gg_status gg_graph_from_csr(gg_graph **out, const gg_array *offsets, const gg_array *targets,
                            const gg_array_options *options, gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    GG_REQUIRE(offsets, error);
    GG_REQUIRE(targets, error);
    return make(out, (gg_array_request){.offsets = offsets, .targets = targets, .options = options}, error);
}

gg_status gg_graph_ids(gg_array *out, gg_graph *graph, gg_error *error) {
    GG_REQUIRE(out, error);
    GG_REQUIRE(graph, error);
    return gg_id_map_list(out, graph->ids, error);
}

gg_status gg_graph_to_csr(uint64_t *offsets, gg_vertex *targets, double *weights, gg_graph *graph,
                          const gg_execution *execution, gg_error *error) {
    GG_REQUIRE(offsets, error);
    GG_REQUIRE(graph, error);
    if (graph->info.arcs > 0)
        GG_REQUIRE(targets, error);
    if (weights)
        GG_TRY(gg_require_weights(graph, error));
    gg_call call;
    gg_csr csr;
    GG_TRY(gg_call_begin(&call, execution, error));
    GG_TRY(gg_graph_in_id_order(&csr, graph, weights != NULL, &call.job));
    for (uint64_t vertex = 0; vertex <= csr.vertices; vertex++)
        offsets[vertex] = gg_csr_offset(&csr, (gg_vertex)vertex);
    if (csr.arcs > 0)
        memcpy(targets, csr.targets, csr.arcs * sizeof *targets);
    if (csr.arcs > 0 && weights)
        memcpy(weights, csr.weights, csr.arcs * sizeof *weights);
    gg_csr_release(&csr);
    return GG_OK;
}
