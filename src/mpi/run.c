#include "mpi/run.h"

#include <stdio.h>

#include "base/error.h"
#include "cuda/gpu.h"
#include "graph/room.h"

static void drop_card(gg_shares *shares) {
    if (shares->card)
        gg_cuda_backend.free(shares->card);
    shares->card = NULL;
}

/* Ranks take the machine's GPUs in turn. */
static gg_status pick_device(gg_run *run) {
    const gg_terms *terms = &run->shares->terms;
    const gg_ranks *ranks = run->shares->ranks;
    int devices = 1;
    if (!terms->same_device)
        GG_TRY(gg_cuda_count(&devices, run->job.error));
    devices = devices > 0 ? devices : 1;
    const int turn = ranks->local_index % devices;
    run->card_users = (ranks->local_count - turn + devices - 1) / devices;
    run->job.device =
        terms->same_device ? terms->device : (int)(((unsigned)terms->device + (unsigned)turn) % (unsigned)devices);
    run->job.device_memory = terms->device_memory ? gg_max(terms->device_memory / (uint64_t)run->card_users, 1) : 0;
    return GG_OK;
}

static gg_status prepare_gpu(gg_run *run) {
    gg_shares *shares = run->shares;
    const gg_job *job = &run->job;
    double mark = gg_now();
    GG_TRY(pick_device(run));
    GG_TRY(gg_cuda_start(job->device, job->error));
    run->report->start_seconds = gg_lap(&mark);
    if (shares->device != job->device || (job->device_memory && gg_cuda_footprint(shares->card) > job->device_memory))
        drop_card(shares);
    shares->device = job->device;
    if (!shares->card)
        GG_TRY(gg_cuda_backend.upload(&shares->card, shares->own, job->device, job));
    run->report->upload_seconds = gg_lap(&mark);
    run->steps = &gg_cuda_steps;
    run->store = shares->card;
    return run->prepare(run);
}

static void use_cpu(gg_run *run) {
    run->steps = &gg_cpu_steps;
    run->store = run->shares->own;
}

/* The allocation that failed knows neither of those to come nor of the other ranks on its card. */
static void name_limit_needed(const gg_run *run) {
    const gg_shares *shares = run->shares;
    const gg_csr largest = {
        .vertices = shares->whole.csr.vertices, .arcs = shares->most_arcs, .wide = shares->whole.csr.wide};
    const uint64_t need = gg_cuda_steps.need(&largest, run->flows, run->weights) * (uint64_t)run->card_users;
    const gg_job job = {.error = run->job.error, .device_memory = shares->terms.device_memory};
    char what[64] = "a rank's share needs up to";
    if (run->card_users > 1)
        (void)snprintf(what, sizeof what, "the %d ranks that share a GPU need up to", run->card_users);
    if (job.device_memory && need > job.device_memory)
        (void)gg_refuse_room(what, need, job.device_memory, &job);
}

bool gg_run_leaves_gpu(gg_run *run, gg_status status) {
    if (status == GG_ERROR_DEVICE_MEMORY && run->card_users > 0)
        name_limit_needed(run);
    if (run->shares->terms.needs_gpu || (status != GG_ERROR_DEVICE && status != GG_ERROR_DEVICE_MEMORY))
        return false;
    run->shares->no_gpu = *run->job.error;
    drop_card(run->shares);
    use_cpu(run);
    return true;
}

static gg_status set_up_alone(gg_run *run) {
    run->shares->no_gpu.message[0] = '\0';
    use_cpu(run);
    GG_TRY(run->allocate(run));
    if (!run->shares->terms.wants_gpu)
        return run->prepare(run);
    const gg_status status = prepare_gpu(run);
    return gg_run_leaves_gpu(run, status) ? run->prepare(run) : status;
}

gg_status gg_run_set_up(gg_run *run) {
    gg_run_report *report = run->report;
    double mark = gg_now();
    GG_TRY(gg_agree(run->shares->ranks, set_up_alone(run), run->job.error));
    report->setup_seconds = gg_lap(&mark) - report->start_seconds - report->upload_seconds;
    return GG_OK;
}

static gg_status compute_counted(void *context) {
    gg_run *run = context;
    gg_ranks *ranks = run->shares->ranks;
    if (!run->began) {
        run->began = true;
        GG_TRY(gg_agree(ranks, GG_OK, run->job.error));
    }
    ranks->sent_bytes = ranks->rounds = 0;
    GG_TRY(run->compute(run));
    run->sent_bytes = ranks->sent_bytes;
    run->rounds = ranks->rounds;
    return GG_OK;
}

static gg_status describe(const gg_run *run) {
    gg_shares *shares = run->shares;
    gg_ranks *ranks = shares->ranks;
    gg_run_report *report = run->report;
    gg_poll all = {.counts = {run->sent_bytes, run->steps == &gg_cuda_steps}};
    GG_TRY(gg_vote(ranks, &all, GG_OK, run->job.error));
    report->ranks = ranks->count;
    report->gpu_ranks = (int)all.counts[1];
    report->exchanged_bytes = all.counts[0];
    report->exchanges = run->rounds;
    report->threads = run->job.threads;
    report->backend = report->gpu_ranks > 0 ? GG_BACKEND_CUDA : GG_BACKEND_CPU;
    report->device = report->gpu_ranks > 0 ? "on other ranks" : "";
    if (run->steps->describe)
        run->steps->describe(run->store, report);
    (void)gg_agree(ranks, shares->no_gpu.message[0] ? GG_ERROR_DEVICE : GG_OK, &shares->no_gpu);
    report->warning = shares->no_gpu.message;
    return GG_OK;
}

/* The clock can fail to start on one rank alone. That rank then goes to the vote with which the others begin. */
gg_status gg_run_measure(gg_run *run, uint32_t repeat) {
    const gg_status status = gg_measure_compute(run->report, repeat, compute_counted, run, &run->job);
    GG_TRY(run->began ? status : gg_agree(run->shares->ranks, status, run->job.error));
    return describe(run);
}
