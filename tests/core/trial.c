/* The questions share one handle, so each meets the orderings, workspaces and copies that the earlier ones left. */
#include "core/trial.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "core/answers.h"
#include "core/awkward.h"
#include "core/census.h"
#include "core/conformance.h"

enum {
    QUESTIONS = 3,
    KIB = 1024,
    ARCS_FOR_PASSES = 7000, /* fewer are sorted at once in the room that passes take for their counters */
    RARITY_OF_METIS = 6,    /* it starts a process */
};

typedef struct trial {
    const trial_scope *scope;
    uint64_t seed;
    awkward drawn;
    gg_graph *serial, *graph;
    bool in_passes;
    const char *ordering;
    gg_error error;
} trial;

static const gg_execution on_one_thread = {
    .struct_size = sizeof on_one_thread, .backend = GG_BACKEND_CPU, .threads = 1};
static char story[4 * KIB];

const char *trial_story(void) {
    return story;
}

__attribute__((format(printf, 1, 2))) static void tell(const char *format, ...) {
    const size_t length = strlen(story);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(story + length, sizeof story - length, format, arguments);
    va_end(arguments);
}

static bool report(const char *what, const char *detail) {
    printf("%s    FAILED, %s: %s\n", story, what, detail);
    (void)fflush(stdout);
    return false;
}

static bool can_stream(gg_algorithm algorithm) {
    return algorithm == GG_ALGORITHM_BFS || algorithm == GG_ALGORITHM_COMPONENTS ||
           algorithm == GG_ALGORITHM_PAGERANK || algorithm == GG_ALGORITHM_KATZ ||
           algorithm == GG_ALGORITHM_EIGENVECTOR;
}

static bool can_order(const char *method) {
    return gg_reorder_check(&(gg_reorder_options){.struct_size = sizeof(gg_reorder_options), .method = method}, NULL) ==
           GG_OK;
}

void trial_expect(const trial_scope *scope) {
    const bool on_gpu = scope->backend == GG_BACKEND_CUDA;
    conformance_execution.backend = scope->backend;
    for (gg_algorithm algorithm = scope->first_algorithm; algorithm < scope->first_algorithm + scope->algorithms;
         algorithm++) {
        for (size_t i = 1; conformance_strategy(algorithm, i); i++)
            census_expect(any_names[algorithm], conformance_strategy(algorithm, i));
        if (on_gpu && can_stream(algorithm))
            census_expect(any_names[algorithm], "streamed");
    }
    census_expect("offsets", "32-bit");
    census_expect("offsets", "64-bit");
    census_expect("ordering", "none");
    census_expect("ordering", "given");
    for (size_t i = 0; gg_ordering_at(i); i++)
        if (can_order(gg_ordering_at(i)->name))
            census_expect("ordering", gg_ordering_at(i)->name);
    census_expect("memory", "resident");
    if (on_gpu)
        census_expect("memory", "passes");
    if (on_gpu && (scope->algorithms > 1 || can_stream(scope->first_algorithm))) {
        census_expect("memory", "limit");
        census_expect("memory", "chunks");
    }
}

static bool notice_passes(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)total;
    ((trial *)user)->in_passes |= done > 0 && strcmp(phase, "building in passes") == 0;
    return true;
}

/* A GPU's trials take some steps on the CPU, so that graphs travel both ways. */
static gg_execution draw_execution(trial *work) {
    uint64_t *seed = &work->seed;
    gg_execution execution = {.struct_size = sizeof execution, .progress = notice_passes, .progress_user = work};
    execution.backend = ONE_IN(12) ? GG_BACKEND_CPU : work->scope->backend;
    execution.threads = work->scope->backend == GG_BACKEND_CUDA ? ONE_OF(int, 1, 1, 2) : ONE_OF(int, 1, 2, 3, 3, 5, 8);
    return execution;
}

static void tell_execution(const gg_execution *execution) {
    tell(" on %s: threads %d, device_memory %" PRIu64 ", chunk_arcs %" PRIu64 ", repeat %u, trace %d\n",
         gg_backend_name(execution->backend), execution->threads, execution->device_memory, execution->chunk_arcs,
         execution->repeat, execution->trace);
}

static gg_status build(gg_graph **out, trial *work, gg_array_options options) {
    options.direction = work->drawn.direction;
    options.duplicates = work->drawn.duplicates;
    options.weights = work->drawn.weights;
    return shape_build(out, &work->drawn.rows, options, &work->error);
}

