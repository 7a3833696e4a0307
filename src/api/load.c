/* Making a graph handle from a file. */
#include "api/load_snapshot.h"
#include "api/maker.h"
#include "base/error.h"
#include "cpu/weights.h"
#include "loaders/loaders.h"

typedef struct loader {
    gg_maker maker;
    const gg_load_options *options;
    gg_reading reading;
} loader;

static void decide_direction(gg_maker *work, const gg_reading *reading, gg_direction asked) {
    gg_graph_info *info = &work->graph->info;
    const bool stated_undirected = reading->direction == GG_UNDIRECTED || reading->bipartite;
    info->directed = asked == GG_DIRECTION_FROM_FILE ? !stated_undirected : asked == GG_DIRECTED;
    work->recipe.mirror = stated_undirected || !info->directed;
    if (asked != GG_DIRECTION_FROM_FILE) {
        info->direction_reason = "as asked";
    } else if (reading->bipartite) {
        info->direction_reason = "it is bipartite";
    } else {
        info->direction_reason = reading->direction_reason ? reading->direction_reason : "the file does not say";
        info->looks_undirected = info->directed && reading->rises != reading->falls;
    }
}

static void expect_arcs(void *user, uint64_t arcs) {
    loader *self = user;
    if (self->reading.snapshot)
        gg_expect_snapshot(&self->maker, self->reading.snapshot, self->options);
    else
        gg_maker_choose(&self->maker, (gg_load){GG_WORK_READ, arcs, 0});
}

static gg_status weigh(gg_maker *work, const gg_edge_list *edges) {
    gg_graph *graph = work->graph;
    GG_TRY(gg_graph_to_host(graph, &work->call.job));
    return gg_cpu_weigh_rows(&graph->host->csr, &graph->merging, edges, &work->recipe, &work->call.job);
}

static gg_status build_rows(gg_maker *work, gg_reading *reading, const gg_load_options *options) {
    gg_graph *graph = work->graph;
    graph->info.weighted = reading->weighted;
    graph->info.weightless_rows = reading->weightless_rows;
    graph->merging.rule = options->duplicates;
    work->edges = &reading->edges;
    const uint64_t rows = gg_edge_list_count(&reading->edges);
    GG_TRY(gg_maker_build(work));
    graph->info.duplicates = rows - gg_edges_in(gg_any_store(graph), !work->recipe.mirror);
    double mark = gg_now();
    const gg_status status = reading->weighted ? weigh(work, &reading->edges) : GG_OK;
    gg_edge_list_release(&reading->edges);
    graph->info.build_seconds += gg_lap(&mark);
    return status;
}

static gg_status load(loader *self, const char *path) {
    const gg_load_options *options = self->options;
    gg_maker *work = &self->maker;
    gg_reading *reading = &self->reading;
    gg_graph *graph = work->graph;
    const gg_read_request request = {.path = path,
                                     .format = options->format,
                                     .bipartite = options->bipartite,
                                     .weights = options->weights       ? GG_NEED_WEIGHTS
                                                : options->any_weights ? GG_ANY_WEIGHTS
                                                                       : GG_NO_WEIGHTS,
                                     .direction = options->direction,
                                     .member = options->member,
                                     .columns = options->columns,
                                     .vertices = options->vertices,
                                     .delimiter = options->delimiter,
                                     .header = options->header,
                                     .expect = expect_arcs,
                                     .expect_user = self};
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("read", gg_read_graph(reading, &request, &work->call.job)));
    graph->info.read_seconds = gg_lap(&mark);
    graph->info.format = reading->format;
    graph->warning = reading->warning;
    graph->info.bipartite = reading->bipartite;
    graph->detected = reading->detected;
    graph->ids = reading->ids;
    graph->snapshot = reading->snapshot;
    reading->ids = NULL;
    reading->snapshot = NULL;
    decide_direction(work, reading, options->direction);
    work->recipe.reverse = options->reverse;
    graph->reversed = options->reverse && graph->info.directed;
    work->recipe.wide = options->wide_index;
    const gg_status status = graph->snapshot ? gg_build_snapshot(work, options) : build_rows(work, reading, options);
    gg_reading_release(reading);
    return status;
}

gg_status gg_graph_load(gg_graph **out, const char *path, const gg_load_options *options, gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    GG_REQUIRE(path, error);
    gg_load_options settings;
    GG_TRY(gg_read_options(&settings, sizeof settings, options, error));
    if ((unsigned)settings.duplicates > GG_DUPLICATES_FIRST)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "there is no rule %d for duplicates", (int)settings.duplicates);
    loader self = {.options = &settings};
    GG_TRY(gg_maker_begin(&self.maker, settings.execution, settings.direction, error));
    return gg_maker_end(out, &self.maker, load(&self, path));
}
