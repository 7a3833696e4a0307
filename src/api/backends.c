#include "api/backends.h"

#include <stdio.h>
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

const gg_strategy *gg_strategy_at(gg_algorithm algorithm, size_t index) {
    if ((unsigned)algorithm >= GG_ALGORITHMS)
        return NULL;
    for (gg_backend backend = GG_BACKEND_CPU; backend <= GG_BACKEND_CUDA; backend++)
        for (const gg_strategy *rung = gg_backend_table_of(backend)->ladders[algorithm]; rung->name; rung++)
            if (index-- == 0)
                return rung;
    return NULL;
}

int gg_strategy_index(gg_backend backend, gg_algorithm algorithm, const char *name) {
    const gg_strategy *ladder = gg_backend_table_of(backend)->ladders[algorithm];
    for (int index = 0; name && ladder[index].name; index++)
        if (strcmp(ladder[index].name, name) == 0)
            return index;
    return GG_STRATEGY_AUTO;
}

static gg_status refuse_strategy(gg_backend backend, gg_algorithm algorithm, const char *name, gg_error *error) {
    char names[GG_MESSAGE_SIZE / 2] = "auto";
    const gg_strategy *rung = NULL;
    for (size_t i = 0; (rung = gg_strategy_at(algorithm, i)); i++) {
        const bool listed = backend == GG_BACKEND_AUTO && rung->backend != GG_BACKEND_CPU &&
                            gg_strategy_index(GG_BACKEND_CPU, algorithm, rung->name) != GG_STRATEGY_AUTO;
        if (!listed && (backend == GG_BACKEND_AUTO || backend == rung->backend))
            (void)snprintf(names + strlen(names), sizeof names - strlen(names), ", %s", rung->name);
    }
    if (backend == GG_BACKEND_AUTO)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "no strategy is called \"%s\"; use one of %s", name, names);
    return GG_FAIL(error, GG_ERROR_ARGUMENT, "the %s back end has no strategy \"%s\"; use one of %s",
                   gg_backend_name(backend), name, names);
}

gg_status gg_strategy_resolve(gg_backend *backend, gg_algorithm algorithm, const char *name, gg_error *error) {
    GG_REQUIRE(backend, error);
    if ((unsigned)algorithm >= GG_ALGORITHMS)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "there is no algorithm %d", (int)algorithm);
    if (!name || strcmp(name, "auto") == 0)
        return GG_OK;
    const bool on_cpu =
        *backend != GG_BACKEND_CUDA && gg_strategy_index(GG_BACKEND_CPU, algorithm, name) != GG_STRATEGY_AUTO;
    const bool on_gpu =
        *backend != GG_BACKEND_CPU && gg_strategy_index(GG_BACKEND_CUDA, algorithm, name) != GG_STRATEGY_AUTO;
    if (!on_cpu && !on_gpu)
        return refuse_strategy(*backend, algorithm, name, error);
    if (on_cpu != on_gpu)
        *backend = on_cpu ? GG_BACKEND_CPU : GG_BACKEND_CUDA;
    return GG_OK;
}
