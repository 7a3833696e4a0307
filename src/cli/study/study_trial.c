#include "study_trial.h"

#include <math.h>

#include "message.h"
#include "progress.h"

#define SOURCE_DRAWS (16 * STUDY_SOURCES)
#define DEEP_LEVELS 64
#define FEW_SOURCES 4
#define CHECKED_ARCS 5e8 /* the serial checker reads every arc for each source */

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
    if (run->execution->backend != GG_BACKEND_CPU || work->source_count <= FEW_SOURCES)
        return GG_OK;
    TRY(probe(&result, run, work->sources[0], DEEP_LEVELS, error));
    if (gg_bfs_answer_of(result)->depth == DEEP_LEVELS)
        work->source_count = FEW_SOURCES;
    gg_result_free(result);
    return GG_OK;
}

gg_status choose_sources(const trial *run, uint64_t seed, gg_error *error) {
    const gg_graph_info *graph = gg_graph_describe(run->graph);
    study *work = run->work;
    if (graph->arcs == graph->loops)
        return GG_OK;
    const size_t wanted = (size_t)fmax(fmin(CHECKED_ARCS / (double)graph->arcs, STUDY_SOURCES), FEW_SOURCES);
    for (int draw = 1; draw <= SOURCE_DRAWS && work->source_count < wanted; draw++)
        TRY(offer_source(run, draw_vertex(seed, draw, graph->vertices), error));
    return work->source_count == 0 ? offer_source(run, graph->max_degree_vertex, error)
                                   : spare_deep_searches(run, error);
}

static answer_values values_of(const gg_result *result, gg_algorithm which) {
    if (which == GG_ALGORITHM_BFS)
        return (answer_values){.name = "distances of BFS", .integers = gg_bfs_answer_of(result)->distances};
    if (which == GG_ALGORITHM_COMPONENTS)
        return (answer_values){.name = "components", .integers = gg_components_answer_of(result)->labels};
    return (answer_values){.name = "ranks", .reals = gg_pagerank_answer_of(result)->ranks};
}

/* Checks and frees the result. */
static gg_status accept(timing *out, trial *run, gg_algorithm which, gg_result *result, known_answer *right,
                        gg_error *error) {
    const gg_run_report *report = gg_result_report(result);
    const double start = now();
    const gg_status status = check_answer(right, values_of(result, which), result, run->graph, run->execution, error);
    run->check_seconds += now() - start;
    run->work->strategies[which] = phrase_of("%s", report->strategy);
    if (status == GG_OK)
        *out = timing_of(report);
    gg_result_free(result);
    return status;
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
    return accept(out, run, which, result, &run->ranks, error);
}
