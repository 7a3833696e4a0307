/* A benchmark: what is to be measured, and what was.
 *
 * This process only plans, watches and shows. Graphs and the GPU are touched by children (child.h), which write their
 * findings straight into these structs, so all of them lie in shared memory. */
#ifndef GG_CLI_BENCH_H
#define GG_CLI_BENCH_H

#include "machine.h"
#include "whole.h"

enum { MOST_ALGORITHMS = 32, MOST_GROUPS = 16, SOURCE_ID_BYTES = 4096, SWEEP_KINDS = 2 };

typedef enum change { CHANGE_UNKNOWN = 0, CHANGE_NONE, CHANGE_FASTER, CHANGE_SLOWER, CHANGE_LOST } change;

/* One rung on one graph. */
typedef struct bench_row {
    const struct ladder *ladder;
    const gg_strategy *rung;
    timing compute; /* its outcome is the row's */
    gg_error problem;
    uint32_t sources, runs;               /* that the median is over; the runs are those from all sources */
    double by_source[MOST_BENCH_SOURCES]; /* the median from each, in their order */
    double teps;
    timing whole;
    uint32_t whole_runs;
    uint64_t host_bytes;
    receipt first;        /* from the whole command */
    double first_seconds; /* of compute from the first source, which the counts are for */
    bool traced, counted;
    double arcs_examined, bytes_moved; /* 0 if unknown */
    timing earlier;                    /* in --baseline */
    uint32_t earlier_sources, earlier_runs;
    change change;
} bench_row;

/* One algorithm on one graph. */
typedef struct ladder {
    struct bench_graph *graph;
    const command *command;
    bench_row *rows;
    size_t row_count;
    bool asked[GG_BACKEND_CUDA + 1];              /* whether that back end's `auto` has been tried */
    const bench_row *chosen[GG_BACKEND_CUDA + 1]; /* what it takes for repeated runs, or NULL */
    const bench_row *chosen_once;                 /* what the CPU's takes for a single run */
} ladder;

/* Neighbouring levels of a search. */
typedef struct level_group {
    uint32_t first, last;
    uint64_t vertices; /* in all of their frontiers */
    uint64_t bin_vertices[GG_BINS], bin_arcs[GG_BINS];
    char kind[16]; /* of the default rung's steps, or "mixed" */
} level_group;

typedef struct frontier {
    const bench_row *steered, *binned; /* whose traces gave the kinds and the bins; NULL for none */
    level_group groups[MOST_GROUPS];
    uint32_t group_count, group_levels;
} frontier;

typedef struct bench_source {
    gg_vertex vertex;
    uint64_t edges; /* that a search from it reaches */
} bench_source;

typedef struct bench_graph {
    const char *name;
    const char *shape; /* "skewed" and so on in the default set, and otherwise NULL */
    phrase made_name;
    bool generated, loaded;
    gg_error problem; /* why it was not loaded */
    int input;        /* the temporary file that stands for it, or -1 */
    uint64_t vertices, edges, loops;
    uint64_t earlier_edges; /* in --baseline, or 0 */
    bool directed;
    double time_limit;
    double patience; /* the share of the usual time that its rows get for repeats */
    bench_source sources[MOST_BENCH_SOURCES];
    uint32_t source_count;
    char first_source[SOURCE_ID_BYTES];
    ladder *ladders; /* one for each algorithm */
    frontier frontier;
} bench_graph;

/* A command from start to exit, that without the start and exit of the process and of the GPU, and the algorithm alone.
 */
typedef enum span { SPAN_WHOLE, SPAN_WORK, SPAN_COMPUTE, SPANS } span;

typedef struct sweep_time {
    outcome outcome;
    double seconds[SPANS]; /* the least */
    uint32_t runs;
    gg_backend taken;
} sweep_time;

typedef struct sweep_point {
    bool used;
    sweep_time times[GG_BACKEND_CUDA + 1];
    sketch verified;
    gg_error problem;
} sweep_point;

typedef struct curve {
    const char *kind;
    const command *command;
    sweep_point points[MAX_SCALE + 1]; /* by scale */
} curve;

typedef struct bench {
    machine machine;
    gg_error no_gpu;                   /* why, if the GPU has no name */
    char caveats[4 * GG_MESSAGE_SIZE]; /* a line for each way in which --baseline is not like this run */
    double copy_rate;
    uint64_t seed;
    const command *algorithms[MOST_ALGORITHMS];
    size_t algorithm_count;
    uint32_t wanted_sources;
    bench_graph *graphs;
    size_t graph_count;
    bench_row *rows; /* by graph, algorithm and rung */
    size_t row_count;
    curve *curves; /* by algorithm and kind */
    size_t curve_count;
    unsigned last_scale;
} bench;

extern const char build_commit[];

static inline bool has_gpu(const bench *work) {
    return work->machine.gpu.name[0];
}

/* bench_plan.c */
gg_status plan_algorithms(bench *work, invocation *call);
gg_status plan_bench(bench *work, invocation *call); /* which needs the machine */

/* bench_probe.c: describes the machine, and fails only if --backend cuda cannot be had */
gg_status probe_machine(bench *work, invocation *call);

/* bench_input.c */
/* Sets `loaded` or `problem`. Only what spoils the whole benchmark is a failure. */
gg_status prepare_graph(bench_graph *graph, const bench *work, invocation *call);
/* The options of the machine, and those that read a prepared graph or make a generated one. */
settings settings_to_read(const bench_graph *graph, const settings *given, gg_backend backend);
settings settings_to_generate(const char *operand, const settings *given, gg_backend backend);

/* bench_sources.c: `call` has the graph, which has an edge between two vertices */
gg_status choose_bench_sources(bench_graph *graph, const bench *work, invocation *call);

/* bench_measure.c: a row that fails is kept as such */
gg_status measure_graphs(bench *work, invocation *call);

/* bench_compute.c: settles each row of the graph whose whole command has run */
gg_status measure_compute(bench_graph *graph, const bench *work, invocation *call);

/* bench_counts.c: these read the traced run of a row */
void count_bytes(bench_row *row, const gg_result *traced, const gg_graph_info *graph);
bool shows_frontier(const bench_row *row, const bench *work);
void note_frontier(const bench_row *row, const gg_result *traced, const bench *work);

/* bench_sweep.c */
gg_status measure_sweep(bench *work, invocation *call);

/* bench_baseline.c */
gg_status read_baseline(bench *work, invocation *call);
void compare_with_baseline(bench *work);

#endif
