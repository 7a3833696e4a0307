/* A card's memory: all of it is reserved here, and so counted and kept within the limit. */
#include <string.h>

#include "cuda/card.h"
#include "cuda/gpu.h"
#include "graph/room.h"

/* The driver takes some of what is free when it loads a kernel or a library. */
#define MOST_LEFT_FREE ((uint64_t)512 << 20)
enum { LEFT_FREE_SHARE = 16 };

static struct gg_allocation *allocation_at(gg_card *card, const void *address) {
    for (size_t i = 0; i < GG_CARD_ALLOCATIONS; i++)
        if (card->allocations[i].address == address)
            return &card->allocations[i];
    return NULL;
}

uint64_t gg_card_bytes(const gg_card *card) {
    uint64_t bytes = 0;
    for (size_t i = 0; i < GG_CARD_ALLOCATIONS; i++)
        bytes += card->allocations[i].bytes;
    return bytes;
}

uint64_t gg_cuda_footprint(const gg_store *store) {
    const gg_card *card = (const gg_card *)store;
    uint64_t bytes = 0;
    for (size_t i = 0; card && i < GG_CARD_ALLOCATIONS; i++)
        bytes += gg_footprint(card->allocations[i].bytes);
    return bytes;
}

gg_status gg_cuda_room(uint64_t *out, const gg_store *store, const gg_job *job) {
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    GG_TRY(gg_cuda_select(store ? ((const gg_card *)store)->device : job->device, job->error));
    GG_TRY(GG_CUDA(cudaMemGetInfo(&free_bytes, &total_bytes), job->error));
    *out = free_bytes - gg_min(free_bytes / LEFT_FREE_SHARE, MOST_LEFT_FREE);
    if (job->device_memory)
        *out = gg_min(*out, gg_excess(job->device_memory, gg_cuda_footprint(store)));
    return GG_OK;
}

gg_status gg_card_reserve(gg_card *card, void *pointer, uint64_t bytes, const gg_job *job) {
    void *address = NULL;
    memcpy(&address, pointer, sizeof address);
    if (address)
        return GG_OK;
    struct gg_allocation *entry = allocation_at(card, NULL);
    if (!entry)
        return GG_FAIL(job->error, GG_ERROR_DEVICE, "a graph has too many arrays on the GPU; please report this");
    const uint64_t held = gg_cuda_footprint(&card->base);
    const uint64_t need = held + gg_footprint(bytes);
    if (job->device_memory && need > job->device_memory)
        return gg_refuse_room("this graph needs at least", need, job->device_memory, job);
    const gg_status status = GG_CUDA(cudaMalloc(&address, gg_max(bytes, 1)), job->error);
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    if (status == GG_ERROR_DEVICE_MEMORY && cudaMemGetInfo(&free_bytes, &total_bytes) == cudaSuccess)
        return gg_refuse_room("this graph needs at least", need, gg_min(held + free_bytes, need - 1), job);
    GG_TRY(status);
    *entry = (struct gg_allocation){address, bytes};
    memcpy(pointer, &address, sizeof address);
    return GG_OK;
}

void gg_card_release(gg_card *card, void *pointer) {
    void *address = NULL;
    memcpy(&address, pointer, sizeof address);
    if (!address)
        return;
    (void)cudaStreamSynchronize(card->grid.stream); /* queued work may use it, and cudaFree() need not wait */
    (void)cudaFree(address);
    gg_cuda_forget_failure();
    *allocation_at(card, address) = (struct gg_allocation){0};
    memset(pointer, 0, sizeof address);
}

gg_status gg_card_reserve_scratch(gg_card *card, void **scratch, uint64_t bytes, const gg_job *job) {
    if (*scratch && allocation_at(card, *scratch)->bytes < bytes)
        gg_card_release(card, scratch);
    return gg_card_reserve(card, scratch, bytes, job);
}
