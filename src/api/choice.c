#include "api/choice.h"

#include <math.h>
#include <stdio.h>

#include "api/method.h"
#include "cuda/gpu.h"

/* A cost model, fitted to the whole-command times in docs/performance.md. */
#define GPU_OVERHEAD_SECONDS 0.26     /* creating the context, and tearing it down at exit */
#define STARTED_OVERHEAD_SECONDS 0.02 /* a graph's stream, pinned ring and arrays, once there is a context */
#define CUSPARSE_SECONDS 0.07         /* opening it, beside the context */
#define THREAD_SCALING 0.9            /* n threads are n to this power times as fast as one */
#define UPLOAD_SECONDS_AN_ARC 0.5e-9

/* One CPU thread's time for the work that a GPU would take over. Parsing counts, as it hides the GPU's start.
 * Checking a snapshot does not: it is too short to matter, so one that needs no rebuilding is only an upload. */
static const double work_seconds_an_arc[] = {[GG_WORK_READ] = 40e-9,
                                             [GG_WORK_GENERATE] = 65e-9,
                                             [GG_WORK_GENERATE_LATTICE] = 50e-9,
                                             [GG_WORK_REBUILD] = 25e-9,
                                             [GG_WORK_UPLOAD] = 0};

void gg_choose(gg_choice *choice, gg_backend backend, const char *reason) {
    choice->backend = backend;
    choice->fell_back = false;
    (void)snprintf(choice->reason, sizeof choice->reason, "%s", reason);
}

void gg_choose_by_cost(gg_choice *choice, const gg_call *call, gg_load load) {
    if (call->execution.backend != GG_BACKEND_AUTO) {
        gg_choose(choice, call->execution.backend, "as asked");
        return;
    }
    const double runs = (1.0 + call->execution.repeat) * (double)gg_max(call->searches, 1);
    const gg_cost *cost = &gg_method_of(call->execution.purpose)->cost;
    const double arcs = (double)load.arcs;
    const double cpu_seconds =
        arcs * (work_seconds_an_arc[load.work] + runs * cost->seconds_an_arc) / pow(call->job.threads, THREAD_SCALING) +
        runs * (double)load.deep_vertices * cost->seconds_a_deep_vertex;
    const bool started = gg_cuda_has_started(call->execution.device);
    const double overhead = (started ? STARTED_OVERHEAD_SECONDS : GPU_OVERHEAD_SECONDS) +
                            (cost->opens_cusparse ? CUSPARSE_SECONDS : 0) + arcs * UPLOAD_SECONDS_AN_ARC;
    if (cpu_seconds > overhead)
        gg_choose(choice, GG_BACKEND_CUDA, "the graph is large enough to repay starting the GPU");
    else if (cpu_seconds > GG_LEAST_GPU_SECONDS && cpu_seconds + load.spent_seconds > overhead)
        gg_choose(choice, GG_BACKEND_CUDA, "the runs on this graph add up to more than moving it to the GPU takes");
    else if (started)
        gg_choose(choice, GG_BACKEND_CPU, "the CPU finishes sooner than the graph would reach the GPU");
    else
        gg_choose(choice, GG_BACKEND_CPU, "the CPU finishes sooner than a GPU would start");
}

bool gg_fall_back(gg_choice *choice, const gg_call *call, gg_status status) {
    if (call->execution.backend != GG_BACKEND_AUTO || (status != GG_ERROR_DEVICE && status != GG_ERROR_DEVICE_MEMORY))
        return false;
    choice->backend = GG_BACKEND_CPU;
    choice->fell_back = true;
    (void)snprintf(choice->reason, sizeof choice->reason, "the GPU cannot be used: %s", call->job.error->message);
    return true;
}