static bool make_graphs(trial *work) {
    uint64_t *seed = &work->seed;
    const uint64_t arcs = work->drawn.rows.count * (work->drawn.direction == GG_UNDIRECTED ? 2 : 1);
    gg_execution execution = draw_execution(work);
    gg_array_options options = {.execution = &execution, .wide_index = ONE_IN(2)};
    options.reverse = ONE_IN(4);
    if (execution.backend == GG_BACKEND_CUDA && arcs > ARCS_FOR_PASSES && ONE_IN(2))
        execution.device_memory = 68 * (uint64_t)KIB + 8 * (uint64_t)work->drawn.rows.vertices + (7 + BELOW(6)) * arcs;
    tell("    build with wide_index %d, reverse %d", options.wide_index, options.reverse);
    tell_execution(&execution);
    if (build(&work->serial, work, (gg_array_options){.execution = &on_one_thread}) != GG_OK ||
        build(&work->graph, work, options) != GG_OK)
        return report("the build", work->error.message);
    const char *field = answers_graph_difference(gg_graph_describe(work->graph), gg_graph_describe(work->serial));
    return !field || report("the graph differs from the serial one", field);
}

static const char *draw_method(uint64_t *seed) {
    size_t methods = 0;
    while (gg_ordering_at(methods))
        methods++;
    const gg_ordering *ordering = gg_ordering_at(BELOW(methods + 1));
    if (!ordering)
        return NULL;
    const bool slow = strcmp(ordering->name, "metis") == 0 || strcmp(ordering->name, "nested-dissection") == 0;
    return (!slow || ONE_IN(RARITY_OF_METIS)) && can_order(ordering->name) ? ordering->name : NULL;
}

static bool reorder(trial *work) {
    uint64_t *seed = &work->seed;
    const uint32_t vertices = work->drawn.rows.vertices;
    const gg_execution execution = draw_execution(work);
    gg_reorder_options options = {.struct_size = sizeof options, .execution = &execution, .method = draw_method(seed)};
    gg_vertex *positions = calloc(vertices + 1, sizeof *positions);
    awkward_shuffle(positions, vertices, seed);
    options.positions = options.method ? NULL : positions;
    options.parts = ONE_OF(uint32_t, 0, 1, 2, 7);
    options.seed = BELOW(1000);
    work->ordering = options.method ? options.method : "given";
    tell("    reorder by %s with parts %u, seed %" PRIu64, work->ordering, options.parts, options.seed);
    tell_execution(&execution);
    const gg_status status = gg_graph_reorder(work->graph, &options, &work->error);
    free(positions);
    return status == GG_OK || report("the ordering", work->error.message);
}

static void draw_memory(gg_execution *execution, trial *work, gg_algorithm algorithm) {
    uint64_t *seed = &work->seed;
    const gg_graph_info *info = gg_graph_describe(work->serial);
    if (execution->backend != GG_BACKEND_CUDA)
        return;
    if (can_stream(algorithm) && ONE_IN(7))
        execution->chunk_arcs = info->arcs / (1 + BELOW(9)) + ONE_OF(uint64_t, 1, 2, 32);
    if (ONE_IN(can_stream(algorithm) && info->arcs > ARCS_FOR_PASSES ? 2 : 10))
        execution->device_memory = 1 + BELOW(6 * info->arcs + 48 * info->vertices + 8 * (uint64_t)KIB);
}

static const char *draw_strategy(gg_algorithm algorithm, gg_backend backend, uint64_t *seed) {
    size_t count = 1;
    conformance_execution.backend = backend;
    while (conformance_strategy(algorithm, count))
        count++;
    return conformance_strategy(algorithm, BELOW(count));
}

static void tell_question(const any_question *question, const char *strategy) {
    tell("    %s by %s with", any_names[question->algorithm], strategy);
    for (size_t i = 0; i < question->source_count; i++)
        tell(" source %u,", question->sources[i]);
#define TELL(field, condition) ((condition) ? tell(" " #field " %.17g,", (double)question->field) : (void)0)
#define TELL_IF_SET(field) TELL(field, question->field != 0)
    TELL(limit, question->limited);
    TELL(damping, question->set_damping);
    TELL_IF_SET(parents);
    TELL_IF_SET(alpha);
    TELL_IF_SET(tolerance);
    TELL_IF_SET(iterations);
    TELL_IF_SET(max_iterations);
    TELL_IF_SET(precision);
    TELL_IF_SET(weighted);
    TELL_IF_SET(samples);
    TELL_IF_SET(seed);
    TELL_IF_SET(normalize);
    tell("%s", question->personalization ? " a personalization," : "");
}

/* A limit may be refused, but the amount that the refusal names must do. */
static gg_status answer(gg_result **out, trial *work, const any_question *question, const char *strategy,
                        gg_execution *execution) {
    tell_question(question, strategy);
    tell_execution(execution);
    const gg_status status = any_ask(out, work->graph, question, strategy, execution, &work->error);
    if (status != GG_ERROR_DEVICE_MEMORY || any_amount_needed(&work->error) <= execution->device_memory)
        return status;
    execution->device_memory = any_amount_needed(&work->error);
    tell("    again");
    tell_execution(execution);
    return any_ask(out, work->graph, question, strategy, execution, &work->error);
}

