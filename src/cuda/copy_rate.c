/* The rate of the card's memory, which achieved bandwidths are set against. */
#include "cuda/card.h"
#include "cuda/gpu.h"

#define COPY_BYTES ((size_t)512 << 20) /* many times any L2 cache */

enum { COPIES = 8, ROUNDS = 5 };

static gg_status copy(void *memory) {
    for (int i = 0; i < COPIES; i++)
        GG_TRY(GG_CUDA(cudaMemcpyAsync((char *)memory + COPY_BYTES, memory, COPY_BYTES, cudaMemcpyDeviceToDevice,
                                       cudaStreamPerThread),
                       NULL));
    return GG_CUDA(cudaStreamSynchronize(cudaStreamPerThread), NULL);
}

gg_status gg_cuda_copy_rate(double *bytes_a_second, int device, gg_error *error) {
    void *memory = NULL;
    gg_spread seconds;
    GG_TRY(gg_cuda_start(device, error));
    GG_TRY(GG_CUDA(cudaMalloc(&memory, 2 * COPY_BYTES), error));
    const gg_status status = gg_measure(&seconds, ROUNDS, copy, memory, &(gg_job){.threads = 1});
    (void)cudaFree(memory);
    if (status != GG_OK)
        return GG_FAIL(error, status, "the GPU failed to copy within its memory; check nvidia-smi");
    *bytes_a_second = 2.0 * COPY_BYTES * COPIES / seconds.median;
    return GG_OK;
}
