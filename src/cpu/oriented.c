/* Ranking the vertices by degree and making their oriented rows. A directed graph's neighbours come from merging each
 * row with that of the transpose, so a row has one writer. */
#include "cpu/oriented.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/memory.h"

#define PHASE "orienting"

enum { TASK_ROWS = 512, GRAIN = 1 << 12, INSERTION_LENGTH = 32, SMALL_DEGREE = 64, CLASS_BITS = 6 };

gg_status gg_oriented_reserve(gg_oriented *graph, const gg_store *store, const gg_csr *in, const gg_job *job) {
    const gg_csr *csr = &store->csr;
    if (graph->threads >= job->threads)
        return GG_OK;
    gg_oriented_release(graph);
    const uint64_t ends = store->symmetric ? csr->arcs : 2 * csr->arcs;
    const uint32_t core_words = gg_core_capacity(csr, store->symmetric);
    /* Unless it is small, the d entries of a row each have nearly d neighbours or more. */
    const uint32_t longest = (uint32_t)sqrt(2 * (double)ends) + SMALL_DEGREE;
    GG_TRY(gg_require_memory(4 * (double)(csr->arcs + ends + core_words) + 40.0 * csr->vertices,
                             "counting this graph's triangles", job->error));
    *graph = (gg_oriented){.out = *csr,
                           .in = *in,
                           .symmetric = store->symmetric,
                           .has_loops = store->census.loops > 0,
                           .longest = longest};
    GG_TRY(GG_NEW(graph->ranks, csr->vertices, job->error));
    GG_TRY(GG_NEW(graph->rows, csr->vertices, job->error));
    GG_TRY(GG_NEW(graph->links, csr->vertices, job->error));
    GG_TRY(GG_NEW(graph->entries, ends, job->error));
    GG_TRY(GG_NEW(graph->core, core_words, job->error));
    GG_TRY(GG_NEW_ZEROED(graph->workers, (uint64_t)job->threads, job->error));
    GG_TRY(GG_NEW(graph->scratch, (uint64_t)job->threads * longest, job->error));
    graph->threads = job->threads;
    return GG_OK;
}

void gg_oriented_release(gg_oriented *graph) {
    free(graph->ranks);
    free(graph->rows);
    free(graph->links);
    free(graph->entries);
    free(graph->core);
    free(graph->workers);
    free(graph->scratch);
    *graph = (gg_oriented){0};
}

/* What is left of a vertex's arcs out and in. */
typedef struct both_ways {
    const gg_vertex *out, *out_end, *in, *in_end;
} both_ways;

static inline both_ways arcs_of(const gg_oriented *graph, gg_vertex vertex) {
    const gg_csr *out = &graph->out;
    const gg_csr *in = &graph->in;
    return (both_ways){out->targets + gg_csr_offset(out, vertex), out->targets + gg_csr_offset(out, vertex + 1),
                       in->targets + gg_csr_offset(in, vertex), in->targets + gg_csr_offset(in, vertex + 1)};
}

/* GG_NO_VERTEX after the last. */
static inline gg_vertex next_neighbour(both_ways *arcs, bool *mutual) {
    const gg_vertex out = arcs->out < arcs->out_end ? *arcs->out : GG_NO_VERTEX;
    const gg_vertex in = arcs->in < arcs->in_end ? *arcs->in : GG_NO_VERTEX;
    arcs->out += out <= in && out != GG_NO_VERTEX;
    arcs->in += in <= out && in != GG_NO_VERTEX;
    *mutual = out == in;
    return out < in ? out : in;
}

static uint32_t count_neighbours(const gg_oriented *graph, gg_vertex vertex) {
    if (graph->symmetric)
        return gg_csr_degree(&graph->out, vertex) - (graph->has_loops && gg_csr_has_loop(&graph->out, vertex));
    both_ways arcs = arcs_of(graph, vertex);
    uint32_t count = 0;
    bool mutual = false;
    for (gg_vertex other = 0; (other = next_neighbour(&arcs, &mutual)) != GG_NO_VERTEX;)
        count += other != vertex;
    return count;
}

/* Degrees that agree in their leading bits share a class, so that one pass of a counting sort ranks them. All small
 * ones share one too: their order saves little work, and would scatter the neighbours in a mesh. */
static inline unsigned class_of(uint32_t degree) {
    if (degree < SMALL_DEGREE)
        return GG_RANK_CLASSES - 1;
    const unsigned dropped = (unsigned)gg_excess(gg_bit_width(degree), CLASS_BITS);
    return GG_RANK_CLASSES - 1 - (dropped << (CLASS_BITS - 1)) - (degree >> dropped);
}

typedef struct ranking {
    const gg_oriented *graph;
    uint64_t parts;
} ranking;

static gg_vertex part_begin(const ranking *work, size_t part) {
    return (gg_vertex)((uint64_t)work->graph->out.vertices * part / work->parts);
}