static bool count_run(const trial *work, const gg_run_report *run, gg_algorithm algorithm, const gg_execution *asked) {
    const bool streamed = strcmp(run->mode, "streamed") == 0;
    if (run->backend != asked->backend)
        return report("it ran on another back end", run->backend_reason);
    if (asked->device_memory && run->device_bytes > asked->device_memory)
        return report("it took more than device_memory", run->mode);
    if (run->backend != work->scope->backend)
        return true;
    census_count(any_names[algorithm], run->strategy);
    census_count("offsets", gg_graph_describe(work->graph)->index_bits == 64 ? "64-bit" : "32-bit");
    census_count("ordering", work->ordering);
    if (streamed)
        census_count("memory", asked->chunk_arcs ? "chunks" : "limit");
    else
        census_count("memory", work->in_passes ? "passes" : "resident");
    return true;
}

static bool judge(trial *work, const gg_result *result, const gg_result *expected, gg_algorithm algorithm) {
    const char *field = answers_difference(result, expected, algorithm, work->drawn.rows.vertices);
    const bool verified = gg_result_verify(result, work->serial, &on_one_thread, &work->error) == GG_OK;
    if (field)
        return report(verified ? "it verifies, but differs from the serial answer" : "it differs and does not verify",
                      field);
    return verified || report("it is the serial answer, but does not verify", work->error.message);
}

static bool ask(trial *work) {
    uint64_t *seed = &work->seed;
    const gg_algorithm algorithm = work->scope->first_algorithm + BELOW(work->scope->algorithms);
    const any_question question = awkward_question(&work->drawn, algorithm, seed);
    gg_execution execution = draw_execution(work);
    execution.repeat = ONE_IN(12);
    execution.trace = ONE_IN(16);
    draw_memory(&execution, work, algorithm);
    gg_result *expected = NULL;
    gg_result *result = NULL;
    const gg_status due = any_ask(&expected, work->serial, &question, "serial", &on_one_thread, &work->error);
    const gg_status status =
        answer(&result, work, &question, draw_strategy(algorithm, execution.backend, seed), &execution);
    bool passed = true;
    if (status == GG_OK && due == GG_OK)
        passed = judge(work, result, expected, algorithm) &&
                 count_run(work, gg_result_report(result), algorithm, &execution);
    else if (status != due || due != GG_ERROR_VALUE || question.alpha == 0) /* a chosen alpha may diverge in both */
        passed = report(status == GG_OK ? "the serial run" : "the run", work->error.message);
    gg_result_free(result);
    gg_result_free(expected);
    return passed;
}

/* Against the rows themselves, and last, since some strategies renumber the graph in place for a while. */
static bool check_rows(trial *work) {
    const shape *rows = &work->drawn.rows;
    size_t count = 0;
    uint64_t *arcs = shape_arcs(&count, rows, NULL, work->drawn.direction == GG_UNDIRECTED);
    uint64_t *offsets = calloc(rows->vertices + 1, sizeof *offsets);
    gg_vertex *targets = calloc(count + 1, sizeof *targets);
    bool same = gg_graph_describe(work->graph)->arcs == count &&
                gg_graph_to_csr(offsets, targets, NULL, work->graph, &on_one_thread, &work->error) == GG_OK;
    for (size_t arc = 0; same && arc < count; arc++) {
        const uint64_t from = arcs[arc] >> 32;
        same = targets[arc] == (gg_vertex)arcs[arc] && offsets[from] <= arc && arc < offsets[from + 1];
    }
    free(arcs);
    free(offsets);
    free(targets);
    return same || report("the graph has other arcs than its rows", work->error.message);
}

/* On a small card even a small graph takes several turns of each loop over the grid. */
static void draw_card(uint64_t *seed) {
    static const char *const sizes[] = {"0", "0", "1", "2", "3", "17"};
    const char *size = sizes[BELOW(sizeof sizes / sizeof *sizes)];
    (void)setenv("GPUGRAPH_MULTIPROCESSORS", size, 1);
    tell(", GPUGRAPH_MULTIPROCESSORS=%s\n", size);
}

bool trial_run(const trial_scope *scope, uint64_t number) {
    trial work = {.scope = scope, .seed = number * 0x9e3779b97f4a7c15U, .ordering = "none"};
    uint64_t *seed = &work.seed;
    work.seed ^= work.seed >> 29;
    awkward_draw(&work.drawn, seed);
    story[0] = '\0';
    tell("graph %" PRIu64 ": %s, %zu rows", number, work.drawn.description, work.drawn.rows.count);
    draw_card(seed);
    bool passed = make_graphs(&work);
    for (int i = 0; passed && i < QUESTIONS; i++)
        passed = (!ONE_IN(5) || reorder(&work)) && ask(&work);
    passed = passed && check_rows(&work);
    gg_graph_free(work.graph);
    gg_graph_free(work.serial);
    awkward_release(&work.drawn);
    return passed;
}
