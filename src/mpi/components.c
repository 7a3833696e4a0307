/* Weak components on shares: each rank makes a forest of its own arcs, and the forests merge up a binary tree.
 *
 * A shallow symmetric graph is first searched from its hub, as in Multistep (Slota, Rajamanickam and Madduri, IPDPS
 * 2014). What that reaches is one tree on every rank, so its arcs are never read and its links never sent. */
#include "base/error.h"
#include "cpu/union_find.h"
#include "mpi/search.h"

enum {
    SEARCH_LEVELS = 24,
    WINDOW = 1 << 18, /* vertices whose links travel together */
};

typedef struct labelling {
    gg_search search;
    gg_vertex *labels; /* a forest whose links point to the smaller vertex */
    gg_vertex *window; /* labels, or pairs of a vertex and its label */
    bool searches;
    gg_vertex giant; /* the first vertex that the search reached, if that was enough; otherwise GG_NO_VERTEX */
} labelling;

static int team_of(const labelling *self, uint64_t work) {
    return gg_job_team(&self->search.run.job, work, 1 << 13);
}

static void link_outside_giant(labelling *self) {
    const gg_shares *shares = self->search.run.shares;
    const gg_csr csr = shares->own->csr;
    const uint64_t *reached = self->search.visited;
    gg_vertex *labels = self->labels;
    size_t word = 0;
    while (!reached[word])
        word++;
    const gg_vertex giant = self->giant = gg_lowest_vertex(word, reached[word]);
#pragma omp parallel num_threads(team_of(self, csr.vertices))
    {
#pragma omp for
        for (gg_vertex vertex = 0; vertex < csr.vertices; vertex++)
            labels[vertex] = vertex + ((giant - vertex) & -(gg_vertex)gg_has_vertex(reached, vertex));
#pragma omp for schedule(dynamic, 1024)
        for (gg_vertex from = shares->first; from < shares->end; from++) {
            const uint64_t begin = gg_csr_offset(&csr, from);
            const uint64_t end = begin + (gg_csr_degree(&csr, from) & ((uint32_t)gg_has_vertex(reached, from) - 1));
            for (uint64_t arc = begin; arc < end; arc++)
                gg_unite(labels, from, csr.targets[arc], &(gg_link_effort){0});
        }
    }
}

/* Each edge is linked once, by the owner of its greater end, and a row's first link needs no atomic. Sampling would
 * spare few arcs, and would make several passes over all vertices. */
static void link_short_rows(const labelling *self) {
    const gg_shares *shares = self->search.run.shares;
    const gg_csr csr = shares->own->csr;
    gg_vertex *labels = self->labels;
#pragma omp parallel num_threads(team_of(self, csr.vertices))
    {
#pragma omp for
        for (gg_vertex vertex = 0; vertex < csr.vertices; vertex++) {
            const bool has_arcs = vertex >= shares->first && vertex < shares->end && gg_csr_degree(&csr, vertex) > 0;
            labels[vertex] = has_arcs ? (gg_vertex)gg_min(vertex, csr.targets[gg_csr_offset(&csr, vertex)]) : vertex;
        }
#pragma omp for schedule(dynamic, 1 << 12)
        for (gg_vertex from = shares->first; from < shares->end; from++) {
            const uint64_t end = gg_csr_offset(&csr, from + 1);
            for (uint64_t arc = gg_csr_offset(&csr, from) + 1; arc < end && csr.targets[arc] < from; arc++)
                gg_unite(labels, from, csr.targets[arc], &(gg_link_effort){0});
        }
    }
}

static gg_status label_share(labelling *self) {
    gg_run *run = &self->search.run;
    if (self->searches || !run->shares->whole.symmetric || run->steps != &gg_cpu_steps)
        return run->steps->label(run->store, self->labels, &run->job);
    link_short_rows(self);
    return gg_job_report(&run->job, "linking", 1, 2);
}

static gg_status link_own_arcs(labelling *self) {
    gg_run *run = &self->search.run;
    const uint64_t arcs = run->shares->whole.csr.arcs;
    self->giant = GG_NO_VERTEX;
    if (self->searches)
        GG_TRY(gg_search_compute(run));
    if (self->searches && self->search.passed_arcs >= arcs - arcs / 4) {
        gg_search_spread_visited(&self->search);
        link_outside_giant(self);
        return GG_OK;
    }
    gg_status status = label_share(self);
    if (gg_run_leaves_gpu(run, status) && (status = run->prepare(run)) == GG_OK)
        status = label_share(self);
    return gg_agree(run->shares->ranks, status, run->job.error);
}

