/* The rates of the card's memory and of its bus, which achieved bandwidths are set against. */
#include "cuda/card.h"
#include "cuda/gpu.h"

#define COPY_BYTES ((size_t)512 << 20) /* many times any L2 cache */
#define UPLOAD_BYTES ((size_t)128 << 20)

enum { COPIES = 8, ROUNDS = 5 };

typedef struct copying {
    void *to, *from;
    size_t bytes;
} copying;

static gg_status copy(void *context) {
    const copying *work = context;
    for (int i = 0; i < COPIES; i++)
        GG_TRY(
            GG_CUDA(cudaMemcpyAsync(work->to, work->from, work->bytes, cudaMemcpyDefault, cudaStreamPerThread), NULL));
    return GG_CUDA(cudaStreamSynchronize(cudaStreamPerThread), NULL);
}

static gg_status measure(double *bytes_a_second, copying *work, bool from_host, gg_error *error) {
    gg_spread seconds;
    GG_TRY(GG_CUDA(cudaMalloc(&work->to, work->bytes), error));
    GG_TRY(from_host ? gg_cuda_pin(&work->from, work->bytes, error)
                     : GG_CUDA(cudaMalloc(&work->from, work->bytes), error));
    const gg_status status = gg_measure(&seconds, ROUNDS, copy, work, &(gg_job){.threads = 1});
    if (status != GG_OK)
        return GG_FAIL(error, status, "the GPU failed to copy; check nvidia-smi");
    *bytes_a_second = (from_host ? 1.0 : 2.0) * (double)work->bytes * COPIES / seconds.median;
    return GG_OK;
}

static gg_status rate_of(double *bytes_a_second, int device, bool from_host, gg_error *error) {
    copying work = {.bytes = from_host ? UPLOAD_BYTES : COPY_BYTES};
    GG_TRY(gg_cuda_start(device, error));
    const gg_status status = measure(bytes_a_second, &work, from_host, error);
    (void)cudaFree(work.to);
    (void)(from_host ? cudaFreeHost(work.from) : cudaFree(work.from));
    return status;
}

gg_status gg_cuda_copy_rate(double *bytes_a_second, int device, gg_error *error) {
    return rate_of(bytes_a_second, device, false, error);
}

gg_status gg_cuda_upload_rate(double *bytes_a_second, int device, gg_error *error) {
    return rate_of(bytes_a_second, device, true, error);
}
