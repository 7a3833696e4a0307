/* Finding and starting a GPU, and saying exactly why when that fails. */
#include "cuda/device.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cuda/gpu.h"

enum { OLDEST_CAPABILITY = 75 };

static atomic_bool inherited;
static atomic_uint_fast64_t started; /* a bit for each of the first 64 devices */

static void mark_inherited(void) {
    inherited = true;
    started = 0;
}

static void watch_forks(void) {
    (void)pthread_atfork(NULL, NULL, mark_inherited);
}

bool gg_cuda_is_inherited(void) {
    return inherited;
}

static gg_status refuse_inherited(gg_error *error) {
    return GG_FAIL(error, GG_ERROR_DEVICE,
                   "the GPU was in use before this process was forked, and CUDA does not survive that; spawn the "
                   "process instead, fork earlier, or make the graph on the CPU");
}

void gg_cuda_forget_failure(void) {
    (void)cudaGetLastError();
}

gg_status gg_cuda_select(int device, gg_error *error) {
    if (inherited)
        return refuse_inherited(error);
    gg_cuda_forget_failure();
    return GG_CUDA(cudaSetDevice(device), error);
}

gg_status gg_cuda_pin(void **out, uint64_t bytes, gg_error *error) {
    const gg_status status = GG_CUDA(cudaHostAlloc(out, bytes, cudaHostAllocMapped), error);
    if (status != GG_ERROR_DEVICE_MEMORY)
        return status;
    return GG_FAIL(error, GG_ERROR_DEVICE, "cannot pin host memory for the GPU; free some, or use --backend cpu");
}

static uint64_t bit_of(int device) {
    return device >= 0 && device < 64 ? UINT64_C(1) << device : 0;
}

bool gg_cuda_has_started(int device) {
    return started & bit_of(device);
}

static gg_status explain_driver(gg_error *error) {
    int driver = 0;
    if (cudaDriverGetVersion(&driver) != cudaSuccess || driver == 0)
        return GG_FAIL(error, GG_ERROR_DEVICE, "no NVIDIA driver was found; install one, or use --backend cpu");
    return GG_FAIL(
        error, GG_ERROR_DEVICE,
        "the NVIDIA driver is too old: it supports CUDA %d.%d and this build needs %d.%d; update the driver, "
        "or use --backend cpu",
        driver / 1000, driver % 1000 / 10, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10);
}

gg_status gg_cuda_check(cudaError_t result, const char *call, gg_error *error) {
    if (result == cudaSuccess)
        return GG_OK;
    gg_cuda_forget_failure();
    switch (result) {
    case cudaErrorInsufficientDriver:
    case cudaErrorStubLibrary:
    case cudaErrorUnsupportedPtxVersion:
        return explain_driver(error);
    case cudaErrorNoDevice:
        return GG_FAIL(error, GG_ERROR_DEVICE, "the NVIDIA driver shows no GPU; check %s, or use --backend cpu",
                       getenv("CUDA_VISIBLE_DEVICES") ? "CUDA_VISIBLE_DEVICES" : "nvidia-smi");
    case cudaErrorNoKernelImageForDevice:
        return GG_FAIL(error, GG_ERROR_DEVICE,
                       "this build has no code for this GPU; build again with CUDAARCHS=native, or use --backend cpu");
    case cudaErrorLaunchTimeout:
        return GG_FAIL(error, GG_ERROR_DEVICE,
                       "the watchdog of the GPU's display ended a long kernel; start again with another --device, or "
                       "with --backend cpu");
    case cudaErrorMemoryAllocation:
        return GG_FAIL(error, GG_ERROR_DEVICE_MEMORY,
                       "the GPU is out of memory; end other programs on it (see nvidia-smi), or use --backend cpu");
    default:
        return GG_FAIL(error, GG_ERROR_DEVICE, "the GPU failed in %.*s: %s; try --backend cpu", (int)strcspn(call, "("),
                       call, cudaGetErrorString(result));
    }
}

gg_status gg_cuda_count(int *count, gg_error *error) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const gg_status status = inherited ? refuse_inherited(error) : GG_CUDA(cudaGetDeviceCount(count), error);
    if (status == GG_OK)
        (void)pthread_once(&once, watch_forks);
    else
        *count = 0;
    return status;
}

gg_status gg_cuda_start(int device, gg_error *error) {
    int count = 0;
    GG_TRY(gg_cuda_count(&count, error));
    if (device < 0 || device >= count)
        return GG_FAIL(error, GG_ERROR_DEVICE,
                       "there is no GPU %d: this machine has %d, counted from 0; see `gpugraph devices`", device,
                       count);
    int major = 0;
    int minor = 0;
    GG_TRY(GG_CUDA(cudaDeviceGetAttribute(&major, cudaDevAttrComputeCapabilityMajor, device), error));
    GG_TRY(GG_CUDA(cudaDeviceGetAttribute(&minor, cudaDevAttrComputeCapabilityMinor, device), error));
    if (10 * major + minor < OLDEST_CAPABILITY)
        return GG_FAIL(error, GG_ERROR_DEVICE,
                       "GPU %d has compute capability %d.%d and 7.5 is needed; use --backend cpu", device, major,
                       minor);
    GG_TRY(gg_cuda_select(device, error)); /* which creates the context */
    started |= bit_of(device);
    return GG_OK;
}

gg_status gg_cuda_describe(gg_device_info *info, int device, gg_error *error) {
    struct cudaDeviceProp properties;
    size_t free_bytes = 0;
    size_t total_bytes = 0;
    GG_TRY(gg_cuda_start(device, error));
    GG_TRY(GG_CUDA(cudaGetDeviceProperties(&properties, device), error));
    GG_TRY(GG_CUDA(cudaMemGetInfo(&free_bytes, &total_bytes), error));
    GG_TRY(GG_CUDA(cudaDriverGetVersion(&info->driver_version), error));
    (void)snprintf(info->name, sizeof info->name, "%s", properties.name);
    info->capability_major = properties.major;
    info->capability_minor = properties.minor;
    info->multiprocessors = properties.multiProcessorCount;
    info->runtime_version = CUDART_VERSION;
    info->memory_bytes = total_bytes;
    info->free_bytes = free_bytes;
    info->cache_bytes = (uint64_t)properties.l2CacheSize;
    return GG_OK;
}
