/* The steps on a rank's share, on all of its threads. */
#include <string.h>

#include "base/error.h"
#include "cpu/store.h"
#include "graph/steps.h"

enum { FEW_ROWS = 256, ROWS_AHEAD = 8, ARCS_AHEAD = 48 };

static gg_status prepare_search(gg_store *share, bool pulls, const gg_job *job) {
    gg_cpu_store *store = (gg_cpu_store *)share;
    const gg_csr *csr = &share->csr;
    const size_t words = gg_divide_up(csr->vertices, 64);
    if (!pulls || store->has_in_arcs)
        return GG_OK;
    GG_TRY(GG_NEW(store->has_in_arcs, words, job->error));
#pragma omp parallel for num_threads(gg_job_team(job, words, 1 << 10))
    for (size_t word = 0; word < words; word++) {
        const uint64_t end = gg_min(word * 64 + 64, csr->vertices);
        uint64_t bits = 0;
        if (gg_csr_offset(csr, word * 64) < gg_csr_offset(csr, end))
            for (uint64_t vertex = word * 64; vertex < end; vertex++)
                bits |= (uint64_t)(gg_csr_degree(csr, vertex) > 0) << vertex % 64;
        store->has_in_arcs[word] = bits;
    }
    return GG_OK;
}

static inline void prefetch_row(const gg_csr *csr, gg_vertex vertex) {
    __builtin_prefetch(&csr->targets[gg_csr_offset(csr, vertex)]);
}

/* A thread that is alone sets every bit without looking, which spares it a branch that it could not predict. */
static inline void mark_all(uint64_t *marks, const gg_vertex *targets, uint64_t count, bool alone) {
    for (uint64_t i = 0; i < count && alone; i++)
        gg_add_vertex(marks, targets[i]);
    for (uint64_t i = 0; i < count && !alone; i++)
        if (!gg_has_vertex(marks, targets[i]))
            __atomic_fetch_or(&marks[targets[i] / 64], (uint64_t)1 << targets[i] % 64, __ATOMIC_RELAXED);
}

/* Where there are few rows, each is cut into a part for every thread, since one may hold most of the arcs. */
static gg_status push(gg_store *share, const gg_level *level, const gg_job *job) {
    const gg_csr csr = share->csr;
    const size_t count = level->frontier_count;
    const int threads = gg_job_team(job, csr.arcs, 1 << 14);
    const uint64_t parts = count <= FEW_ROWS ? (uint64_t)threads : 1;
    memcpy(level->next, level->visited, gg_divide_up(csr.vertices, 64) * sizeof *level->next);
#pragma omp parallel for num_threads(threads) schedule(dynamic, parts > 1 ? 1 : FEW_ROWS / 8)
    for (size_t task = 0; task < count * parts; task++) {
        if (parts == 1 && task + ROWS_AHEAD < count)
            prefetch_row(&csr, level->frontier[task + ROWS_AHEAD]);
        const gg_vertex from = level->frontier[parts > 1 ? task / parts : task];
        uint64_t begin = 0;
        uint64_t end = gg_csr_degree(&csr, from);
        if (parts > 1) {
            begin = end * (task % parts) / parts;
            end = end * (task % parts + 1) / parts;
        }
        mark_all(level->next, csr.targets + gg_csr_offset(&csr, from) + begin, end - begin, threads == 1);
    }
    return GG_OK;
}

static gg_status pull(gg_store *share, const gg_level *level, const gg_job *job) {
    const gg_csr csr = share->csr;
    const uint64_t *has_arcs = ((const gg_cpu_store *)share)->has_in_arcs;
    const uint64_t *visited = level->visited;
    const size_t first = level->first / 64;
    const size_t end = first + gg_words_between(level->first, level->end);
#pragma omp parallel for num_threads(gg_job_team(job, end - first, 1 << 7)) schedule(dynamic, 64)
    for (size_t word = first; word < end; word++) {
        for (uint64_t ahead = word + 1 < end ? has_arcs[word + 1] & ~visited[word + 1] : 0; ahead; ahead &= ahead - 1)
            prefetch_row(&csr, gg_lowest_vertex(word + 1, ahead));
        uint64_t found = visited[word];
        for (uint64_t waiting = has_arcs[word] & ~found; waiting; waiting &= waiting - 1) {
            const gg_vertex vertex = gg_lowest_vertex(word, waiting);
            const uint64_t row_end = gg_csr_offset(&csr, vertex + 1);
            uint64_t arc = gg_csr_offset(&csr, vertex);
            while (arc < row_end && !gg_has_vertex(visited, csr.targets[arc]))
                arc++;
            found |= (uint64_t)(arc < row_end) << vertex % 64;
        }
        level->next[word] = found;
    }
    return GG_OK;
}

