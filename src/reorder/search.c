/* The search of one component. Thin levels and very long rows take the serial path here, and the rest go in batches. */
#include "reorder/search.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"
#include "base/sort.h"
#include "reorder/siblings.h"

enum { THIN_ARCS = 1 << 12, ARCS_A_REPORT = 1 << 16, LOOK_AHEAD = 8 };

static uint64_t key_at(const gg_search *search, uint32_t position) {
    return gg_child_key(search->shared->order[position], search->by_degree ? search->shared->degrees[position] : 0);
}

static bool in_order(const gg_search *search, uint32_t first) {
    for (uint32_t position = first + 1; position < search->tail; position++)
        if (key_at(search, position) < key_at(search, position - 1))
            return false;
    return true;
}

static void sort_few_children(const gg_search *search, uint32_t first) {
    const gg_numbering *shared = search->shared;
    const uint32_t count = search->tail - first;
    uint64_t *keys = gg_keys_of(shared, search->worker);
    for (uint32_t i = 0; i < count; i++)
        keys[i] = gg_child_key(shared->order[first + i], shared->degrees[first + i]);
    gg_sort_siblings(keys, keys + shared->key_room, count, search->by_degree ? UINT64_MAX : UINT32_MAX);
    for (uint32_t i = 0; i < count; i++) {
        shared->order[first + i] = (gg_vertex)keys[i];
        shared->degrees[first + i] = (uint32_t)(keys[i] >> 32);
    }
}

static gg_status sort_many_children(const gg_search *search, uint32_t first) {
    const gg_numbering *shared = search->shared;
    const uint32_t count = search->tail - first;
    uint64_t *keys = NULL;
    uint64_t greatest = 0;
    GG_TRY(GG_NEW(keys, count, shared->job->error));
#pragma omp parallel for num_threads(shared->job->threads) reduction(max : greatest)
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = key_at(search, first + i);
        greatest = gg_max(greatest, keys[i]);
    }
    const unsigned low_bit = shared->pattern.side_count == 1 ? 32 : 0; /* one row is in id order already */
    const gg_status status = gg_sort_keys(&keys, count, low_bit, greatest, "sorting neighbours", shared->job);
#pragma omp parallel for num_threads(shared->job->threads)
    for (uint32_t i = 0; i < count; i++) {
        shared->order[first + i] = (gg_vertex)keys[i];
        shared->degrees[first + i] = gg_pattern_degree(&shared->pattern, (gg_vertex)keys[i]);
    }
    free(keys);
    return status;
}

static gg_status visit(gg_search *search) {
    const gg_numbering *shared = search->shared;
    const gg_pattern *pattern = &shared->pattern;
    gg_vertex *order = shared->order;
    uint8_t *marks = shared->marks;
    const uint32_t parent = search->head++;
    const uint32_t first = search->tail;
    uint32_t tail = first;
    if (parent + 2 * LOOK_AHEAD < tail)
        gg_pattern_prefetch_offsets(pattern, order[parent + 2 * LOOK_AHEAD]);
    gg_pattern_prefetch_row(pattern, order[gg_min(parent + LOOK_AHEAD, tail - 1)]);
    for (int side = 0; side < pattern->side_count; side++) {
        for (gg_row row = gg_pattern_row(pattern, side, order[parent]); row.begin < row.end; row.begin++) {
            const gg_vertex vertex = *row.begin;
            if (marks[vertex] == GG_UNSEEN) {
                marks[vertex] = GG_PLACED;
                order[tail++] = vertex;
                gg_pattern_prefetch_offsets(pattern, vertex);
            }
        }
    }
    search->level_arcs -= shared->degrees[parent];
    if (tail == first)
        return GG_OK;
    for (uint32_t child = first; child < tail; child++) {
        shared->degrees[child] = gg_pattern_degree(pattern, order[child]);
        search->next_arcs += shared->degrees[child];
    }
    search->tail = tail;
    search->bandwidth = (uint32_t)gg_max(search->bandwidth, tail - 1 - parent);
    if (in_order(search, first))
        return GG_OK;
    if (tail - first > GG_LONG_ROW)
        return sort_many_children(search, first);
    sort_few_children(search, first);
    return GG_OK;
}

/* Components that are done need no marks, so a large one clears them all. */
static void forget(const gg_search *search) {
    const gg_numbering *shared = search->shared;
    if (!search->alone && search->tail - search->first > shared->pattern.vertices / 64) {
        memset(shared->marks, GG_UNSEEN, shared->pattern.vertices);
        return;
    }
    for (uint32_t position = search->first; position < search->tail; position++)
        shared->marks[shared->order[position]] = GG_UNSEEN;
}

static void begin(gg_search *search, gg_vertex start, bool by_degree) {
    const gg_numbering *shared = search->shared;
    if (search->tail > search->first)
        forget(search);
    shared->marks[start] = GG_PLACED;
    shared->order[search->first] = start;
    shared->degrees[search->first] = gg_pattern_degree(&shared->pattern, start);
    search->by_degree = by_degree;
    search->head = search->last_level = search->first;
    search->tail = search->level_end = search->first + 1;
    search->level_arcs = shared->degrees[search->first];
    search->next_arcs = search->depth = search->bandwidth = 0;
}

static void next_level(gg_search *search) {
    search->last_level = search->level_end;
    search->level_end = search->tail;
    search->level_arcs = search->next_arcs;
    search->next_arcs = 0;
    search->depth++;
}

gg_status gg_search_from(gg_search *search, gg_vertex start, bool by_degree) {
    const gg_numbering *shared = search->shared;
    begin(search, start, by_degree);
    for (uint64_t unreported = 0; search->head < search->tail && search->tail < search->limit;) {
        if (search->head == search->level_end)
            next_level(search);
        const uint64_t arcs = search->level_arcs;
        if (search->alone || arcs < THIN_ARCS || shared->degrees[search->head] > GG_LONG_ROW)
            GG_TRY(visit(search));
        else
            gg_search_batch(search);
        unreported += arcs - search->level_arcs;
        if (unreported >= ARCS_A_REPORT && !search->alone) {
            GG_TRY(gg_job_report(shared->job, "searching breadth-first", search->head, shared->pattern.vertices));
            unreported = 0;
        }
    }
    if (search->tail > search->level_end)
        next_level(search);
    search->limit = search->tail;
    return GG_OK;
}
