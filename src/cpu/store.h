/* A graph in host memory, with what is cached on it, and the functions behind the back end's table. */
#ifndef GG_CPU_STORE_H
#define GG_CPU_STORE_H

#include "cpu/cpu.h"
#include "cpu/oriented.h"
#include "cpu/scatter.h"
#include "reorder/pattern.h"

enum { GG_CPU_SPARES = 5 };

typedef struct gg_cpu_store {
    gg_store base;
    gg_csr transpose;            /* made on first need; never for a symmetric graph */
    gg_vertex *queue;            /* a place for each vertex */
    uint64_t *bitmaps;           /* two, of a bit for each vertex */
    uint64_t *has_in_arcs;       /* a bit for each vertex */
    uint32_t *heap_places;       /* a place for each vertex */
    struct gg_stepper *steppers; /* the buckets of each thread of delta-stepping */
    int stepper_count;
    double *path_memory;   /* for searches that count paths */
    int path_workers;      /* how many of those it has room for */
    double *outflows;      /* two for each vertex, or floats */
    double *in_shares;     /* by in-arc, in a weighted graph */
    bool has_plain_shares; /* they are the weights themselves, not parts of a total */
    double (*partial_sums)[2];
    gg_scatter scatter;
    gg_pattern simple; /* the simple undirected graph, made on first need */
    uint32_t *spares[GG_CPU_SPARES];
    uint64_t *voting; /* the tables of label propagation */
    uint64_t voting_words;
    gg_oriented oriented;
} gg_cpu_store;

/* Sorts and merges edges into a CSR, and releases them on the way. Release `*out` even on failure. */
gg_status gg_cpu_build_csr(gg_csr *out, gg_edge_list *edges, const gg_recipe *recipe, const gg_job *job);

/* Refuses a graph that could not be built and searched in this machine's memory. */
gg_status gg_cpu_require_build_memory(uint32_t vertices, uint64_t rows, const gg_recipe *recipe, const gg_job *job);

/* Lists the edges of the slots from `first` up to `end`. Release `*out` even on failure. */
gg_status gg_cpu_list_generated(gg_edge_list *out, const gg_generator *generator, uint64_t first, uint64_t end,
                                const gg_job *job);

/* Makes sure of the queue and the bitmaps. */
gg_status gg_cpu_reserve_scratch(gg_cpu_store *store, const gg_job *job);

/* Makes sure of the first `count` spares. Each has a place for every vertex, and room for a bitmap of them. */
gg_status gg_cpu_reserve_spares(gg_cpu_store *store, size_t count, const gg_job *job);

/* Whether `bytes` fit beside the store's own arrays, with a margin for all else. Mapped arrays take no room. */
bool gg_cpu_has_room(const gg_cpu_store *store, double bytes);

/* The memory that gg_cpu_transpose() would take for a time; 0 if it has nothing to do. */
double gg_cpu_transpose_bytes(const gg_cpu_store *store);

/* The graph by in-arcs, which the store owns. */
gg_status gg_cpu_transpose(const gg_csr **out, gg_cpu_store *store, const gg_job *job);

gg_status gg_cpu_sort_vertices(const gg_order *order, gg_store *store, gg_sort_key key, uint64_t seed,
                               const gg_job *job);
gg_status gg_cpu_survey(gg_survey *out, const gg_density *density, gg_store *store, const gg_job *job);

void gg_cpu_free_steppers(gg_cpu_store *store);

#endif
