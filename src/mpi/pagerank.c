/* PageRank, Katz and eigenvector centrality on shares.
 *
 * In a symmetric graph a rank's rows are its vertices' in-arcs, so all get everyone's outflows before the product. In a
 * directed one a rank needs only its own, and the owners add up everyone's inflows after it. Either way a step moves
 * one vector to or from each rank, and no arc ever moves. */
#include "base/error.h"
#include "mpi/run.h"

enum { RESIDUAL, MASS }; /* the mass is the rank of sinks, or the sum of the centralities' squares */
enum { PARTS = 256 };    /* of a sum, so that it has the same bytes on any number of threads */

typedef struct ranking {
    gg_run run;
    gg_pagerank_task task;
    gg_flow flow;
    gg_convergence outcome;
    gg_growth growth;
    double *outflows; /* on rank 0, the answer's array */
    double *values;   /* of this rank's vertices, from the first */
    double *teleport, *inbox;
    double teleported; /* the rank that lands by teleport in this step */
} ranking;

static gg_status allocate(gg_run *run) {
    ranking *self = (ranking *)run;
    const gg_shares *shares = run->shares;
    const uint32_t vertices = shares->whole.csr.vertices;
    const uint32_t own = shares->end - shares->first;
    gg_error *error = run->job.error;
    if (shares->ranks->index == 0) {
        self->outflows = self->task.ranks;
        self->teleport = (double *)self->task.teleport;
    } else {
        GG_TRY(GG_NEW(self->outflows, vertices, error));
        GG_TRY(self->task.teleport ? GG_NEW(self->teleport, vertices, error) : GG_OK);
    }
    self->flow = (gg_flow){.first = shares->first,
                           .end = shares->end,
                           .symmetric = shares->whole.symmetric,
                           .single = self->task.single,
                           .outflows = self->outflows};
    if (self->task.weighting.weights)
        self->flow.weighting = (gg_weighting){shares->own->csr.weights, self->task.growth ? NULL : shares->totals};
    GG_TRY(GG_NEW(self->flow.inflows, vertices, error));
    GG_TRY(self->flow.symmetric ? GG_OK : GG_NEW(self->inbox, own, error));
    return GG_NEW(self->values, own, error);
}

static gg_status prepare(gg_run *run) {
    return run->steps->prepare_flow(run->store, &((ranking *)run)->flow, &run->job);
}

static void update_ranks(const ranking *shared, gg_vertex first, gg_vertex end, bool starts, double *sums) {
    const ranking self = *shared;
    const gg_csr out = self.run.shares->own->csr;
    const double even = 1.0 / out.vertices;
    double residual = 0;
    double sink_rank = 0;
    for (gg_vertex vertex = first; vertex < end; vertex++) {
        double *value = &self.values[vertex - self.flow.first];
        double rank = self.teleported * (self.teleport ? self.teleport[vertex] : even);
        if (!starts) {
            rank += self.task.stopping.damping * self.flow.inflows[vertex];
            residual += fabs(rank - *value);
        }
        *value = rank;
        sink_rank += gg_send_rank(self.outflows, self.flow.single, &out, self.flow.weighting.totals, vertex, rank);
    }
    sums[RESIDUAL] = residual;
    sums[MASS] = sink_rank;
}

static void update_centralities(const ranking *self, gg_vertex first, gg_vertex end, bool starts, double *sums) {
    const gg_coefficients by = self->growth.next;
    double *values = self->outflows;
    double change = 0;
    double squares = 0;
    for (gg_vertex vertex = first; vertex < end; vertex++) {
        const double value = starts ? 1 : gg_next_value(&by, values[vertex], self->flow.inflows[vertex]);
        change += starts ? 0 : gg_change_of(&by, values[vertex], value);
        squares += value * value;
        values[vertex] = value;
    }
    sums[RESIDUAL] = change;
    sums[MASS] = squares;
}

/* Updates this rank's vertices unless its product has failed, and sums over all ranks. */
static gg_status update(gg_poll *total, ranking *self, bool starts, gg_status status) {
    const gg_job *job = &self->run.job;
    const uint64_t own = status == GG_OK ? self->flow.end - self->flow.first : 0;
    const uint64_t parts = gg_min(PARTS, gg_divide_up(own, PARTS));
    double sums[PARTS][2];
#pragma omp parallel for num_threads(gg_job_team(job, own, 1 << 13))
    for (uint64_t part = 0; part < parts; part++)
        (self->task.growth ? update_centralities : update_ranks)(
            self, (gg_vertex)(self->flow.first + own * part / parts),
            (gg_vertex)(self->flow.first + own * (part + 1) / parts), starts, sums[part]);
    *total = (gg_poll){0};
    for (uint64_t part = 0; part < parts; part++) {
        total->sums[RESIDUAL] += sums[part][RESIDUAL];
        total->sums[MASS] += sums[part][MASS];
    }
    GG_TRY(gg_vote(self->run.shares->ranks, total, status, job->error));
    self->teleported = gg_teleported(&self->task, total->sums[MASS]);
    return GG_OK;
}

