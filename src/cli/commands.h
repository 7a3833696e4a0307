/* The table of commands, and the state that one command carries from its arguments to its summary.
 *
 * A command is one file that defines a `command`, and one entry in commands.c. */
#ifndef GG_CLI_COMMANDS_H
#define GG_CLI_COMMANDS_H

#include <gpugraph/gpugraph.h>

#include "answer.h"
#include "options.h"
#include "screen.h"

typedef struct command command;

typedef enum verdict { VERDICT_UNCHECKED = 0, VERDICT_RIGHT, VERDICT_WRONG } verdict;

/* An ordering as the summary tells of it. */
typedef struct ordering_note {
    char method[32];  /* empty if none was chosen */
    const char *file; /* that it was read from, or NULL */
    bool stored;      /* whether it came with a snapshot */
    uint32_t parts;
    uint64_t edge_cut;
} ordering_note;

typedef struct invocation {
    const command *command;
    settings given;
    gg_execution execution;
    gg_ranks *ranks; /* NULL unless mpirun started several, and once they are dismissed */
    int rank_count;
    gg_graph *graph;    /* NULL until loaded, and in commands that take none */
    gg_result *result;  /* NULL until an algorithm has run */
    gg_vertex *leaders; /* what leads the result, best first */
    size_t leader_count;
    bool generated;
    ordering_note ordering;
    double permutation_seconds, reorder_seconds; /* reading such a file, and changing the ordering */
    ordering_note earlier_ordering;              /* this and the next three are for `reorder` */
    gg_locality before, after;
    const struct picture *plot;
    gg_write_report written;
    verdict verified;
    bool partly_done; /* the summary is printed even if the command fails */
    double verify_seconds, write_seconds, total_seconds;
    gg_error error;
} invocation;

/* What the driver needs to run a command that computes a value for each vertex. */
typedef struct algorithm {
    gg_algorithm id;
    gg_status (*check)(invocation *call);   /* refuses its own options before the graph is loaded; may be NULL */
    gg_status (*compute)(invocation *call); /* sets `call->result` from `call->graph` */
    void (*warn)(const invocation *call);   /* says what is doubtful about `call->result`; may be NULL */

    /* The rest is for `bench`, and all of it is optional. */
    const char *title;
    bool from_source;                                 /* it is timed from several, each given as --source */
    answer_values (*values)(const gg_result *result); /* without it, every answer goes through gg_result_verify() */
    uint32_t (*iterations)(const gg_result *result);  /* if each of them takes every arc */
    unsigned value_bytes;                             /* of what it keeps for a vertex; 0 means 4 */
} algorithm;

struct json_t;

struct command {
    const char *name;
    const char *operand;     /* what the help calls its one operand; NULL if it takes none */
    const char *summary;     /* a line in the list of commands */
    const char *description; /* a paragraph in its own help */
    const char *example;     /* arguments */
    unsigned option_groups;
    bool any_operands;          /* whether it takes none or several, in place of exactly one */
    bool keeps_weights;         /* whether it loads whatever weights a file has */
    const algorithm *algorithm; /* NULL unless `run` is run_algorithm() */
    /* A flag can turn a command into a variant with an algorithm of its own, which only `bench` knows by its name. */
    const command *variant;
    const command *base; /* of a variant */
    const char *flag;    /* likewise, without its dashes */
    gg_status (*run)(invocation *call);
    /* Its own part of the summary. `show` is called twice, first only to measure. */
    void (*show)(screen *out, const invocation *call);
    void (*conclude)(screen *out, const invocation *call); /* the text summary's last words; may be NULL */
    struct json_t *(*to_json)(const invocation *call);     /* NULL from it means out of memory */
};

/* In the order of the help; NULL past the last. */
const command *command_at(size_t index);

/* The commands that have an algorithm, each followed by its variant; NULL past the last. */
const command *algorithm_at(size_t index);

/* The word that runs it. */
const char *word_of(const command *topic);

/* Fails with GG_ERROR_ARGUMENT. */
gg_status command_find(const command **out, const char *name, gg_error *error);

#endif
