/* Making a graph handle from a file. */
#include "api/load_snapshot.h"
#include "api/load_steps.h"
#include "api/ranks.h"
#include "base/error.h"
#include "loaders/loaders.h"

typedef struct loader {
    gg_maker maker;
    const gg_load_options *options;
    gg_reading reading;
} loader;

static void expect_arcs(void *user, uint64_t arcs) {
    loader *self = user;
    if (self->reading.snapshot)
        gg_expect_snapshot(&self->maker, self->reading.snapshot, self->options);
    else
        gg_maker_choose(&self->maker, (gg_load){.work = GG_WORK_READ, .arcs = arcs});
}

static gg_status load(loader *self, const char *path) {
    const gg_load_options *options = self->options;
    gg_maker *work = &self->maker;
    gg_reading *reading = &self->reading;
    gg_graph *graph = work->graph;
    gg_read_request request = gg_request_for_load(path, options);
    request.expect = expect_arcs;
    request.expect_user = self;
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("read", gg_read_graph(reading, &request, &work->call.job)));
    graph->info.read_seconds += gg_lap(&mark);
    gg_adopt_reading(work, reading, options);
    const gg_status status = graph->snapshot ? gg_build_snapshot(work, options) : gg_build_rows(work, reading);
    gg_reading_release(reading);
    return status;
}

static gg_status load_on_ranks(loader *self, const char *path) {
    gg_maker *work = &self->maker;
    const char *obstacle = NULL;
    GG_TRY(gg_maker_open_shares(work));
    GG_TRY(gg_load_shares(&obstacle, work, path, self->options));
    if (!obstacle)
        return GG_OK;
    gg_error why;
    gg_explain(&why, "%s", obstacle);
    gg_shares_free(work->graph->shares);
    work->graph->shares = NULL;
    GG_TRY(load(self, path));
    return gg_scatter_graph(work, why.message);
}

gg_status gg_graph_load(gg_graph **out, const char *path, const gg_load_options *options, gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    GG_REQUIRE(path, error);
    gg_load_options settings;
    GG_TRY(gg_check_load_options(&settings, options, error));
    loader self = {.options = &settings};
    GG_TRY(gg_maker_begin(&self.maker, settings.execution, settings.direction, error));
    return gg_maker_end(out, &self.maker, (self.maker.call.execution.ranks ? load_on_ranks : load)(&self, path));
}