/* A directed share pulls along its own transpose, and so gathers only from the outflows of its own rows. */
static const gg_csr *in_arcs_of(const gg_store *share, const gg_flow *flow) {
    return flow->symmetric ? &share->csr : &((const gg_cpu_store *)share)->transpose;
}

static gg_status prepare_flow(gg_store *share, const gg_flow *flow, const gg_job *job) {
    gg_cpu_store *store = (gg_cpu_store *)share;
    const gg_csr *in = &share->csr;
    if (!flow->symmetric)
        GG_TRY(gg_cpu_transpose(&in, store, job));
    const bool plain = !flow->weighting.totals;
    if (!flow->weighting.weights || (store->in_shares && store->has_plain_shares == plain))
        return GG_OK;
    if (!store->in_shares)
        GG_TRY(GG_NEW(store->in_shares, in->arcs, job->error));
    store->has_plain_shares = plain;
#pragma omp parallel for num_threads(gg_job_team(job, in->arcs, 1 << 14)) schedule(dynamic, 1024)
    for (gg_vertex to = 0; to < in->vertices; to++)
        for (uint64_t arc = gg_csr_offset(in, to); arc < gg_csr_offset(in, to + 1); arc++)
            store->in_shares[arc] = gg_in_share(&share->csr, in, &flow->weighting, to, arc);
    return GG_OK;
}

static inline __attribute__((always_inline)) void gather(gg_csr in, const gg_flow *flow, const double *shares,
                                                         gg_vertex first, gg_vertex end, bool single) {
    const void *sent = flow->outflows;
    const uint64_t ahead = gg_csr_offset(&in, end) + ARCS_AHEAD <= in.arcs ? ARCS_AHEAD : 0;
    uint64_t arc = gg_csr_offset(&in, first);
    for (gg_vertex vertex = first; vertex < end; vertex++) {
        double sum = 0;
        for (const uint64_t row_end = gg_csr_offset(&in, vertex + 1); arc < row_end; arc++) {
            const gg_vertex from = in.targets[arc];
            __builtin_prefetch((const char *)sent +
                               in.targets[arc + ahead] * (single ? sizeof(float) : sizeof(double)));
            const double value = single ? ((const float *)sent)[from] : ((const double *)sent)[from];
            sum += shares ? shares[arc] * value : value;
        }
        flow->inflows[vertex] = sum;
    }
}

static gg_status let_flow(gg_store *share, const gg_flow *flow, const gg_job *job) {
    enum { CHUNK = 1024 };
    const gg_csr *in = in_arcs_of(share, flow);
    const double *shares = flow->weighting.weights ? ((const gg_cpu_store *)share)->in_shares : NULL;
    const uint64_t first = flow->symmetric ? flow->first : 0;
    const uint64_t end = flow->symmetric ? flow->end : in->vertices;
#pragma omp parallel for num_threads(gg_job_team(job, in->arcs + end - first, 1 << 14)) schedule(dynamic)
    for (uint64_t at = first; at < end; at += CHUNK) {
        const gg_vertex stop = (gg_vertex)gg_min(at + CHUNK, end);
        gg_csr narrow = *in;
        narrow.wide = false; /* for the compiler to drop that branch */
        if (shares || in->wide)
            gather(*in, flow, shares, (gg_vertex)at, stop, flow->single);
        else if (flow->single)
            gather(narrow, flow, NULL, (gg_vertex)at, stop, true);
        else
            gather(narrow, flow, NULL, (gg_vertex)at, stop, false);
    }
    return GG_OK;
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the task writes through it */
static gg_status label(gg_store *share, gg_vertex *labels, const gg_job *job) {
    return gg_cpu_components(share, &(gg_components_task){GG_STRATEGY_AUTO, 0, labels}, &(gg_run_report){0}, job);
}

const gg_steps_table gg_cpu_steps = {prepare_search, push, pull, prepare_flow, let_flow, label, NULL, NULL};
