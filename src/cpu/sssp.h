/* What the CPU's searches for shortest paths share.
 *
 * They handle a distance as a code: the integer itself, or the bits of the double, which sort as the doubles do.
 * A loop that is inlined with a constant form then has only that form's instructions. */
#ifndef GG_CPU_SSSP_H
#define GG_CPU_SSSP_H

#include <string.h>

#include "cpu/store.h"

#define GG_BY_FORM static inline __attribute__((always_inline))

typedef uint64_t __attribute__((may_alias)) gg_code;

typedef struct gg_cpu_paths {
    gg_cpu_store *store;
    const gg_job *job;
    gg_csr out;
    gg_sssp_task task;
    gg_code limit;
} gg_cpu_paths;

GG_BY_FORM gg_code gg_encode(gg_length_form form, double distance) {
    if (form != GG_LENGTH_DOUBLES)
        return distance < UINT32_MAX ? (uint32_t)distance : UINT32_MAX;
    gg_code code = 0;
    memcpy(&code, &distance, sizeof code);
    return code;
}

GG_BY_FORM double gg_decode(gg_length_form form, gg_code code) {
    double distance = (uint32_t)code;
    if (form == GG_LENGTH_DOUBLES)
        memcpy(&distance, &code, sizeof code);
    return distance;
}

GG_BY_FORM gg_code gg_code_at(gg_length_form form, const void *distances, gg_vertex vertex) {
    return form == GG_LENGTH_DOUBLES ? __atomic_load_n((const gg_code *)distances + vertex, __ATOMIC_RELAXED)
                                     : __atomic_load_n((const uint32_t *)distances + vertex, __ATOMIC_RELAXED);
}

GG_BY_FORM void gg_set_code(gg_length_form form, void *distances, gg_vertex vertex, gg_code code) {
    if (form == GG_LENGTH_DOUBLES)
        ((gg_code *)distances)[vertex] = code;
    else
        ((uint32_t *)distances)[vertex] = (uint32_t)code;
}

GG_BY_FORM gg_code gg_code_across(gg_length_form form, gg_code from, const void *lengths, uint64_t arc) {
    if (form == GG_LENGTH_DOUBLES)
        return gg_encode(form, gg_decode(form, from) + ((const double *)lengths)[arc]);
    return from + (form == GG_LENGTH_BYTES ? ((const uint8_t *)lengths)[arc] : ((const uint32_t *)lengths)[arc]);
}

/* Each starts from distances that are 0 at the sources and unreached elsewhere. */
gg_status gg_cpu_dijkstra(const gg_cpu_paths *search);
gg_status gg_cpu_delta_step(const gg_cpu_paths *search);

/* Fills in the task's parents from finished distances. */
gg_status gg_cpu_nearer_parents(const gg_cpu_paths *search);

#endif
