/* A trial is a few calls of the public API. The first makes a graph, and failures are injected into the last. */
#ifndef GG_TESTS_FAULTS_TRIAL_H
#define GG_TESTS_FAULTS_TRIAL_H

#include <gpugraph/gpugraph.h>

enum { MOST_STEPS = 4 };

/* What the steps have made so far, and how the next one is to run. */
typedef struct scene {
    gg_graph *graph;
    gg_result *result;
    uint64_t figures; /* a hash of what a step returned in the caller's memory */
    const gg_execution *execution;
    gg_error error;
} scene;

typedef struct trial trial;
typedef gg_status step(scene *now, const trial *plan);

struct trial {
    const char *name;
    step *steps[MOST_STEPS];
    gg_execution before, during; /* for the earlier steps, and for the last */
    const char *phase;           /* that the last must report, which shows that it took the intended path */
    bool recovers;               /* it must succeed despite one failure of the GPU */
    bool sampled;                /* only calls with a new stack fail */

    const char *input, *output; /* names for test_path(); an output lies in "out/" */
    gg_load_options load;       /* its direction, weights and width hold for arrays and generators too */
    uint64_t budget;
    const char *generator;
    uint32_t scale, isolated; /* arrays have 2^scale vertices with edges, and then these */
    gg_type id_type;          /* of arrays; 0 numbers the vertices */
    const char *ordering;     /* NULL gives positions */
    gg_algorithm algorithm;
    const char *strategy;
    gg_write_options write;
};

step load_file, load_pipe, load_bounded, generate, from_edges, from_csr;
step reorder, run, verify, measure, list_ids, copy_rows, read_permutation, read_weights, describe_device;
step write_graph, write_result, write_permutation, write_degrees, write_bytes;

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);

/* Takes the steps on the CPU with no failure, for the file that they write. */
void perform(const trial *plan);

/* Fails each call of the last step in turn. A call whose stack is new to this process and back end also fails from then
 * on. Prints each case that goes wrong, and goes on. */
void sweep(const trial *plan);

/* Likewise for each of the back end's strategies for an algorithm, and for each ordering that can be had. */
void sweep_strategies(trial plan, gg_backend backend);
void sweep_orderings(trial plan);

/* Prints how many failures were injected since the last call. Returns whether there were some, and none went wrong. */
bool sweeps_passed(const char *topic);

#endif
