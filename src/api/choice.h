/* How `auto` chooses between the CPU and the GPU, and what it tells the user. */
#ifndef GG_API_CHOICE_H
#define GG_API_CHOICE_H

#include "api/call.h"

typedef struct gg_choice {
    gg_backend backend;
    bool fell_back;
    char reason[GG_MESSAGE_SIZE + 64];
} gg_choice;

/* What remains to be done to a graph before its algorithm runs. */
typedef enum gg_work {
    GG_WORK_READ,
    GG_WORK_GENERATE,
    GG_WORK_GENERATE_LATTICE,
    GG_WORK_REBUILD,
    GG_WORK_UPLOAD
} gg_work;

/* A run that the CPU ends sooner than this gains nothing even from a GPU that holds the graph. */
#define GG_LEAST_GPU_SECONDS 0.5e-3

/* As much as is known of a graph when the choice is made. */
typedef struct gg_load {
    gg_work work;
    uint64_t arcs;
    uint64_t deep_vertices; /* all of them if it looks like a road or a mesh, and otherwise 0 */
    double spent_seconds;   /* on the CPU by earlier runs on this graph, which a GPU would have shortened */
} gg_load;

void gg_choose(gg_choice *choice, gg_backend backend, const char *reason);

/* Takes the back end that was asked for, or weighs the CPU's time against the GPU's start-up. */
void gg_choose_by_cost(gg_choice *choice, const gg_call *call, gg_load load);

/* Whether `status` is a failure of a GPU that `auto` chose. If so, the choice becomes the CPU and quotes the error. */
bool gg_fall_back(gg_choice *choice, const gg_call *call, gg_status status);

#endif
