#include "graph/order.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

#define GRAIN (1 << 15)

gg_status gg_order_allocate(gg_order *out, uint32_t vertices, gg_error *error) {
    *out = (gg_order){0};
    GG_TRY(gg_require_memory(2.0 * sizeof(gg_vertex) * vertices, "an ordering", error));
    GG_TRY(GG_NEW(out->positions, vertices, error));
    return GG_NEW(out->occupants, vertices, error);
}

void gg_order_release(gg_order *order) {
    free(order->positions);
    free(order->occupants);
    *order = (gg_order){0};
}

void gg_invert(gg_vertex *inverse, const gg_vertex *permutation, uint32_t vertices, const gg_job *job) {
#pragma omp parallel for num_threads(gg_job_team(job, vertices, GRAIN))
    for (gg_vertex index = 0; index < vertices; index++)
        inverse[permutation[index]] = index;
}

static gg_vertex first_fault(gg_vertex *inverse, const gg_vertex *numbers, uint32_t vertices) {
    memset(inverse, 0xff, vertices * sizeof *inverse);
    for (gg_vertex index = 0; index < vertices; index++) {
        if (numbers[index] >= vertices || inverse[numbers[index]] != GG_NO_VERTEX)
            return index;
        inverse[numbers[index]] = index;
    }
    return GG_NO_VERTEX;
}

/* Of two indices with one number, only one can find itself there afterwards. */
gg_vertex gg_invert_checked(gg_vertex *inverse, const gg_vertex *numbers, uint32_t vertices, const gg_job *job) {
    uint32_t found = 0;
#pragma omp parallel num_threads(gg_job_team(job, vertices, GRAIN)) reduction(+ : found)
    {
#pragma omp for
        for (gg_vertex index = 0; index < vertices; index++)
            if (numbers[index] < vertices)
                __atomic_store_n(&inverse[numbers[index]], index, __ATOMIC_RELAXED);
#pragma omp for
        for (gg_vertex index = 0; index < vertices; index++)
            found += numbers[index] < vertices && inverse[numbers[index]] == index;
    }
    return found == vertices ? GG_NO_VERTEX : first_fault(inverse, numbers, vertices);
}
