#include "api/backends.h"

#include <string.h>

#include "base/error.h"
#include "cpu/cpu.h"
#include "cuda/gpu.h"

const char *gg_backend_name(gg_backend backend) {
    if (backend == GG_BACKEND_CPU)
        return "cpu";
    return backend == GG_BACKEND_CUDA ? "cuda" : "auto";
}

const gg_backend_table *gg_backend_table_of(gg_backend backend) {
    return backend == GG_BACKEND_CUDA ? &gg_cuda_backend : &gg_cpu_backend;
}

gg_status gg_device_count(int *count, gg_error *error) {
    GG_REQUIRE(count, error);
    return gg_cuda_count(count, error);
}

gg_status gg_device_describe(gg_device_info *info, int device, gg_error *error) {
    GG_REQUIRE(info, error);
    if (info->struct_size < sizeof info->struct_size)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "gg_device_info has no struct_size; set it to the struct's sizeof");
    gg_device_info found = {.struct_size = info->struct_size};
    GG_TRY(gg_cuda_describe(&found, device, error));
    memcpy(info, &found, gg_min(sizeof found, found.struct_size));
    return GG_OK;
}

gg_status gg_device_copy_rate(double *bytes_a_second, int device, gg_error *error) {
    GG_REQUIRE(bytes_a_second, error);
    return gg_cuda_copy_rate(bytes_a_second, device, error);
}

gg_status gg_device_upload_rate(double *bytes_a_second, int device, gg_error *error) {
    GG_REQUIRE(bytes_a_second, error);
    return gg_cuda_upload_rate(bytes_a_second, device, error);
}
