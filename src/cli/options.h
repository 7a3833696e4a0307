/* The table of options, from which the parser, the help, the man page and the completions are made, and the settings
 * that it fills. */
#ifndef GG_CLI_OPTIONS_H
#define GG_CLI_OPTIONS_H

#include <gpugraph/gpugraph.h>

typedef struct number {
    uint64_t value;
    bool given;
} number;

typedef struct real {
    double value;
    bool given;
} real;

typedef struct text_list {
    const char **items;
    size_t count;
} text_list;

/* What the command line says. Text points into argv, and is NULL where the option is absent. */
typedef struct settings {
    const char *operand;
    text_list operands; /* of a command that takes any number */
    text_list sources;
    const char *target, *output, *read_format, *write_format, *backend, *strategy, *personalize, *precision;
    const char *member, *columns, *delimiter, *vertices, *duplicates;
    const char *reorder, *method, *permutation, *plot;
    number max_depth, max_iterations, iterations, scale, edge_factor, seed, device, threads, repeat, top, parts;
    real damping, tolerance;
    real alpha;
    const char *community_method;
    bool parents, weighted, verify, reverse, bipartite, directed, undirected, weights, wide_index, json, quiet, help;
    bool header, no_header, raw_ids, no_weights, trace;
    const char *methods, *report;
    real max_distance;
    real time_limit;
    const char *algorithms, *baseline;
    number source_count, max_scale;
    bool sweep, strong;
    number samples;
    number memory;
    bool normalize;
    number device_memory, chunk_arcs;
} settings;

/* A command takes whole groups of options. */
typedef enum option_group {
    OPTIONS_SEARCH = 1 << 0,
    OPTIONS_BFS = 1 << 1,
    OPTIONS_PAGERANK = 1 << 2,
    OPTIONS_ITERATION = 1 << 3,
    OPTIONS_GENERATE = 1 << 4,
    OPTIONS_RUN = 1 << 5,
    OPTIONS_READ = 1 << 6,
    OPTIONS_SHAPE = 1 << 7,
    OPTIONS_MACHINE = 1 << 8,
    OPTIONS_TABLE = 1 << 9,
    OPTIONS_SUMMARY = 1 << 10,
    OPTIONS_CONVERT = 1 << 11,
    OPTIONS_INFO = 1 << 12,
    OPTIONS_REORDER = 1 << 13,
    OPTIONS_BENCH = 1 << 14,
    OPTIONS_STUDY = 1 << 15,
    OPTIONS_SSSP = 1 << 16,
    OPTIONS_BETWEENNESS = 1 << 17,
    OPTIONS_COMPONENTS = 1 << 18,
    OPTIONS_KATZ = 1 << 19,
    OPTIONS_COMMUNITIES = 1 << 20,

    OPTIONS_OF_MAKING_A_GRAPH = OPTIONS_SHAPE | OPTIONS_MACHINE | OPTIONS_SUMMARY,
    OPTIONS_OF_LOADING_A_GRAPH = OPTIONS_OF_MAKING_A_GRAPH | OPTIONS_READ | OPTIONS_TABLE,
    OPTIONS_OF_AN_ALGORITHM = OPTIONS_OF_LOADING_A_GRAPH | OPTIONS_RUN,
} option_group;

typedef enum option_kind { OPTION_FLAG, OPTION_TEXT, OPTION_LIST, OPTION_NUMBER, OPTION_REAL, OPTION_SIZE } option_kind;

typedef struct option_spec {
    option_group group;
    char letter; /* 0 if it has no short form */
    const char *name;
    const char *value; /* what the help calls its value; NULL for a flag */
    const char *help;
    option_kind kind;
    size_t offset;        /* of its field in `settings` */
    uint64_t least, most; /* the range of a whole number */
    const char *choices;  /* words that a shell offers for its value, where the library has no list; or NULL */
} option_spec;

#define OPTION_CAPACITY 128
#define MAX_SCALE 30
#define FIRST_SWEEP_SCALE 10
#define MOST_BENCH_SOURCES 64
#define DEFAULT_SEED 1

/* In the order of the help; NULL past the last. Two groups may give one name different meanings. */
const option_spec *option_at(size_t index);

/* The first option in `groups` after `previous`, which is NULL at the start; NULL past the last. */
const option_spec *next_option(const option_spec *previous, unsigned groups);

/* The heading under which the help lists a group. */
const char *option_heading(option_group group);

void settings_release(settings *given);

#endif
