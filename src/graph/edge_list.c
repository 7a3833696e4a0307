#include "graph/edge_list.h"

#include "base/error.h"

gg_status gg_edge_list_init(gg_edge_list *list, size_t block_count, const gg_job *job) {
    *list = (gg_edge_list){0};
    GG_TRY(GG_NEW_ZEROED(list->blocks, block_count, job->error));
    list->block_count = block_count;
    GG_TRY(GG_NEW_ZEROED(list->arenas, (size_t)job->threads, job->error));
    list->arena_count = job->threads;
    return GG_OK;
}

gg_edge *gg_edge_list_reserve(gg_edge_list *list, size_t block, size_t count, int worker) {
    gg_edge *edges = gg_arena_take(&list->arenas[worker], count * sizeof *edges);
    list->blocks[block] = (gg_edge_block){.edges = edges, .count = edges ? count : 0};
    return edges;
}

uint64_t gg_edge_list_count(const gg_edge_list *list) {
    uint64_t count = 0;
    for (size_t i = 0; i < list->block_count; i++)
        count += list->blocks[i].count;
    return count;
}

void gg_edge_list_release(gg_edge_list *list) {
    for (int i = 0; i < list->arena_count; i++)
        gg_arena_release(&list->arenas[i]);
    free(list->arenas);
    free(list->blocks);
    *list = (gg_edge_list){0};
}
