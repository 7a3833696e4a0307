/* From the options and the machine to the graphs, rows and curves of a benchmark. */
#include <math.h>
#include <string.h>

#include "bench.h"
#include "input.h"
#include "message.h"

enum { SHAPES = 3, SOURCES = 16, DEFAULT_SET_SOURCES = 8, MANY_THREADS = 8, FEW_ALGORITHMS = 3 };

/* What building a generated graph takes, at 32 arcs a vertex, and as much again to spare. */
#define HOST_BYTES_A_VERTEX 1536.0
#define CARD_BYTES_A_VERTEX 1024.0

static bool is_named(const char *name, const char *entry, size_t length) {
    return strlen(name) == length && strncmp(name, entry, length) == 0;
}

static gg_status choose_algorithm(bool *wanted, const char *entry, size_t length, gg_error *error) {
    char names[GG_MESSAGE_SIZE / 2] = "";
    const command *each = NULL;
    for (size_t i = 0; i < MOST_ALGORITHMS && (each = algorithm_at(i)); i++) {
        if (is_named(each->name, entry, length)) {
            wanted[i] = true;
            return GG_OK;
        }
        append(names, sizeof names, "%s%s", names[0] ? "," : "", each->name);
    }
    return MISUSE(error, "--algorithms cannot have \"%.*s\"; use some of %s", (int)length, entry, names);
}

gg_status plan_algorithms(bench *work, invocation *call) {
    bool wanted[MOST_ALGORITHMS] = {false};
    for (const char *rest = call->given.algorithms; rest;) {
        const size_t length = strcspn(rest, ",");
        TRY(choose_algorithm(wanted, rest, length, &call->error));
        rest = rest[length] ? rest + length + 1 : NULL;
    }
    const command *each = NULL;
    for (size_t i = 0; i < MOST_ALGORITHMS && (each = algorithm_at(i)); i++)
        if (wanted[i] || !call->given.algorithms)
            work->algorithms[work->algorithm_count++] = each;
    return GG_OK;
}

static unsigned scale_that_fits(unsigned wanted, const bench *work) {
    double vertices = (double)work->machine.memory_bytes / HOST_BYTES_A_VERTEX;
    if (has_gpu(work))
        vertices = fmin(vertices, (double)work->machine.gpu.free_bytes / CARD_BYTES_A_VERTEX);
    return (unsigned)fmax(fmin(wanted, log2(vertices)), FIRST_SWEEP_SCALE);
}

/* Reading the file again for each rung takes the cores' time, and each GPU rung adds the start of a context. So does
 * each further algorithm, and some are not linear. */
static unsigned default_scale(const bench *work, const settings *given) {
    const int threads = work->machine.threads;
    const bool roomy = threads >= MANY_THREADS && work->algorithm_count <= FEW_ALGORITHMS;
    unsigned wanted = roomy ? 21 : 20U - (threads == 1) - (threads < 4 && has_gpu(work));
    for (size_t room = FEW_ALGORITHMS; room < work->algorithm_count; room *= 2)
        wanted -= 2;
    const unsigned scale = scale_that_fits(wanted, work);
    return given->max_scale.given && given->max_scale.value < scale ? (unsigned)given->max_scale.value : scale;
}

static void add_graph(bench *work, const char *name, const char *shape) {
    for (size_t i = 0; i < work->graph_count; i++)
        if (strcmp(work->graphs[i].name, name) == 0)
            return;
    bench_graph *graph = &work->graphs[work->graph_count++];
    graph->name = name;
    graph->shape = shape;
    graph->generated = generator_in(name);
    graph->input = -1;
    graph->patience = shape ? fmin(1, (double)FEW_ALGORITHMS / (double)work->algorithm_count) : 1;
}

static gg_status plan_graphs(bench *work, invocation *call) {
    static const char *const kinds[SHAPES][2] = {{"kron", "skewed"}, {"uniform", "uniform"}, {"grid", "deep"}};
    const settings *given = &call->given;
    work->graphs = allocate_shared(given->operands.count + SHAPES, sizeof *work->graphs);
    if (!work->graphs)
        return OUT_OF_MEMORY(&call->error);
    for (size_t i = 0; i < given->operands.count; i++)
        add_graph(work, given->operands.items[i], NULL);
    const bool default_set = given->operands.count == 0 && (!given->sweep || given->report || given->baseline);
    for (size_t i = 0; default_set && i < SHAPES; i++) {
        work->graphs[i].made_name = phrase_of("%s:%u", kinds[i][0], default_scale(work, given) - (i > 0));
        add_graph(work, work->graphs[i].made_name.text, kinds[i][1]);
    }
    const uint32_t usual = default_set ? DEFAULT_SET_SOURCES : SOURCES;
    work->wanted_sources = given->source_count.given ? (uint32_t)given->source_count.value : usual;
    return GG_OK;
}

/* The CPU's come first. */
static size_t rungs_of(const command *topic, const bench *work) {
    size_t count = 0;
    const gg_strategy *rung = NULL;
    while ((rung = gg_strategy_at(topic->algorithm->id, count)) && (rung->backend == GG_BACKEND_CPU || has_gpu(work)))
        count++;
    return count;
}

static gg_status plan_rows(bench *work, gg_error *error) {
    size_t rungs = 0;
    for (size_t i = 0; i < work->algorithm_count; i++)
        rungs += rungs_of(work->algorithms[i], work);
    ladder *next = allocate_shared(work->graph_count * work->algorithm_count, sizeof *next);
    work->rows = allocate_shared(work->graph_count * rungs, sizeof *work->rows);
    if (!next || !work->rows)
        return OUT_OF_MEMORY(error);
    for (bench_graph *graph = work->graphs; graph < work->graphs + work->graph_count; graph++) {
        graph->ladders = next;
        for (size_t i = 0; i < work->algorithm_count; i++, next++) {
            const command *topic = work->algorithms[i];
            *next = (ladder){.graph = graph,
                             .command = topic,
                             .rows = work->rows + work->row_count,
                             .row_count = rungs_of(topic, work)};
            for (size_t rung = 0; rung < next->row_count; rung++)
                work->rows[work->row_count++] =
                    (bench_row){.ladder = next, .rung = gg_strategy_at(topic->algorithm->id, rung)};
        }
    }
    return GG_OK;
}

static gg_status plan_sweep(bench *work, invocation *call) {
    const int threads = work->machine.threads;
    const unsigned wanted = threads >= MANY_THREADS ? 24 : threads >= 4 ? 22 : 20;
    const number asked = call->given.max_scale;
    work->last_scale = asked.given ? (unsigned)asked.value : scale_that_fits(wanted, work);
    work->curves = allocate_shared(SWEEP_KINDS * work->algorithm_count, sizeof *work->curves);
    if (!work->curves)
        return OUT_OF_MEMORY(&call->error);
    work->curve_count = SWEEP_KINDS * work->algorithm_count;
    for (size_t i = 0; i < work->curve_count; i++) {
        work->curves[i].kind = i % SWEEP_KINDS ? "grid" : "kron";
        work->curves[i].command = work->algorithms[i / SWEEP_KINDS];
    }
    return GG_OK;
}

gg_status plan_bench(bench *work, invocation *call) {
    work->seed = seed_of(&call->given);
    TRY(plan_graphs(work, call));
    TRY(plan_rows(work, &call->error));
    return call->given.sweep ? plan_sweep(work, call) : GG_OK;
}