static void add_inflows(void *into, const void *more, size_t count, const gg_job *job) {
#pragma omp parallel for num_threads(gg_job_team(job, count, 1 << 15))
    for (size_t i = 0; i < count; i++)
        ((double *)into)[i] += ((const double *)more)[i];
}

static gg_status multiply(ranking *self) {
    gg_run *run = &self->run;
    gg_shares *shares = run->shares;
    const gg_flow *flow = &self->flow;
    const gg_stopping *rule = &self->task.stopping;
    if (flow->symmetric)
        gg_spread_slices(shares->ranks,
                         gg_by_vertex(shares, self->outflows, flow->single ? sizeof(float) : sizeof(double)));
    const gg_status status = run->steps->flow(run->store, flow, &run->job);
    if (!flow->symmetric)
        gg_fold_slices(shares->ranks, gg_by_vertex(shares, flow->inflows, sizeof(double)), self->inbox, add_inflows,
                       &run->job);
    GG_TRY(status);
    return gg_job_report(&run->job, "iterating", self->outcome.iterations, rule->exact ? rule->max_iterations : 0);
}

static void finish(const ranking *self) {
    const gg_vertex first = self->flow.first;
#pragma omp parallel for num_threads(gg_job_team(&self->run.job, self->flow.end - first, 1 << 15))
    for (gg_vertex vertex = first; vertex < self->flow.end; vertex++)
        self->outflows[vertex] =
            self->task.growth ? self->outflows[vertex] / self->growth.norm : self->values[vertex - first];
}

static gg_status compute(gg_run *run) {
    ranking *self = (ranking *)run;
    const gg_pagerank_task *task = &self->task;
    gg_poll total;
    self->outcome = (gg_convergence){0};
    self->teleported = 1;
    if (task->growth)
        gg_begin_growth(&self->growth, &task->recurrence, run->shares->whole.csr.vertices);
    GG_TRY(update(&total, self, true, GG_OK));
    while (!self->outcome.stop) {
        GG_TRY(update(&total, self, false, multiply(self)));
        if (task->growth)
            gg_grow(&self->growth, &self->outcome, &task->recurrence, &task->stopping, total.sums[RESIDUAL],
                    total.sums[MASS]);
        else
            gg_converge(&self->outcome, &task->stopping, total.sums[RESIDUAL]);
    }
    finish(self);
    return GG_OK;
}

static gg_status iterate(ranking *self) {
    gg_run *run = &self->run;
    gg_shares *shares = run->shares;
    GG_TRY(gg_run_set_up(run));
    if (self->teleport)
        gg_scatter_slices(shares->ranks, gg_by_vertex(shares, self->teleport, sizeof(double)));
    GG_TRY(gg_run_measure(run, self->task.repeat));
    run->report->strategy = run->report->backend == GG_BACKEND_CUDA && !self->flow.symmetric ? "push" : "pull";
    double mark = gg_now();
    gg_gather_slices(shares->ranks, gg_by_vertex(shares, self->outflows, sizeof(double)));
    run->report->download_seconds = gg_lap(&mark);
    if (shares->ranks->index != 0)
        return GG_OK;
    *self->task.outcome = self->outcome;
    if (self->task.growth)
        *self->task.growth = self->growth;
    return GG_OK;
}

gg_status gg_share_pagerank(gg_shares *shares, gg_pagerank_task task, gg_run_report *report, const gg_job *job) {
    ranking self = {.run = {.allocate = allocate,
                            .prepare = prepare,
                            .compute = compute,
                            .shares = shares,
                            .job = *job,
                            .flows = true,
                            .weights = task.weighting.weights != NULL,
                            .report = report},
                    .task = task};
    const gg_status status = iterate(&self);
    free(self.flow.inflows);
    free(self.values);
    free(self.inbox);
    if (shares->ranks->index != 0) {
        free(self.outflows);
        free(self.teleport);
    }
    return status;
}
