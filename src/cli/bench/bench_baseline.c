/* Comparing compute times with those of an earlier `bench --json`. */
#include <inttypes.h>
#include <math.h>

#include "bench_show.h"
#include "input.h"
#include "message.h"

#define NOISE_SHARE 0.10
#define ROUGH_NOISE_SHARE 0.25 /* where a spread is from under three runs, or the medians from other sources */
#define NOISE_SECONDS 2e-5
#define WAY_OUT "make it again with `gpugraph bench --json`"

static change change_of(const bench_row *row) {
    const timing *before = &row->earlier;
    const timing *after = &row->compute;
    if (!is_timed(row))
        return CHANGE_LOST;
    const bool slower = after->median > before->median;
    const timing *low = slower ? before : after;
    const timing *high = slower ? after : before;
    const bool rough = row->runs < 3 || row->earlier_runs < 3 || row->sources != row->earlier_sources;
    const double spreads = (low->most - low->median) + (high->median - high->least);
    const double floor = fmax((rough ? ROUGH_NOISE_SHARE : NOISE_SHARE) * low->median, NOISE_SECONDS);
    if (high->median - low->median <= fmax(spreads, floor))
        return CHANGE_NONE;
    return slower ? CHANGE_SLOWER : CHANGE_FASTER;
}

void compare_with_baseline(bench *work) {
    for (bench_row *row = work->rows; row < work->rows + work->row_count; row++)
        if (row->earlier.outcome == OUTCOME_OK)
            row->change = change_of(row);
    for (const bench_graph *graph = work->graphs; graph < work->graphs + work->graph_count; graph++)
        if (graph->loaded && graph->earlier_edges > 0 && graph->earlier_edges != graph->edges)
            complain("warning: %s had %s in the baseline and has %s now, so a change may be the graph's", graph->name,
                     counted(graph->earlier_edges, "edge", "edges").text, count_of(graph->edges).text);
}

#ifdef GG_HAVE_JANSSON
/* Compares as `bench --json` would spell the text. */
static bool has_text(const json_t *object, const char *key, const char *text) {
    json_t *spelled = json_of_text(text);
    const bool same = json_equal(json_object_get(object, key), spelled);
    json_decref(spelled);
    return same;
}

static double number_in(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    return json_is_number(value) ? json_number_value(value) : (double)NAN;
}

static double count_in(const json_t *object, const char *key, double most) {
    return fmin(fmax(number_in(object, key), 0), most);
}

static bool is_sound(const json_t *entry) {
    static const char *const names[] = {"graph", "algorithm", "backend", "strategy", "status"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++)
        if (!json_is_string(json_object_get(entry, names[i])))
            return false;
    const double median = number_in(entry, "compute_seconds");
    const double least = number_in(entry, "compute_min_seconds");
    return !has_text(entry, "status", outcome_name(OUTCOME_OK)) ||
           (median > 0 && least >= 0 && number_in(entry, "compute_max_seconds") >= 0);
}

/* Whether one of this run's rows is the entry's. */
static bool take_entry(bench *work, const json_t *entry) {
    for (bench_row *row = work->rows; row < work->rows + work->row_count; row++) {
        if (!has_text(entry, "strategy", row->rung->name) || !has_text(entry, "graph", row->ladder->graph->name) ||
            !has_text(entry, "algorithm", row->ladder->command->name) ||
            !has_text(entry, "backend", gg_backend_name(row->rung->backend)))
            continue;
        row->earlier = (timing){.outcome = OUTCOME_OK,
                                .median = number_in(entry, "compute_seconds"),
                                .least = number_in(entry, "compute_min_seconds"),
                                .most = number_in(entry, "compute_max_seconds")};
        row->earlier_runs = (uint32_t)count_in(entry, "compute_runs", UINT32_MAX);
        row->earlier_sources = (uint32_t)count_in(entry, "sources", UINT32_MAX);
        return true;
    }
    return false;
}

static void take_sizes(bench *work, const json_t *graphs) {
    for (size_t i = 0; i < json_array_size(graphs); i++)
        for (bench_graph *graph = work->graphs; graph < work->graphs + work->graph_count; graph++)
            if (has_text(json_array_get(graphs, i), "name", graph->name))
                graph->earlier_edges = (uint64_t)count_in(json_array_get(graphs, i), "edges", 0x1p53);
}

static void warn_of_part(const json_t *host, const char *key, const char *part, const char *name) {
    const char *earlier = json_string_value(json_object_get(host, key));
    if (!has_text(host, key, name))
        complain("warning: the baseline's %s was %s and this one is %s, so a change may be the machine's", part,
                 earlier ? earlier : "none", name ? name : "none");
}

static void warn_of_setting(const bench *work, const json_t *result) {
    const json_t *host = json_object_get(result, "machine");
    warn_of_part(host, "gpu", "GPU", has_gpu(work) ? work->machine.gpu.name : NULL);
    warn_of_part(host, "cpu", "CPU", work->machine.cpu.text);
    if (number_in(host, "threads") != work->machine.threads)
        complain("warning: the baseline's thread count was %.0f and this one is %d, so a change may be the machine's",
                 count_in(host, "threads", GG_MAX_THREADS), work->machine.threads);
    json_t *seed = json_of_id(phrase_of("%" PRIu64, work->seed).text);
    if (!json_equal(seed, json_object_get(result, "seed")))
        complain("warning: the baseline had another --seed, so its sources and generated graphs differ");
    json_decref(seed);
}

static gg_status take_baseline(bench *work, const json_t *summary, const char *path, gg_error *error) {
    const json_t *result = json_object_get(summary, "result");
    const json_t *rows = json_object_get(result, "rows");
    if (!has_text(summary, "command", "bench") || !json_is_array(rows))
        return FAIL(error, GG_ERROR_FORMAT, "%s: this is no summary of a benchmark; " WAY_OUT, path);
    size_t common = 0;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        const json_t *entry = json_array_get(rows, i);
        if (!is_sound(entry))
            return FAIL(error, GG_ERROR_FORMAT, "%s: row %zu lacks its names or its times; " WAY_OUT, path, i + 1);
        common += has_text(entry, "status", outcome_name(OUTCOME_OK)) && take_entry(work, entry);
    }
    const char *example = json_string_value(json_object_get(json_array_get(rows, 0), "graph"));
    if (common == 0)
        return FAIL(error, GG_ERROR_VALUE,
                    "%s: it has no timed row in common with this run; name its graphs and algorithms as it does%s%s",
                    path, example ? ", such as " : "", example ? example : "");
    take_sizes(work, json_object_get(result, "graphs"));
    warn_of_setting(work, result);
    return GG_OK;
}

gg_status read_baseline(bench *work, invocation *call) {
    const char *path = call->given.baseline;
    TRY(check_second_input(call, path));
    json_error_t fault;
    json_t *summary = json_load_file(path, 0, &fault);
    if (!summary)
        return FAIL(&call->error, GG_ERROR_FORMAT, "%s:%d: damaged JSON: %s; " WAY_OUT, path, fault.line, fault.text);
    const gg_status status = take_baseline(work, summary, path, &call->error);
    json_decref(summary);
    return status;
}
#else
gg_status read_baseline(bench *work, invocation *call) {
    (void)work;
    return FAIL(&call->error, GG_ERROR_LIMIT, "this build has no --baseline; install libjansson-dev and build again");
}
#endif
