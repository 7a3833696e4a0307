/* A run of the queue visited by all threads, with the result of a serial search (after Karantasis, Lenharth, Nguyen,
 * Garzaran and Pingali, SC 2014).
 *
 * The run is cut into slices of about equal arcs. Each claims its unseen neighbours, and an earlier slice overrules a
 * later one. Each then sorts what it has kept, and appends that in its turn. Marks are bytes, since threads that set
 * bits in a bitmap would keep taking its few cache lines from each other. */
#include "reorder/search.h"
#include "reorder/siblings.h"

enum { ROWS_AHEAD = 8, KEYS_AHEAD = 16 };

typedef struct slice {
    _Alignas(64) uint32_t begin;
    uint32_t end;
    uint8_t claim;
    uint64_t *keys; /* a vertex, below its parent's position at first and then below its degree */
    uint32_t count;
    uint64_t child_arcs;
    int64_t lead; /* the most by which a child's index in `keys` exceeds its parent's position */
} slice;

static int cut(slice *slices, gg_search *search) {
    const gg_numbering *shared = search->shared;
    const uint32_t *degrees = shared->degrees;
    const uint64_t most = gg_min((uint64_t)shared->job->threads, GG_MAX_SLICES);
    const uint64_t share = gg_min(gg_divide_up(search->level_arcs, most), GG_SLICE_ARCS);
    uint32_t position = search->head;
    int count = 0;
    for (; count < (int)most; count++) {
        const uint32_t begin = position;
        uint64_t arcs = 0;
        while (position < search->level_end && arcs < share && degrees[position] <= GG_LONG_ROW)
            arcs += degrees[position++];
        if (position == begin)
            break;
        search->level_arcs -= arcs;
        slices[count] = (slice){begin, position, (uint8_t)(GG_MAX_SLICES - count), .keys = gg_keys_of(shared, count)};
    }
    search->head = position;
    return count;
}

/* Without a branch on the mark, so that its cache misses overlap. */
static uint32_t list_unplaced(const slice *self, const gg_numbering *shared) {
    const gg_pattern pattern = shared->pattern;
    const gg_vertex *order = shared->order;
    const uint8_t *marks = shared->marks;
    uint64_t *key = self->keys;
    for (uint32_t parent = self->begin; parent < gg_min(self->begin + ROWS_AHEAD, self->end); parent++)
        gg_pattern_prefetch_row(&pattern, order[parent]);
    for (uint32_t parent = self->begin, end = self->end; parent < end; parent++) {
        gg_pattern_prefetch_offsets(&pattern, order[gg_min(parent + 2 * ROWS_AHEAD, end - 1)]);
        gg_pattern_prefetch_row(&pattern, order[gg_min(parent + ROWS_AHEAD, end - 1)]);
        for (int side = 0; side < pattern.side_count; side++) {
            for (gg_row row = gg_pattern_row(&pattern, side, order[parent]); row.begin < row.end; row.begin++) {
                const gg_vertex vertex = *row.begin;
                *key = (uint64_t)parent << 32 | vertex;
                key += __atomic_load_n(&marks[vertex], __ATOMIC_RELAXED) != GG_PLACED;
            }
        }
    }
    return (uint32_t)(key - self->keys);
}

static void claim(slice *self, const gg_numbering *shared) {
    const uint32_t listed = list_unplaced(self, shared);
    const uint8_t mine = self->claim;
    uint8_t *marks = shared->marks;
    uint64_t *keys = self->keys;
    uint32_t count = 0;
    for (uint32_t i = 0; i < listed; i++) {
        const gg_vertex vertex = (gg_vertex)keys[i];
        for (uint8_t seen = __atomic_load_n(&marks[vertex], __ATOMIC_RELAXED); seen < mine;) {
            if (__atomic_compare_exchange_n(&marks[vertex], &seen, mine, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
                keys[count++] = keys[i];
                break;
            }
        }
    }
    self->count = count;
}

static void drop_overruled(slice *self, const gg_numbering *shared) {
    uint8_t *marks = shared->marks;
    uint64_t *keys = self->keys;
    uint32_t count = 0;
    for (uint32_t i = 0, claimed = self->count; i < claimed; i++) {
        const gg_vertex vertex = (gg_vertex)keys[i];
        if (__atomic_load_n(&marks[vertex], __ATOMIC_RELAXED) == self->claim) {
            __atomic_store_n(&marks[vertex], GG_PLACED, __ATOMIC_RELAXED);
            if (count < KEYS_AHEAD)
                gg_pattern_prefetch_offsets(&shared->pattern, vertex);
            keys[count++] = keys[i];
        }
    }
    self->count = count;
}

static void sort_children(slice *self, const gg_numbering *shared, bool by_degree) {
    const gg_pattern pattern = shared->pattern;
    const uint32_t count = self->count;
    uint64_t *keys = self->keys;
    uint64_t arcs = 0;
    int64_t lead = INT32_MIN;
    for (uint32_t first = 0, end = 0; first < count; first = end) {
        const uint64_t parent = keys[first] >> 32;
        for (; end < count && keys[end] >> 32 == parent; end++) {
            gg_pattern_prefetch_offsets(&pattern, (gg_vertex)keys[gg_min(end + KEYS_AHEAD, count - 1)]);
            keys[end] = gg_child_key((gg_vertex)keys[end], gg_pattern_degree(&pattern, (gg_vertex)keys[end]));
            arcs += keys[end] >> 32;
        }
        if (end - first > 1 && (by_degree || pattern.side_count > 1))
            gg_sort_siblings(keys + first, keys + shared->key_room, end - first, by_degree ? UINT64_MAX : UINT32_MAX);
        const int64_t ahead = (int64_t)end - 1 - (int64_t)parent;
        lead = ahead > lead ? ahead : lead;
    }
    self->child_arcs = arcs;
    self->lead = lead;
}

static void append(const slice *slices, int index, const gg_search *search) {
    const gg_numbering *shared = search->shared;
    const slice self = slices[index];
    uint32_t first = search->tail;
    for (int earlier = 0; earlier < index; earlier++)
        first += slices[earlier].count;
    for (uint32_t i = 0; i < self.count; i++) {
        shared->order[first + i] = (gg_vertex)self.keys[i];
        shared->degrees[first + i] = (uint32_t)(self.keys[i] >> 32);
    }
}

void gg_search_batch(gg_search *search) {
    const gg_numbering *shared = search->shared;
    slice slices[GG_MAX_SLICES];
    const int count = cut(slices, search);
#pragma omp parallel num_threads(count > 1 ? shared->job->threads : 1)
    {
#pragma omp for schedule(static, 1)
        for (int i = 0; i < count; i++)
            claim(&slices[i], shared);
#pragma omp for schedule(static, 1)
        for (int i = 0; i < count; i++) {
            drop_overruled(&slices[i], shared);
            sort_children(&slices[i], shared, search->by_degree);
        }
#pragma omp for schedule(static, 1) nowait
        for (int i = 0; i < count; i++)
            append(slices, i, search);
    }
    for (int i = 0; i < count; i++) {
        if (slices[i].count > 0)
            search->bandwidth = (uint32_t)gg_max(search->bandwidth, (uint64_t)(search->tail + slices[i].lead));
        search->tail += slices[i].count;
        search->next_arcs += slices[i].child_arcs;
    }
}
