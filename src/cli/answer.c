#include "answer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "message.h"

#define ROUNDING 1e-9 /* as a share of the L1 norm; sums in another order differ by far less */

/* SplitMix64's finalizer, which is one to one. */
static uint64_t mix(uint64_t value) {
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9U;
    value = (value ^ value >> 27) * 0x94D049BB133111EBU;
    return value ^ value >> 31;
}

gg_vertex draw_vertex(uint64_t seed, int draw, uint64_t vertices) {
    return (gg_vertex)(mix(mix(seed) + (uint64_t)draw * 0x9E3779B97F4A7C15U) % vertices);
}

static uint64_t digest_of(answer_values values, uint64_t vertices) {
    uint64_t digest = 0;
    for (uint64_t vertex = 0; values.integers && vertex < vertices; vertex++)
        digest += mix(vertex << 32 | values.integers[vertex]);
    for (uint64_t vertex = 0; values.counts && vertex < vertices; vertex++)
        digest += mix(mix(vertex) + values.counts[vertex]);
    return digest;
}

static bool reals_agree(const double *right, const double *found, uint64_t vertices) {
    double distance = 0;
    double norm = 0;
    for (uint64_t vertex = 0; vertex < vertices; vertex++) {
        distance += found[vertex] == right[vertex] ? 0 : fabs(found[vertex] - right[vertex]);
        norm += isfinite(right[vertex]) ? fabs(right[vertex]) : 0;
    }
    return distance <= ROUNDING * norm;
}

gg_status check_answer(known_answer *right, answer_values values, const gg_result *result, gg_graph *graph,
                       const gg_execution *execution, gg_error *error) {
    const uint64_t vertices = gg_graph_describe(graph)->vertices;
    const uint64_t digest = digest_of(values, vertices);
    if (right->known) {
        if (digest == right->digest && (!values.reals || reals_agree(right->reals, values.reals, vertices)))
            return GG_OK;
        return FAIL(error, GG_ERROR_WRONG_ANSWER, "the %s differ from the verified ones; please report this",
                    values.name);
    }
    TRY(gg_result_verify(result, graph, execution, error));
    if (values.reals) {
        right->reals = calloc(vertices + 1, sizeof *right->reals);
        if (!right->reals)
            return OUT_OF_MEMORY(error);
        memcpy(right->reals, values.reals, vertices * sizeof *right->reals);
    }
    right->known = true;
    right->digest = digest;
    return GG_OK;
}

sketch sketch_of(answer_values values, uint64_t vertices) {
    sketch out = {.made = true, .digest = digest_of(values, vertices)};
    for (uint64_t vertex = 0; values.reals && vertex < vertices; vertex++) {
        const double value = values.reals[vertex];
        const uint64_t signs = mix(vertex + 1);
        if (!isfinite(value)) {
            out.digest += mix(signs + (isnan(value) ? 1 : 0));
            continue;
        }
        out.norm += fabs(value);
        for (int i = 0; i < SKETCH_SUMS; i++)
            out.sums[i] += value * (2 * (int)(signs >> i & 1) - 1);
    }
    return out;
}

bool sketches_agree(const sketch *a, const sketch *b) {
    bool agree = a->made && b->made && a->digest == b->digest;
    for (int i = 0; i < SKETCH_SUMS; i++)
        agree &= fabs(a->sums[i] - b->sums[i]) <= ROUNDING * a->norm;
    return agree;
}
