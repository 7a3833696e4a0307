/* A result's leaders, through a heap whose root is the worst of those kept. */
#include "api/result.h"

static inline double score_of(const gg_column *scores, gg_vertex vertex) {
    if (scores->type == GG_COLUMN_WIDE_COUNT)
        return (double)((const uint64_t *)scores->values)[vertex];
    return gg_column_is_real(scores) ? ((const double *)scores->values)[vertex]
                                     : ((const uint32_t *)scores->values)[vertex];
}

static inline bool is_worse(const gg_column *scores, gg_vertex a, gg_vertex b) {
    return score_of(scores, a) < score_of(scores, b) || (score_of(scores, a) == score_of(scores, b) && a > b);
}

/* Puts `vertex` where it belongs at or below `place`. */
static void sink(gg_vertex *heap, size_t size, size_t place, gg_vertex vertex, const gg_column *scores) {
    for (size_t child = 0; (child = 2 * place + 1) < size; place = child) {
        child += child + 1 < size && is_worse(scores, heap[child + 1], heap[child]);
        if (!is_worse(scores, heap[child], vertex))
            break;
        heap[place] = heap[child];
    }
    heap[place] = vertex;
}

size_t gg_result_top(gg_vertex *out, const gg_result *result, size_t count) {
    if (!out || !result || !result->scores.values || count == 0)
        return 0;
    const gg_column scores = result->scores;
    size_t size = 0;
    gg_vertex vertex = 0;
    for (; vertex < result->vertices && size < count; vertex++)
        if (gg_column_is_real(&scores) || score_of(&scores, vertex) > 0)
            out[size++] = vertex;
    for (size_t place = size / 2; place-- > 0;)
        sink(out, size, place, out[place], &scores);
    for (; vertex < result->vertices; vertex++)
        if (score_of(&scores, vertex) > score_of(&scores, out[0]))
            sink(out, size, 0, vertex, &scores);
    for (size_t left = size; left-- > 1;) {
        const gg_vertex last = out[left];
        out[left] = out[0];
        sink(out, left, 0, last, &scores);
    }
    return size;
}
