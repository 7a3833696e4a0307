/* BFS on shares: the search, then the parents from everyone's distances, and then the answer to rank 0. */
#include <gpugraph/bfs.h>

#include <string.h>

#include "base/atomics.h"
#include "base/error.h"
#include "mpi/search.h"

typedef struct bfs_run {
    gg_search search;
    gg_bfs_task task;
    gg_vertex *parents, *inbox;
    gg_vertex *own_sources; /* and likewise the answer's arrays on all but rank 0 */
} bfs_run;

static gg_status allocate(gg_run *run) {
    bfs_run *self = (bfs_run *)run;
    const gg_shares *shares = run->shares;
    const uint32_t vertices = shares->whole.csr.vertices;
    gg_error *error = run->job.error;
    GG_TRY(gg_search_allocate(run));
    GG_TRY(GG_NEW(self->own_sources, self->task.source_count, error));
    if (self->task.parents && !shares->whole.symmetric)
        GG_TRY(GG_NEW(self->inbox, shares->end - shares->first, error));
    if (shares->ranks->index == 0) {
        memcpy(self->own_sources, self->task.sources, self->task.source_count * sizeof *self->own_sources);
        self->search.distances = self->task.distances;
        self->parents = self->task.parents;
        return GG_OK;
    }
    GG_TRY(GG_NEW(self->search.distances, vertices, error));
    return self->task.parents ? GG_NEW(self->parents, vertices, error) : GG_OK;
}

static void pull_parents(const bfs_run *self) {
    const gg_shares *shares = self->search.run.shares;
    const gg_csr csr = shares->own->csr;
    const uint32_t *distances = self->search.distances;
#pragma omp parallel for num_threads(gg_job_team(&self->search.run.job, csr.arcs, 1 << 14)) schedule(dynamic, 1024)
    for (gg_vertex vertex = shares->first; vertex < shares->end; vertex++) {
        const uint32_t distance = distances[vertex];
        gg_vertex parent = distance == 0 ? vertex : GG_NO_VERTEX;
        const uint64_t end = distance == GG_UNREACHED ? 0 : gg_csr_offset(&csr, vertex + 1);
        for (uint64_t arc = gg_csr_offset(&csr, vertex); arc < end && parent == GG_NO_VERTEX; arc++)
            parent = distances[csr.targets[arc]] < distance ? csr.targets[arc] : GG_NO_VERTEX;
        self->parents[vertex] = parent;
    }
}

static void keep_least(void *into, const void *more, size_t count, const gg_job *job) {
    gg_vertex *least = into;
    const gg_vertex *others = more;
#pragma omp parallel for num_threads(gg_job_team(job, count, 1 << 16))
    for (size_t i = 0; i < count; i++)
        least[i] = others[i] < least[i] ? others[i] : least[i];
}

/* A vertex's owner has none of its in-arcs, so each rank proposes parents for all. */
static void push_parents(const bfs_run *self) {
    const gg_job *job = &self->search.run.job;
    const gg_shares *shares = self->search.run.shares;
    const gg_csr csr = shares->own->csr;
    const uint32_t *distances = self->search.distances;
    gg_vertex *parents = self->parents;
    memset(parents, 0xff, csr.vertices * sizeof *parents);
#pragma omp parallel for num_threads(gg_job_team(job, csr.arcs, 1 << 14)) schedule(dynamic, 1024)
    for (gg_vertex from = shares->first; from < shares->end; from++) {
        if (distances[from] == 0)
            parents[from] = from;
        const uint64_t end = distances[from] >= self->task.max_depth ? 0 : gg_csr_offset(&csr, from + 1);
        for (uint64_t arc = gg_csr_offset(&csr, from); arc < end; arc++)
            if (distances[csr.targets[arc]] == distances[from] + 1)
                gg_lower_to(&parents[csr.targets[arc]], from);
    }
    gg_fold_slices(shares->ranks, gg_by_vertex(shares, parents, sizeof *parents), self->inbox, keep_least, job);
}

static gg_status compute(gg_run *run) {
    const bfs_run *self = (bfs_run *)run;
    GG_TRY(gg_search_compute(run));
    if (!self->parents)
        return GG_OK;
    gg_spread_slices(run->shares->ranks, gg_by_vertex(run->shares, self->search.distances, sizeof(uint32_t)));
    (run->shares->whole.symmetric ? pull_parents : push_parents)(self);
    return gg_agree(run->shares->ranks, GG_OK, run->job.error); /* rank 0's clock waits for all */
}

static gg_status search(bfs_run *self) {
    gg_run *run = &self->search.run;
    gg_shares *shares = run->shares;
    GG_TRY(gg_run_set_up(run));
    shares->ranks->link->broadcast(self->own_sources, self->task.source_count * sizeof *self->own_sources, 0);
    self->search.sources = self->own_sources;
    GG_TRY(gg_run_measure(run, self->task.repeat));
    const char *pushing = run->report->backend == GG_BACKEND_CUDA ? "binned" : "top-down";
    run->report->strategy = shares->whole.symmetric ? "direction" : pushing;
    double mark = gg_now();
    void *missing = self->parents ? self->parents : self->search.distances;
    gg_gather_slices(shares->ranks, gg_by_vertex(shares, missing, sizeof(uint32_t)));
    run->report->download_seconds = gg_lap(&mark);
    return GG_OK;
}

gg_status gg_share_bfs(gg_shares *shares, gg_bfs_task task, gg_run_report *report, const gg_job *job) {
    bfs_run self = {.search = {.run = {.allocate = allocate,
                                       .prepare = gg_search_prepare,
                                       .compute = compute,
                                       .shares = shares,
                                       .job = *job,
                                       .report = report},
                               .source_count = task.source_count,
                               .max_depth = task.max_depth},
                    .task = task};
    const gg_status status = search(&self);
    gg_search_release(&self.search);
    free(self.own_sources);
    free(self.inbox);
    if (shares->ranks->index != 0) {
        free(self.search.distances);
        free(self.parents);
    }
    return status;
}
