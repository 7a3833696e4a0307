/* From the ids of each part to those of the whole graph. All ranges ascend, so each step is a merge. */
#include "base/error.h"
#include "loaders/ids/ranking.h"
#include "loaders/part_bounds.h"

static uint64_t key_at(const gg_id_range *range, uint32_t index, uint64_t bias) {
    return range->first - range->bias + bias + (range->steps ? range->steps[index] : index);
}

/* Lists the ids that either range has, and counts them. */
static uint64_t merge(gg_id_range *out, const gg_id_range *a, const gg_id_range *b) {
    uint64_t count = 0;
    for (uint32_t i = 0, j = 0; i < a->count || j < b->count; count++) {
        const uint64_t of_a = i < a->count ? key_at(a, i, out->bias) : UINT64_MAX;
        const uint64_t of_b = j < b->count ? key_at(b, j, out->bias) : UINT64_MAX;
        const uint64_t key = gg_min(of_a, of_b);
        out->first = count == 0 ? key : out->first;
        out->steps[count] = key - out->first;
        i += i < a->count && of_a == key;
        j += j < b->count && of_b == key;
    }
    return count;
}

gg_status gg_unite_ids(gg_id_range *all, const gg_id_range *more, gg_error *error) {
    gg_id_range united = {.bias = all->bias | more->bias};
    GG_TRY(GG_NEW(united.steps, (uint64_t)all->count + more->count, error)); /* what is not used is not touched */
    const uint64_t count = merge(&united, all, more);
    if (count == 0 || united.steps[count - 1] < count) {
        free(united.steps);
        united.steps = NULL;
    }
    united.count = (uint32_t)count;
    gg_id_range_release(all);
    *all = united;
    return count > GG_MAX_VERTICES ? GG_FAIL(error, GG_ERROR_LIMIT, GG_TOO_MANY_IDS, GG_MAX_VERTICES) : GG_OK;
}

static void find_places(gg_vertex *places, const gg_id_range *own, const gg_id_range *all, gg_vertex base) {
    for (uint32_t i = 0, place = 0; i < own->count; i++) {
        while (place < all->count && key_at(all, place, all->bias) < key_at(own, i, all->bias))
            place++;
        places[i] = base + place;
    }
}

typedef struct renumbering {
    const gg_edge_list *list;
    gg_vertex *places;
} renumbering;

static bool renumber_block(void *context, size_t index, int worker) {
    (void)worker;
    const renumbering *work = context;
    const gg_edge_block block = work->list->blocks[index];
    for (size_t i = 0; i < block.count; i++)
        block.edges[i] = (gg_edge){work->places[block.edges[i].from], work->places[block.edges[i].to]};
    return true;
}

static gg_status renumber(gg_file_part *part, const gg_id_map *all, const gg_job *job) {
    gg_reading *reading = &part->reading;
    const gg_id_range *left = gg_id_map_side(all, 0);
    const gg_id_range *right = gg_id_map_side(all, 1);
    const gg_id_range *own_left = gg_id_map_side(reading->ids, 0);
    const gg_source source = gg_named_source(part, job);
    if ((uint64_t)left->count + right->count > GG_MAX_VERTICES)
        return GG_FAIL_AT(&source, 0, GG_ERROR_LIMIT, GG_TOO_MANY_IDS, GG_MAX_VERTICES);
    renumbering work = {.list = &reading->edges};
    GG_TRY(GG_NEW(work.places, reading->edges.vertices, job->error));
    find_places(work.places, own_left, left, 0);
    find_places(work.places + own_left->count, gg_id_map_side(reading->ids, 1), right, left->count);
    const gg_status status = gg_parallel_for(job, GG_RANKING_PHASE, work.list->block_count, renumber_block, &work);
    free(work.places);
    reading->edges.vertices = left->count + right->count;
    return status;
}

gg_status gg_renumber_part(gg_file_part *part, gg_id_range sides[2], const gg_job *job) {
    gg_id_map *all = gg_id_map_of(&sides[0], part->reading.bipartite ? &sides[1] : NULL, job->error);
    sides[0] = sides[1] = (gg_id_range){0};
    if (!all)
        return GG_ERROR_MEMORY;
    const gg_status status = renumber(part, all, job);
    gg_id_map_free(part->reading.ids);
    part->reading.ids = all;
    part->local_ids = false;
    return status;
}