/* Lists the links that another rank cannot know of, and stops when they would be no smaller than the labels. */
static uint64_t list_links(const labelling *self, gg_vertex first, gg_vertex end) {
    const gg_vertex *labels = self->labels;
    const uint64_t *reached = self->giant == GG_NO_VERTEX ? NULL : self->search.visited;
    uint64_t used = 0;
    for (gg_vertex vertex = first; vertex < end && used < end - first; vertex++) {
        const bool known = reached && gg_has_vertex(reached, vertex) & (vertex != self->giant);
        self->window[used] = vertex;
        self->window[used + 1] = labels[vertex];
        used += 2 * (uint64_t)((labels[vertex] != vertex) & !known);
    }
    return gg_min(used, end - first);
}

static void send_links(const labelling *self, gg_vertex first, gg_vertex end, int to) {
    gg_ranks *ranks = self->search.run.shares->ranks;
    const uint64_t used = list_links(self, first, end);
    gg_send(ranks, to, &used, sizeof used);
    gg_send(ranks, to, used < end - first ? self->window : self->labels + first, used * sizeof(gg_vertex));
}

static void take_links(const labelling *self, gg_vertex first, gg_vertex end, int from) {
    gg_ranks *ranks = self->search.run.shares->ranks;
    const gg_vertex *window = self->window;
    uint64_t used = 0;
    gg_receive(ranks, from, &used, sizeof used);
    gg_receive(ranks, from, self->window, used * sizeof(gg_vertex));
    const bool paired = used < end - first;
#pragma omp parallel for num_threads(team_of(self, used))
    for (uint64_t i = 0; i < (paired ? used / 2 : used); i++) {
        const gg_vertex vertex = paired ? window[2 * i] : first + (gg_vertex)i;
        const gg_vertex label = window[paired ? 2 * i + 1 : i];
        if (label != vertex)
            gg_unite(self->labels, vertex, label, &(gg_link_effort){0});
    }
}

static void merge(const labelling *self) {
    const gg_ranks *ranks = self->search.run.shares->ranks;
    const uint64_t vertices = self->search.run.shares->whole.csr.vertices;
    for (int gap = 1; gap < ranks->count && ranks->index % gap == 0; gap *= 2) {
        const bool sends = ranks->index % (2 * gap) != 0;
        const int partner = sends ? ranks->index - gap : ranks->index + gap;
        for (uint64_t first = 0; first < vertices && partner < ranks->count; first += WINDOW)
            (sends ? send_links : take_links)(self, (gg_vertex)first, (gg_vertex)gg_min(first + WINDOW, vertices),
                                              partner);
    }
}

static void flatten(gg_vertex *labels, uint32_t vertices, int threads) {
#pragma omp parallel for num_threads(threads) schedule(dynamic, 1 << 12)
    for (gg_vertex vertex = 0; vertex < vertices; vertex++)
        (void)gg_flatten(labels, vertex);
}

static gg_status compute(gg_run *run) {
    labelling *self = (labelling *)run;
    const uint32_t vertices = run->shares->whole.csr.vertices;
    GG_TRY(link_own_arcs(self));
    merge(self);
    if (run->shares->ranks->index == 0)
        flatten(self->labels, vertices, team_of(self, vertices));
    return GG_OK;
}

static gg_status allocate(gg_run *run) {
    labelling *self = (labelling *)run;
    GG_TRY(self->searches ? gg_search_allocate(run) : GG_OK);
    GG_TRY(self->labels ? GG_OK : GG_NEW(self->labels, run->shares->whole.csr.vertices, run->job.error));
    return GG_NEW(self->window, WINDOW + 2, run->job.error);
}

static gg_status prepare(gg_run *run) {
    return ((labelling *)run)->searches ? gg_search_prepare(run) : GG_OK;
}

gg_status gg_share_components(gg_shares *shares, gg_components_task task, gg_run_report *report, const gg_job *job) {
    const gg_store *whole = &shares->whole;
    const bool leads = shares->ranks->index == 0;
    labelling self = {.search = {.run = {.allocate = allocate,
                                         .prepare = prepare,
                                         .compute = compute,
                                         .shares = shares,
                                         .job = *job,
                                         .report = report},
                                 .sources = &whole->census.max_degree_vertex,
                                 .source_count = 1,
                                 .max_depth = SEARCH_LEVELS},
                      .labels = leads ? task.labels : NULL,
                      .searches = whole->symmetric && !gg_looks_deep(whole)};
    gg_status status = gg_run_set_up(&self.search.run);
    if (status == GG_OK)
        status = gg_run_measure(&self.search.run, task.repeat);
    report->strategy = self.giant == GG_NO_VERTEX ? "afforest" : "multistep";
    gg_search_release(&self.search);
    free(self.window);
    free(leads ? NULL : self.labels);
    return status;
}
