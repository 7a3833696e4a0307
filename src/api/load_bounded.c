/* Making a graph handle within a budget of memory: the reader's rows drain into runs, which are then merged. */
#include <gpugraph/bounded.h>

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "api/load_steps.h"
#include "base/error.h"
#include "base/text.h"
#include "cpu/cpu.h"
#include "cpu/runs.h"
#include "loaders/snapshot/snapshot.h"

#define MEMORY_A_BYTE 6 /* of text, in a plain load of short rows with weights */
#define MIB 1048576.0

typedef struct loader {
    gg_maker maker;
    const gg_load_options *options;
    gg_budget budget;
    gg_drain drain;
    gg_reading reading;
    gg_runs runs;
} loader;

static gg_status begin_rows(void *user, uint64_t rows, uint64_t held) {
    loader *self = user;
    gg_decide_recipe(&self->maker, &self->reading, self->options);
    self->runs =
        (gg_runs){.budget = &self->budget, .job = &self->maker.call.job, .recipe = self->maker.recipe, .held = held};
    return gg_runs_begin(&self->runs, self->reading.edges.vertices, rows);
}

static gg_status take_rows(void *user, gg_edge_block block) {
    return gg_runs_add(&((loader *)user)->runs, block);
}

static gg_status merge(loader *self) {
    gg_graph *graph = self->maker.graph;
    const gg_job *job = &self->maker.call.job;
    gg_spilled_csr merged;
    GG_TRY(gg_runs_end(&self->runs));
    GG_TRY(GG_NEW_ZEROED(graph->snapshot, 1, job->error));
    GG_TRY(gg_merge_runs(&merged, &self->runs, graph->info.weighted ? &graph->merging : NULL));
    *graph->snapshot = (gg_snapshot){.csr = merged.csr,
                                     .image = merged.image,
                                     .image_bytes = merged.image_bytes,
                                     .spilled = true,
                                     .most_threads = job->threads};
    graph->snapshot->csr.offsets = NULL;
    return gg_cpu_adopt_counted(&graph->host, &merged.csr, self->maker.recipe.mirror, merged.loops, job);
}

static void explain_choice(gg_choice *choice, const gg_budget *budget, bool asked) {
    char reason[GG_MESSAGE_SIZE];
    (void)snprintf(reason, sizeof reason, "%swithin %.0f MiB, through temporary files",
                   asked ? "" : "it may not fit in memory, so it was built ", (double)budget->bytes / MIB);
    gg_choose(choice, GG_BACKEND_CPU, reason);
}

static gg_status load(loader *self, const char *path) {
    gg_maker *work = &self->maker;
    gg_graph_info *info = &work->graph->info;
    gg_job *job = &work->call.job;
    if (work->call.execution.backend == GG_BACKEND_CUDA)
        return GG_FAIL(job->error, GG_ERROR_ARGUMENT, "only the CPU builds within a budget; drop --backend cuda");
    job->threads = gg_budget_threads(&self->budget, job->threads);
    gg_read_request request = gg_request_for_load(path, self->options);
    request.drain = &self->drain;
    request.chunk_bytes = gg_budget_chunk(&self->budget);
    double mark = gg_now();
    GG_TRY(GG_IN_RANGE("read", gg_read_graph(&self->reading, &request, job)));
    gg_adopt_reading(work, &self->reading, self->options);
    gg_reading_release(&self->reading);
    info->read_seconds = gg_lap(&mark);
    GG_TRY(GG_IN_RANGE("build", merge(self)));
    info->build_seconds = gg_lap(&mark);
    gg_count_duplicates(work, self->runs.rows);
    return gg_maker_build(work);
}

static const char *folder_of(const gg_bounded_options *bounds) {
    const char *folder = bounds->folder ? bounds->folder : getenv("TMPDIR");
    return folder && folder[0] ? folder : "/var/tmp";
}

/* `*refused` tells whether it failed for the file's format. */
static gg_status load_within(gg_graph **out, bool *refused, const char *path, const gg_load_options *options,
                             const gg_bounded_options *bounds, gg_error *error) {
    loader self = {.options = options, .drain = {.begin = begin_rows, .take = take_rows}};
    const double limit = gg_memory_limit();
    self.budget = (gg_budget){.bytes = (uint64_t)(bounds->memory ? fmin((double)bounds->memory, limit) : limit / 2),
                              .folder = folder_of(bounds),
                              .name = strcmp(path, "-") == 0 ? "standard input" : path};
    self.drain.budget = &self.budget;
    self.drain.user = &self;
    GG_TRY(gg_maker_begin(&self.maker, options->execution, options->direction, error));
    explain_choice(&self.maker.graph->choice, &self.budget, bounds->memory > 0);
    const gg_status status = load(&self, path);
    *refused = self.drain.refused;
    gg_reading_release(&self.reading);
    gg_runs_release(&self.runs);
    return gg_maker_end(out, &self.maker, status);
}

/* 0 for what cannot be read a second time. */
static uint64_t size_of(const char *path) {
    struct stat file;
    return strcmp(path, "-") != 0 && stat(path, &file) == 0 && S_ISREG(file.st_mode) ? (uint64_t)file.st_size : 0;
}

/* Linux may kill a load that comes near the limit, so a file that could goes through temporary files at once. */
static gg_status load_as_needed(gg_graph **out, const char *path, const gg_load_options *options,
                                const gg_bounded_options *bounds, bool on_card, gg_error *error) {
    const uint64_t size = on_card || (options->vertices && !size_of(options->vertices)) ? 0 : size_of(path);
    bool refused = false;
    if (gg_require_memory(MEMORY_A_BYTE * (double)size, "", NULL) != GG_OK) {
        const gg_status status = load_within(out, &refused, path, options, bounds, error);
        return refused ? gg_graph_load(out, path, options, error) : status;
    }
    gg_status status = gg_graph_load(out, path, options, error);
    if (status != GG_ERROR_MEMORY || !size) {
        if (status == GG_ERROR_MEMORY && error)
            gg_append(error->message, sizeof error->message, ", ", "or give a budget with --memory");
        return status;
    }
    gg_error second;
    status = load_within(out, &refused, path, options, bounds, &second);
    return refused ? GG_ERROR_MEMORY : status == GG_OK ? GG_OK : GG_FAIL(error, status, "%s", second.message);
}

gg_status gg_graph_load_bounded(gg_graph **out, const char *path, const gg_load_options *options,
                                const gg_bounded_options *bounds, gg_error *error) {
    GG_REQUIRE(out, error);
    *out = NULL;
    GG_REQUIRE(path, error);
    gg_load_options settings;
    gg_bounded_options limits;
    GG_TRY(gg_check_load_options(&settings, options, error));
    GG_TRY(gg_read_options(&limits, sizeof limits, bounds, error));
    gg_call call;
    GG_TRY(gg_call_begin(&call, settings.execution, error));
    if (call.execution.ranks)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "a budget is for one process; load by gg_graph_load() on ranks");
    return limits.memory
               ? load_within(out, &(bool){false}, path, &settings, &limits, error)
               : load_as_needed(out, path, &settings, &limits, call.execution.backend == GG_BACKEND_CUDA, error);
}
