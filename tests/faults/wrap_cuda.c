/* The CUDA runtime's calls, CUB's among them, and the library's host allocations. The runtime is linked statically and
 * keeps memory of its own, so malloc() itself cannot be wrapped here. */
#include <cuda_runtime_api.h>

#include "base/memory.h"
#include "faults/inject.h"

/* As in the runtime, a failure stays until cudaGetLastError() takes it. It is how a failed launch shows. */
static _Thread_local cudaError_t last_error;

static cudaError_t injected(const char *call, gg_status status) {
    if (!fault_strikes(call, status))
        return cudaSuccess;
    return last_error = status == GG_ERROR_DEVICE_MEMORY ? cudaErrorMemoryAllocation : cudaErrorUnknown;
}

WRAP(cudaError_t, cudaGetLastError, void) {
    const cudaError_t real = REAL(cudaGetLastError)();
    const cudaError_t error = last_error ? last_error : real;
    last_error = cudaSuccess;
    return error;
}

WRAP(cudaError_t, cudaPeekAtLastError, void) {
    return last_error ? last_error : REAL(cudaPeekAtLastError)();
}

#define SPREAD(...) __VA_ARGS__

/* A call that does nothing when it fails. */
#define REFUSING(name, status, parameters, arguments)                                                                  \
    WRAP(cudaError_t, name, SPREAD parameters) {                                                                       \
        const cudaError_t error = injected(#name, status);                                                             \
        return error ? error : REAL(name)(SPREAD arguments);                                                           \
    }

/* One that hands out `*out`. */
#define MAKING(name, kind, parameters, arguments)                                                                      \
    WRAP(cudaError_t, name, SPREAD parameters) {                                                                       \
        cudaError_t error = injected(#name, GG_ERROR_DEVICE_MEMORY);                                                   \
        error = error ? error : REAL(name)(SPREAD arguments);                                                          \
        ledger_enter(kind, error ? NULL : *out);                                                                       \
        return error;                                                                                                  \
    }

/* These two do their work all the same, since what they report is the failure of something earlier. */
#define WAITING(name, type)                                                                                            \
    WRAP(cudaError_t, name, type thing) {                                                                              \
        const cudaError_t error = REAL(name)(thing);                                                                   \
        return error ? error : injected(#name, GG_ERROR_DEVICE);                                                       \
    }

#define FREEING(name, kind, type)                                                                                      \
    WRAP(cudaError_t, name, type thing) {                                                                              \
        ledger_return(kind, thing);                                                                                    \
        const cudaError_t error = REAL(name)(thing);                                                                   \
        return error ? error : injected(#name, GG_ERROR_DEVICE);                                                       \
    }

/* A kernel is loaded at its first launch, which can find the card full. */
#define LAUNCH (fault_is_lasting() ? GG_ERROR_DEVICE : GG_ERROR_DEVICE_MEMORY)
#define LAUNCHING(name, type)                                                                                          \
    REFUSING(name, LAUNCH, (type kernel, dim3 grid, dim3 block, void **values, size_t shared, cudaStream_t stream),    \
             (kernel, grid, block, values, shared, stream))

LAUNCHING(cudaLaunchKernel, const void *)
LAUNCHING(cudaLaunchCooperativeKernel, const void *)
#if CUDART_VERSION >= 13000
LAUNCHING(__cudaLaunchKernel, cudaKernel_t)
#endif
REFUSING(cudaLaunchKernelExC, LAUNCH, (const cudaLaunchConfig_t *how, const void *kernel, void **values),
         (how, kernel, values))
REFUSING(cudaGraphLaunch, LAUNCH, (cudaGraphExec_t graph, cudaStream_t stream), (graph, stream))
REFUSING(cudaFuncSetAttribute, LAUNCH, (const void *kernel, enum cudaFuncAttribute which, int value),
         (kernel, which, value))
REFUSING(cudaFuncGetAttributes, LAUNCH, (struct cudaFuncAttributes * out, const void *kernel), (out, kernel))
REFUSING(cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, LAUNCH,
         (int *out, const void *kernel, int threads, size_t shared, unsigned flags),
         (out, kernel, threads, shared, flags))
REFUSING(cudaGetSymbolAddress, LAUNCH, (void **out, const void *symbol), (out, symbol))

REFUSING(cudaGetDeviceCount, GG_ERROR_DEVICE, (int *out), (out))
REFUSING(cudaGetDevice, GG_ERROR_DEVICE, (int *out), (out))
REFUSING(cudaSetDevice, GG_ERROR_DEVICE, (int device), (device))
REFUSING(cudaDriverGetVersion, GG_ERROR_DEVICE, (int *out), (out))
REFUSING(cudaGetDeviceProperties, GG_ERROR_DEVICE, (struct cudaDeviceProp * out, int device), (out, device))
REFUSING(cudaDeviceGetAttribute, GG_ERROR_DEVICE, (int *out, enum cudaDeviceAttr which, int device),
         (out, which, device))
REFUSING(cudaMemGetInfo, GG_ERROR_DEVICE, (size_t * left, size_t *total), (left, total))
REFUSING(cudaMemcpyAsync, GG_ERROR_DEVICE,
         (void *to, const void *from, size_t bytes, enum cudaMemcpyKind kind, cudaStream_t stream),
         (to, from, bytes, kind, stream))
REFUSING(cudaMemsetAsync, GG_ERROR_DEVICE, (void *to, int value, size_t bytes, cudaStream_t stream),
         (to, value, bytes, stream))
REFUSING(cudaEventRecord, GG_ERROR_DEVICE, (cudaEvent_t event, cudaStream_t stream), (event, stream))
REFUSING(cudaStreamWaitEvent, GG_ERROR_DEVICE, (cudaStream_t stream, cudaEvent_t event, unsigned flags),
         (stream, event, flags))

MAKING(cudaMalloc, "device memory", (void **out, size_t bytes), (out, bytes))
MAKING(cudaMallocHost, "pinned memory", (void **out, size_t bytes), (out, bytes))
MAKING(cudaHostAlloc, "pinned memory", (void **out, size_t bytes, unsigned flags), (out, bytes, flags))
MAKING(cudaStreamCreateWithFlags, "a stream", (cudaStream_t * out, unsigned flags), (out, flags))
MAKING(cudaEventCreateWithFlags, "an event", (cudaEvent_t * out, unsigned flags), (out, flags))
MAKING(cudaGraphInstantiate, "an executable CUDA graph",
       (cudaGraphExec_t * out, cudaGraph_t graph, unsigned long long flags), (out, graph, flags))

FREEING(cudaFree, "device memory", void *)
FREEING(cudaFreeHost, "pinned memory", void *)
FREEING(cudaStreamDestroy, "a stream", cudaStream_t)
FREEING(cudaEventDestroy, "an event", cudaEvent_t)
FREEING(cudaGraphDestroy, "a CUDA graph", cudaGraph_t)
FREEING(cudaGraphExecDestroy, "an executable CUDA graph", cudaGraphExec_t)

WAITING(cudaStreamSynchronize, cudaStream_t)
WAITING(cudaEventSynchronize, cudaEvent_t)
WAITING(cudaStreamQuery, cudaStream_t)

WRAP(cudaError_t, cudaStreamBeginCapture, cudaStream_t stream, enum cudaStreamCaptureMode mode) {
    cudaError_t error = injected("cudaStreamBeginCapture", GG_ERROR_DEVICE);
    error = error ? error : REAL(cudaStreamBeginCapture)(stream, mode);
    ledger_enter("an open capture", error ? NULL : stream);
    return error;
}

/* A capture that has failed still ends, and gives no graph. */
WRAP(cudaError_t, cudaStreamEndCapture, cudaStream_t stream, cudaGraph_t *out) {
    ledger_return("an open capture", stream);
    const cudaError_t real = REAL(cudaStreamEndCapture)(stream, out);
    const cudaError_t error = real ? real : injected("cudaStreamEndCapture", GG_ERROR_DEVICE_MEMORY);
    if (error && !real) {
        (void)REAL(cudaGraphDestroy)(*out);
        *out = NULL;
    }
    ledger_enter("a CUDA graph", error ? NULL : *out);
    return error;
}

/* The library refuses a size that overflows as it does any other that it cannot get. */
#define ALLOCATING(name)                                                                                               \
    WRAP(void *, name, uint64_t count, size_t size, gg_error *error) {                                                 \
        const bool strikes = fault_strikes(#name, GG_ERROR_MEMORY);                                                    \
        void *block = strikes ? REAL(name)(UINT64_MAX, 2, error) : REAL(name)(count, size, error);                     \
        ledger_enter("memory", block);                                                                                 \
        return block;                                                                                                  \
    }

ALLOCATING(gg_allocate)
ALLOCATING(gg_allocate_zeroed)

WRAP(void, free, void *block) {
    ledger_return("memory", block);
    REAL(free)(block);
}
