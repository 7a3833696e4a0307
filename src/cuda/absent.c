/* Stands for the GPU back end in a build without the CUDA Toolkit. */
#include "base/error.h"
#include "cuda/gpu.h"
#include "graph/steps.h"

const gg_backend_table gg_cuda_backend = {0};
const gg_backend_table gg_cuda_streaming = {0};
const gg_steps_table gg_cuda_steps = {0};

gg_status gg_cuda_start(int device, gg_error *error) {
    (void)device;
    return GG_FAIL(error, GG_ERROR_DEVICE,
                   "this gpugraph was built without CUDA; install the CUDA Toolkit "
                   "(https://developer.nvidia.com/cuda-downloads) and build it again");
}

bool gg_cuda_has_started(int device) {
    (void)device;
    return false;
}

gg_status gg_cuda_count(int *count, gg_error *error) {
    *count = 0;
    return gg_cuda_start(0, error);
}

gg_status gg_cuda_describe(gg_device_info *info, int device, gg_error *error) {
    (void)info;
    return gg_cuda_start(device, error);
}

gg_status gg_cuda_copy_rate(double *bytes_a_second, int device, gg_error *error) {
    *bytes_a_second = 0;
    return gg_cuda_start(device, error);
}

gg_status gg_cuda_upload_rate(double *bytes_a_second, int device, gg_error *error) {
    return gg_cuda_copy_rate(bytes_a_second, device, error);
}

uint64_t gg_cuda_footprint(const gg_store *store) {
    (void)store;
    return 0;
}

gg_status gg_cuda_room(uint64_t *out, const gg_store *store, const gg_job *job) {
    *out = gg_cuda_footprint(store);
    return gg_cuda_start(job->device, job->error);
}

gg_status gg_cuda_open_cusparse(int device, gg_error *error) {
    return gg_cuda_start(device, error);
}
