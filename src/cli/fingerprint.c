#include "fingerprint.h"

#include <math.h>
#include <stdlib.h>

#include "message.h"
#include "progress.h"
#include "text.h"

#define ROUNDING 1e-9 /* sums in another order differ by far less */

gg_status take_fingerprint(gg_result **out, invocation *call) {
    const double start = now();
    const uint64_t vertices = gg_graph_describe(call->graph)->vertices;
    double *vector = calloc(vertices + 1, sizeof *vector);
    if (!vector)
        return OUT_OF_MEMORY(&call->error);
    unsigned short state[3] = {1, 2, 3};
    for (uint64_t vertex = 0; vertex < vertices; vertex++)
        vector[vertex] = 1 + erand48(state);
    gg_execution execution = call->execution;
    execution.backend = GG_BACKEND_CPU;
    const gg_pagerank_options step = {.struct_size = sizeof step,
                                      .execution = &execution,
                                      .strategy = "serial",
                                      .personalization = vertices ? vector : NULL,
                                      .iterations = 1};
    const gg_status status = gg_pagerank(out, call->graph, &step, &call->error);
    free(vector);
    call->verify_seconds += now() - start;
    return status;
}

static gg_status refuse(invocation *call, gg_vertex vertex, const char *problem) {
    call->verified = VERDICT_WRONG;
    return FAIL(&call->error, GG_ERROR_WRONG_ANSWER, "the ordering %s went wrong: vertex %s %s; please report this",
                call->ordering.method, id_of(call->graph, vertex).text, problem);
}

static gg_status check_positions(invocation *call, uint64_t vertices) {
    const gg_vertex *positions = gg_graph_order(call->graph)->positions;
    if (!positions)
        return GG_OK;
    bool *taken = calloc(vertices + 1, sizeof *taken);
    if (!taken)
        return OUT_OF_MEMORY(&call->error);
    gg_vertex vertex = 0;
    for (; vertex < vertices && positions[vertex] < vertices && !taken[positions[vertex]]; vertex++)
        taken[positions[vertex]] = true;
    free(taken);
    return vertex == vertices ? GG_OK : refuse(call, vertex, "has no position of its own");
}

static gg_status compare(invocation *call, const double *before, const double *after, uint64_t vertices) {
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        if (!(fabs(before[vertex] - after[vertex]) <= ROUNDING * before[vertex]))
            return refuse(call, vertex, "has other edges than before");
    call->verified = VERDICT_RIGHT;
    return GG_OK;
}

gg_status verify_ordering(invocation *call, const gg_result *before) {
    const uint64_t vertices = gg_graph_describe(call->graph)->vertices;
    gg_result *after = NULL;
    TRY(check_positions(call, vertices));
    TRY(take_fingerprint(&after, call));
    const gg_status status =
        compare(call, gg_pagerank_answer_of(before)->ranks, gg_pagerank_answer_of(after)->ranks, vertices);
    gg_result_free(after);
    return status;
}
