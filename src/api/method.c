#include "api/method.h"

#include <string.h>

#include "base/error.h"
#include "base/text.h"

#define VARIANT(id, name) [id] = &gg_##name##_method,
#define OWN(id, name, task_type) VARIANT(id, name)

static const gg_method *const methods[] = {GG_EACH_ALGORITHM(OWN, VARIANT)};

const gg_method *gg_method_of(gg_algorithm algorithm) {
    return (size_t)algorithm < GG_LENGTH(methods) ? methods[algorithm] : NULL;
}

static const gg_strategy *ladder_of(const gg_method *method, gg_backend backend) {
    return backend == GG_BACKEND_CUDA ? method->cuda_ladder : method->cpu_ladder;
}

const gg_strategy *gg_strategy_at(gg_algorithm algorithm, size_t index) {
    const gg_method *method = gg_method_of(algorithm);
    for (gg_backend backend = GG_BACKEND_CPU; method && backend <= GG_BACKEND_CUDA; backend++)
        for (const gg_strategy *rung = ladder_of(method, backend); rung->name; rung++)
            if (index-- == 0)
                return rung;
    return NULL;
}

int gg_strategy_index(const gg_method *method, gg_backend backend, const char *name) {
    const gg_strategy *ladder = ladder_of(method, backend);
    for (int index = 0; name && ladder[index].name; index++)
        if (strcmp(ladder[index].name, name) == 0)
            return index;
    return GG_STRATEGY_AUTO;
}

static bool offers(const gg_method *method, gg_backend backend, const char *name) {
    return gg_strategy_index(method, backend, name) != GG_STRATEGY_AUTO;
}

static gg_status refuse_strategy(const gg_method *method, gg_backend backend, const char *name, gg_error *error) {
    char names[GG_MESSAGE_SIZE / 2] = "auto";
    const gg_strategy *rung = NULL;
    for (size_t i = 0; (rung = gg_strategy_at(method->algorithm, i)); i++) {
        const bool repeats = rung->backend != GG_BACKEND_CPU && offers(method, GG_BACKEND_CPU, rung->name);
        if (backend == GG_BACKEND_AUTO ? !repeats : backend == rung->backend)
            gg_append(names, sizeof names, ", ", rung->name);
    }
    if (backend == GG_BACKEND_AUTO)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "no strategy is called \"%s\"; use one of %s", name, names);
    return GG_FAIL(error, GG_ERROR_ARGUMENT, "the %s back end has no strategy \"%s\"; use one of %s",
                   gg_backend_name(backend), name, names);
}

gg_status gg_strategy_resolve(gg_backend *backend, gg_algorithm algorithm, const char *name, gg_error *error) {
    GG_REQUIRE(backend, error);
    const gg_method *method = gg_method_of(algorithm);
    if (!method)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "there is no algorithm %d", (int)algorithm);
    if (!name || strcmp(name, "auto") == 0)
        return GG_OK;
    const bool on_cpu = *backend != GG_BACKEND_CUDA && offers(method, GG_BACKEND_CPU, name);
    const bool on_gpu = *backend != GG_BACKEND_CPU && offers(method, GG_BACKEND_CUDA, name);
    if (!on_cpu && !on_gpu)
        return refuse_strategy(method, *backend, name, error);
    if (on_cpu != on_gpu)
        *backend = on_cpu ? GG_BACKEND_CPU : GG_BACKEND_CUDA;
    return GG_OK;
}
