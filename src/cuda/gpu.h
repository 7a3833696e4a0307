/* The GPU back end, as the API sees it. A build without the CUDA Toolkit has the same names, and they say so.
 * The headers NAME_ladder.h need no CUDA, so that asking for one in such a build gets the real reason. */
#ifndef GG_CUDA_GPU_H
#define GG_CUDA_GPU_H

#include "graph/backend.h"

/* Call its functions only after gg_cuda_start() has succeeded. */
extern const gg_backend_table gg_cuda_backend;

/* The algorithms that can stream. They take the host's store, and leave nothing on the job's device. */
extern const gg_backend_table gg_cuda_streaming;

/* What a store takes on its card, and how much more it can have there within the job's limit. It may be NULL. */
uint64_t gg_cuda_footprint(const gg_store *store);
gg_status gg_cuda_room(uint64_t *out, const gg_store *store, const gg_job *job);

gg_status gg_cuda_count(int *count, gg_error *error);

/* Creates the device's context if this process has not yet. Any thread may call it. */
gg_status gg_cuda_start(int device, gg_error *error);

bool gg_cuda_has_started(int device);

gg_status gg_cuda_describe(gg_device_info *info, int device, gg_error *error);

gg_status gg_cuda_copy_rate(double *bytes_a_second, int device, gg_error *error);
gg_status gg_cuda_upload_rate(double *bytes_a_second, int device, gg_error *error);

/* Starts the device and opens cuSPARSE, ahead of its use. Any thread may call it. */
gg_status gg_cuda_open_cusparse(int device, gg_error *error);

#endif
