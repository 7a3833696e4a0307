/* The public side of the measures of locality. */
#include <string.h>

#include "api/backends.h"
#include "api/graph.h"
#include "base/error.h"

gg_status gg_graph_locality(gg_locality *out, gg_graph *graph, const gg_locality_options *options, gg_error *error) {
    GG_REQUIRE(out, error);
    GG_REQUIRE(graph, error);
    gg_locality_options settings;
    gg_call call;
    GG_TRY(gg_read_options(&settings, sizeof settings, options, error));
    GG_TRY(gg_call_begin(&call, settings.execution, error));
    if (out->struct_size < sizeof out->struct_size)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "gg_locality has no struct_size; set it to the struct's sizeof");
    if (settings.cells && (settings.side == 0 || settings.side > GG_MAX_SIDE))
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "cannot count %u cells a side; use 1 to %d", settings.side,
                       GG_MAX_SIDE);
    bool on_card = false;
    gg_survey sums;
    GG_TRY(gg_graph_place(&on_card, graph, &call));
    GG_TRY(gg_backend_table_of(on_card ? GG_BACKEND_CUDA : GG_BACKEND_CPU)
               ->survey(&sums, &(gg_density){settings.cells, settings.side}, on_card ? graph->card : graph->host,
                        &call.job));
    const uint64_t arcs = gg_max(graph->info.arcs, 1);
    const gg_locality found = {.struct_size = out->struct_size,
                               .bandwidth = sums.bandwidth,
                               .mean_log_gap = (double)sums.log_gaps / (1 << GG_LOG_FRACTION_BITS) / (double)arcs,
                               .warp_sectors = (double)sums.sectors / (double)gg_divide_up(arcs, GG_GATHER_ARCS)};
    memcpy(out, &found, gg_min(sizeof found, found.struct_size));
    return GG_OK;
}