/* Until a vertex has a rank, its number of neighbours stands there. */
static bool count_classes(void *context, size_t part, int worker) {
    (void)worker;
    const gg_oriented graph = *((const ranking *)context)->graph;
    uint32_t *counts = memset(graph.workers[part].places, 0, sizeof graph.workers->places);
    for (gg_vertex vertex = part_begin(context, part), end = part_begin(context, part + 1); vertex < end; vertex++) {
        graph.ranks[vertex] = count_neighbours(&graph, vertex);
        graph.links[vertex] = 0;
        counts[class_of(graph.ranks[vertex])]++;
    }
    return true;
}

static bool give_ranks(void *context, size_t part, int worker) {
    (void)worker;
    const gg_oriented graph = *((const ranking *)context)->graph;
    for (gg_vertex vertex = part_begin(context, part), end = part_begin(context, part + 1); vertex < end; vertex++) {
        const uint32_t neighbours = graph.ranks[vertex];
        graph.ranks[vertex] = graph.workers[part].places[class_of(neighbours)]++;
        graph.rows[graph.ranks[vertex]].neighbours = neighbours;
    }
    return true;
}

gg_status gg_oriented_rank(gg_oriented *graph, const gg_job *job) {
    ranking work = {graph, (uint64_t)gg_job_team(job, graph->out.vertices, GRAIN)};
    GG_TRY(gg_parallel_for(job, PHASE, work.parts, count_classes, &work));
    uint32_t next = 0;
    for (size_t class = 0; class < GG_RANK_CLASSES; class ++) {
        for (size_t part = 0; part < work.parts; part++) {
            const uint32_t count = graph->workers[part].places[class];
            graph->workers[part].places[class] = next;
            next += count;
        }
    }
    return gg_parallel_for(job, PHASE, work.parts, give_ranks, &work);
}

/* A radix sort by bytes, for entries below `bound`. */
static void sort_many_entries(uint32_t *row, uint32_t length, uint32_t bound, uint32_t *spare) {
    uint32_t *from = row;
    for (unsigned shift = 1; shift < gg_bit_width(bound); shift += 8) {
        uint32_t places[257] = {0};
        for (uint32_t i = 0; i < length; i++)
            places[(from[i] >> shift & 255) + 1]++;
        for (size_t digit = 1; digit < 256; digit++)
            places[digit] += places[digit - 1];
        uint32_t *to = from == row ? spare : row;
        for (uint32_t i = 0; i < length; i++)
            to[places[from[i] >> shift & 255]++] = from[i];
        from = to;
    }
    if (from != row)
        memcpy(row, from, length * sizeof *row);
}

/* Every neighbour is written and only some are kept, which needs no branch. */
static inline uint32_t gather_row(uint32_t *row, const gg_oriented *graph, gg_vertex vertex) {
    const uint32_t rank = graph->ranks[vertex];
    both_ways arcs = arcs_of(graph, vertex);
    uint32_t length = 0;
    if (graph->symmetric) {
        for (; arcs.out < arcs.out_end; arcs.out++) {
            const uint32_t other = graph->ranks[*arcs.out];
            row[length] = gg_entry(other, false);
            length += other < rank;
        }
        return length;
    }
    bool mutual = false;
    for (gg_vertex neighbour = 0; (neighbour = next_neighbour(&arcs, &mutual)) != GG_NO_VERTEX;) {
        const uint32_t other = graph->ranks[neighbour];
        row[length] = gg_entry(other, mutual && graph->by_arcs);
        length += other < rank;
    }
    return length;
}

static void fill_core_row(const gg_oriented *graph, uint32_t rank, const uint32_t *row, uint32_t length) {
    const bool by_arcs = graph->by_arcs;
    uint32_t *words = graph->core + gg_core_row(rank, by_arcs);
    memset(words, 0, (gg_core_row(rank + 1, by_arcs) - gg_core_row(rank, by_arcs)) * sizeof *words);
    for (uint32_t i = 0; i < length; i++) {
        const uint32_t other = gg_entry_rank(row[i]);
        words[gg_core_word(other, by_arcs)] |= gg_entry_links(row[i]) << gg_core_shift(other, by_arcs);
    }
}

/* A task packs its rows into the room that all their arcs would take, so no pass has to count them first. */
static bool fill_rows(void *context, size_t task, int worker) {
    const gg_oriented graph = *(const gg_oriented *)context;
    const gg_vertex first = (gg_vertex)task * TASK_ROWS;
    uint32_t *row =
        graph.entries + gg_csr_offset(&graph.out, first) + (graph.symmetric ? 0 : gg_csr_offset(&graph.in, first));
    for (gg_vertex vertex = first; vertex < gg_min(first + TASK_ROWS, graph.out.vertices); vertex++) {
        const uint32_t rank = graph.ranks[vertex];
        const uint32_t length = gather_row(row, &graph, vertex);
        if (length <= INSERTION_LENGTH)
            gg_sort_few_entries(row, length);
        else
            sort_many_entries(row, length, gg_entry(rank, false), graph.scratch + (size_t)worker * graph.longest);
        if (rank < graph.core_size)
            fill_core_row(&graph, rank, row, length);
        graph.rows[rank].entries = row;
        graph.rows[rank].length = length;
        row += length;
    }
    return true;
}

gg_status gg_oriented_fill(gg_oriented *graph, const gg_job *job) {
    return gg_parallel_for(job, PHASE, gg_divide_up(graph->out.vertices, TASK_ROWS), fill_rows, graph);
}
