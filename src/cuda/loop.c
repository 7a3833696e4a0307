/* The next step is queued while one runs, so the card does not wait for the host to read a residual. A graph's `while`
 * node would do the same, but compute-sanitizer faults on the kernels inside one. */
#include "cuda/loop.h"

gg_status gg_loop_capture(gg_loop *loop, gg_card *card, gg_loop_body body, void *context, gg_error *error) {
    *loop = (gg_loop){.body = body, .context = context};
    for (size_t slot = 0; slot < GG_QUEUED_STEPS; slot++)
        GG_TRY(GG_CUDA(cudaEventCreateWithFlags(&loop->ended[slot], cudaEventDisableTiming), error));
    GG_TRY(GG_CUDA(cudaStreamBeginCapture(card->grid.stream, cudaStreamCaptureModeRelaxed), error));
    gg_status status = body(context);
    cudaGraph_t graph = NULL;
    const cudaError_t ended = cudaStreamEndCapture(card->grid.stream, &graph);
    gg_cuda_forget_failure();
    if (ended == cudaErrorStreamCaptureInvalidated) /* as when another thread of the program waits for the device */
        return GG_OK;
    if (status == GG_OK)
        status = gg_cuda_check(ended, "capturing a step", error);
    if (status == GG_OK)
        status = GG_CUDA(cudaGraphInstantiate(&loop->step, graph, 0), error);
    if (graph)
        (void)cudaGraphDestroy(graph);
    gg_cuda_forget_failure();
    return status;
}

/* A library's product cannot be called off once it is queued. Residuals fall by a steady factor, which tells when the
 * next step is likely to be the last. */
static bool next_may_stop(const gg_convergence *known, double residual_before, const gg_stopping *rule) {
    return known->iterations + 1 >= rule->max_iterations ||
           (!rule->exact && known->residual * known->residual < rule->tolerance * residual_before);
}

static gg_status take_steps(const gg_loop *loop, gg_card *card, const gg_stopping *rule, const gg_job *job) {
    gg_convergence known = {0};
    double residual_before = 0;
    for (uint32_t queued = 0; !known.stop;) {
        GG_TRY(gg_job_report(job, "iterating", known.iterations, rule->exact ? rule->max_iterations : 0));
        const uint32_t ahead = next_may_stop(&known, residual_before, rule) ? 1 : GG_QUEUED_STEPS;
        for (; queued - known.iterations < ahead; queued++) {
            GG_TRY(loop->step ? GG_CUDA(cudaGraphLaunch(loop->step, card->grid.stream), job->error)
                              : loop->body(loop->context));
            GG_TRY(GG_CUDA(cudaEventRecord(loop->ended[queued % GG_QUEUED_STEPS], card->grid.stream), job->error));
        }
        const size_t slot = known.iterations % GG_QUEUED_STEPS;
        GG_TRY(gg_cuda_check(cudaEventSynchronize(loop->ended[slot]), "iterating", job->error));
        residual_before = known.residual;
        known = card->mailbox->outcomes[slot];
    }
    return GG_OK;
}

gg_status gg_loop_run(const gg_loop *loop, gg_card *card, const gg_stopping *rule, const gg_job *job) {
    const gg_status status = take_steps(loop, card, rule, job);
    const cudaError_t drained = cudaStreamSynchronize(card->grid.stream);
    return status == GG_OK ? gg_cuda_check(drained, "iterating", job->error) : status;
}

void gg_loop_release(gg_loop *loop) {
    if (loop->step)
        (void)cudaGraphExecDestroy(loop->step);
    for (size_t slot = 0; slot < GG_QUEUED_STEPS; slot++)
        if (loop->ended[slot])
            (void)cudaEventDestroy(loop->ended[slot]);
    gg_cuda_forget_failure();
}
