/* Turning CUDA's errors into ours. */
#ifndef GG_CUDA_DEVICE_H
#define GG_CUDA_DEVICE_H

#include <cuda_runtime_api.h>

#include "base/error.h"

/* GG_OK for cudaSuccess. Otherwise it explains the failure of `call`, and clears it so that later launches start clean.
 */
gg_status gg_cuda_check(cudaError_t result, const char *call, gg_error *error);

#define GG_CUDA(call, error) gg_cuda_check((call), #call, (error))

/* Follows calls whose results are ignored. The runtime keeps a failure, and the next launch would report it as its own.
 */
void gg_cuda_forget_failure(void);

/* Makes a started device the calling thread's. */
gg_status gg_cuda_select(int device, gg_error *error);

/* Host memory that copies and kernels can reach at the same address. Free it with cudaFreeHost(). */
gg_status gg_cuda_pin(void **out, uint64_t bytes, gg_error *error);

/* Whether this process was forked from one that had used CUDA. It must then leave all of CUDA alone. */
bool gg_cuda_is_inherited(void);

#endif
