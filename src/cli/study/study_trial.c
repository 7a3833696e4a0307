#include "study_trial.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"
#include "progress.h"

#define SOURCE_DRAWS (16 * STUDY_SOURCES)
#define DEEP_LEVELS 64
#define DEEP_SOURCES 4
#define RANK_TOLERANCE 1e-9 /* in L1; the steps are the same, so only rounding differs */

/* SplitMix64's finalizer, which is one to one. */
static uint64_t mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

static uint64_t vertices_of(const trial *run) {
    return gg_graph_describe(run->graph)->vertices;
}

static gg_status probe(gg_result **out, const trial *run, gg_vertex source, uint32_t hops, gg_error *error) {
    gg_execution once = *run->execution;
    once.repeat = 0;
    const gg_bfs_options options = {.struct_size = sizeof options,
                                    .execution = &once,
                                    .sources = &source,
                                    .source_count = 1,
                                    .limit_depth = true,
                                    .max_depth = hops};
    return gg_bfs(out, run->graph, &options, error);
}

static gg_status offer_source(const trial *run, gg_vertex vertex, gg_error *error) {
    study *work = run->work;
    for (size_t i = 0; i < work->source_count; i++)
        if (work->sources[i] == vertex)
            return GG_OK;
    gg_result *result = NULL;
    TRY(probe(&result, run, vertex, 1, error));
    if (gg_bfs_answer_of(result)->reached > 1)
        work->sources[work->source_count++] = vertex;
    gg_result_free(result);
    return GG_OK;
}

/* On a CPU, searches of many levels would take most of the study's time. */
static gg_status spare_deep_searches(const trial *run, gg_error *error) {
    study *work = run->work;
    gg_result *result = NULL;
    if (run->execution->backend != GG_BACKEND_CPU || work->source_count <= DEEP_SOURCES)
        return GG_OK;
    TRY(probe(&result, run, work->sources[0], DEEP_LEVELS, error));
    if (gg_bfs_answer_of(result)->depth == DEEP_LEVELS)
        work->source_count = DEEP_SOURCES;
    gg_result_free(result);
    return GG_OK;
}

gg_status choose_sources(const trial *run, uint64_t seed, gg_error *error) {
    const gg_graph_info *graph = gg_graph_describe(run->graph);
    study *work = run->work;
    if (graph->arcs == graph->loops)
        return GG_OK;
    for (int draw = 1; draw <= SOURCE_DRAWS && work->source_count < STUDY_SOURCES; draw++)
        TRY(offer_source(run, (gg_vertex)(mix(mix(seed) + (uint64_t)draw * 0x9E3779B97F4A7C15U) % graph->vertices),
                         error));
    return work->source_count == 0 ? offer_source(run, graph->max_degree_vertex, error)
                                   : spare_deep_searches(run, error);
}

static gg_status differs(const char *what, gg_error *error) {
    return FAIL(error, GG_ERROR_WRONG_ANSWER, "the %s differ from the verified ones; please report this", what);
}

static gg_status check_integers(known_integers *right, const trial *run, const gg_result *result, gg_error *error) {
    const gg_bfs_answer *search = gg_bfs_answer_of(result);
    const uint32_t *values = search ? search->distances : gg_components_answer_of(result)->labels;
    const uint64_t vertices = vertices_of(run);
    uint64_t digest = 0;
    for (uint64_t vertex = 0; vertex < vertices; vertex++)
        digest += mix(vertex << 32 | values[vertex]);
    if (right->known)
        return digest == right->digest ? GG_OK : differs(search ? "distances of BFS" : "components", error);
    TRY(gg_result_verify(result, run->graph, run->execution, error));
    *right = (known_integers){true, digest};
    return GG_OK;
}

static gg_status check_ranks(trial *run, const gg_result *result, gg_error *error) {
    const double *ranks = gg_pagerank_answer_of(result)->ranks;
    const uint64_t vertices = vertices_of(run);
    if (run->ranks) {
        double distance = 0;
        for (uint64_t vertex = 0; vertex < vertices; vertex++)
            distance += fabs(ranks[vertex] - run->ranks[vertex]);
        return distance <= RANK_TOLERANCE ? GG_OK : differs("ranks", error);
    }
    TRY(gg_result_verify(result, run->graph, run->execution, error));
    run->ranks = calloc(vertices + 1, sizeof *ranks);
    if (!run->ranks)
        return OUT_OF_MEMORY(error);
    memcpy(run->ranks, ranks, vertices * sizeof *ranks);
    return GG_OK;
}

/* Checks and frees the result. `integers` is NULL for ranks. */
static gg_status accept(timing *out, trial *run, gg_algorithm which, gg_result *result, known_integers *integers,
                        gg_error *error) {
    const gg_run_report *report = gg_result_report(result);
    const double start = now();
    const gg_status status = integers ? check_integers(integers, run, result, error) : check_ranks(run, result, error);
    run->check_seconds += now() - start;
    run->work->strategies[which] = phrase_of("%s", report->strategy);
    if (status == GG_OK)
        *out = (timing){OUTCOME_OK,
                        report->compute_seconds,
                        report->compute_min_seconds,
                        report->compute_max_seconds,
                        report->setup_seconds,
                        report->translate_seconds};
    gg_result_free(result);
    return status;
}

static int compare_reals(const void *left, const void *right) {
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static double median_of(double *values, size_t count) {
    qsort(values, count, sizeof *values, compare_reals);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

/* Each figure is a median over the sources, so the range is that of repeating a search and not that of the sources. */
static gg_status time_bfs(timing *out, trial *run, gg_error *error) {
    const size_t count = run->work->source_count;
    double medians[STUDY_SOURCES];
    double leasts[STUDY_SOURCES];
    double mosts[STUDY_SOURCES];
    double translations[STUDY_SOURCES];
    double setup = 0;
    for (size_t i = 0; i < count; i++) {
        const gg_bfs_options options = {.struct_size = sizeof options,
                                        .execution = run->execution,
                                        .sources = &run->work->sources[i],
                                        .source_count = 1};
        gg_result *result = NULL;
        timing one;
        TRY(gg_bfs(&result, run->graph, &options, error));
        TRY(accept(&one, run, GG_ALGORITHM_BFS, result, &run->distances[i], error));
        medians[i] = one.median;
        leasts[i] = one.least;
        mosts[i] = one.most;
        translations[i] = one.translate;
        setup = i == 0 ? one.setup : setup;
    }
    if (count > 0)
        *out = (timing){OUTCOME_OK, median_of(medians, count),     median_of(leasts, count), median_of(mosts, count),
                        setup,      median_of(translations, count)};
    return GG_OK;
}

gg_status time_algorithm(timing *out, trial *run, gg_algorithm which, gg_error *error) {
    gg_result *result = NULL;
    if (which == GG_ALGORITHM_BFS)
        return time_bfs(out, run, error);
    if (which == GG_ALGORITHM_COMPONENTS) {
        const gg_components_options options = {.struct_size = sizeof options, .execution = run->execution};
        TRY(gg_components(&result, run->graph, &options, error));
        return accept(out, run, which, result, &run->labels, error);
    }
    const gg_pagerank_options options = {
        .struct_size = sizeof options, .execution = run->execution, .iterations = run->work->steps};
    TRY(gg_pagerank(&result, run->graph, &options, error));
    if (run->work->steps == 0)
        run->work->steps = gg_pagerank_answer_of(result)->iterations;
    return accept(out, run, which, result, NULL, error);
}
