/* Finding out whether a GPU can be used, and which it is. */
#include "bench.h"
#include "input.h"
#include "message.h"

#define PATIENCE_SECONDS 60

typedef struct probe {
    bench *work;
    const settings *given;
} probe;

/* Each algorithm runs once, so that no measurement waits for the disk to deliver a library. */
static void warm_up(invocation *trial, const bench *work) {
    for (size_t i = 0; i < work->algorithm_count; i++) {
        trial->command = work->algorithms[i];
        (void)trial->command->algorithm->compute(trial);
        gg_result_free(trial->result);
        trial->result = NULL;
    }
}

static gg_status try_gpu(void *context, child_link *link) {
    const probe *job = context;
    bench *work = job->work;
    invocation trial = {.command = work->algorithms[0],
                        .given = {.backend = "cuda", .device = job->given->device, .quiet = true}};
    gg_status status = choose_execution(&trial);
    if (status == GG_OK)
        status = generate_graph(&trial, "kron", FIRST_SWEEP_SCALE);
    link->error = trial.error;
    TRY(status);
    warm_up(&trial, work);
    gg_graph_free(trial.graph);
    TRY(gg_device_describe(&work->machine.gpu, trial.execution.device, &link->error));
    if (gg_device_copy_rate(&work->copy_rate, trial.execution.device, NULL) != GG_OK)
        work->copy_rate = 0;
    return GG_OK;
}

gg_status probe_machine(bench *work, invocation *call) {
    gg_execution on_cpu = call->execution;
    on_cpu.backend = GG_BACKEND_CPU;
    work->machine = machine_of(&on_cpu);
    if (call->execution.backend == GG_BACKEND_CPU) {
        explain(&work->no_gpu, "--backend cpu was given");
        return GG_OK;
    }
    child_end end;
    probe job = {work, &call->given};
    TRY(run_child(&end, (child_job){try_gpu, &job, PATIENCE_SECONDS, {"starting the GPU"}}, &call->error));
    if (end.outcome == OUTCOME_OK)
        return GG_OK;
    work->machine.gpu.name[0] = '\0';
    work->no_gpu = end.problem;
    if (end.outcome == OUTCOME_CUT_OFF)
        explain(&work->no_gpu, "the GPU did not answer within %d s; check nvidia-smi", PATIENCE_SECONDS);
    return call->execution.backend == GG_BACKEND_CUDA ? FAIL(&call->error, GG_ERROR_DEVICE, "%s", work->no_gpu.message)
                                                      : GG_OK;
}
