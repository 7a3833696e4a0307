/* Counting by label: the votes of one vertex, and the volumes of all communities. */
#include <string.h>

#include "cpu/communities.h"

enum { FEW_VOTES = 8, ROOMY_VOTES = 1024, CHUNK = 1024 };

#define ONE_VOTE ((uint64_t)1 << 32)

/* A collision costs a mispredicted branch, so a table that fits the first cache is left emptier. */
uint64_t gg_cpu_table_words(uint32_t votes) {
    return (uint64_t)1 << gg_bit_width(gg_max(2 * (uint64_t)votes, 4 * gg_min(votes, ROOMY_VOTES)));
}

static inline uint32_t count_equal(const gg_vertex *votes, uint32_t count, gg_vertex label) {
    uint32_t equal = 0;
#pragma omp simd reduction(+ : equal)
    for (uint32_t i = 0; i < count; i++)
        equal += votes[i] == label;
    return equal;
}

static gg_vertex commonest_of_few(const gg_vertex *votes, uint32_t count) {
    gg_vertex padded[FEW_VOTES];
    for (uint32_t i = 0; i < FEW_VOTES; i++)
        padded[i] = i < count ? votes[i] : GG_NO_VERTEX;
    uint64_t best = 0;
    for (uint32_t i = 0; i < count; i++)
        best = gg_max(best, gg_ballot(padded[i], count_equal(padded, FEW_VOTES, padded[i])));
    return gg_label_on(best);
}

gg_vertex gg_cpu_commonest(const gg_vertex *votes, uint32_t count, uint64_t *table) {
    if (count <= 2)
        return (gg_vertex)gg_min(votes[0], votes[count - 1]);
    /* Once communities have formed, most rows have a majority. */
    const gg_vertex guess = votes[0] == votes[count / 2] ? votes[0] : votes[count - 1];
    if (count_equal(votes, count, guess) > count / 2)
        return guess;
    if (count <= FEW_VOTES)
        return commonest_of_few(votes, count);

    const uint32_t slots = (uint32_t)gg_cpu_table_words(count);
    memset(table, 0, slots * sizeof *table);
    uint64_t best = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t key = (uint32_t)gg_ballot(votes[i], 0);
        uint32_t slot = gg_first_slot(votes[i], slots);
        while ((uint64_t)(uint32_t)table[slot] * ((uint32_t)table[slot] ^ key) != 0) /* neither empty nor ours */
            slot = (slot + 1) & (slots - 1);
        table[slot] = (table[slot] | key) + ONE_VOTE;
        best = gg_max(best, table[slot]);
    }
    return gg_label_on(best);
}

/* A thread adds up a run of one label by itself, so that a large community is not one contended counter. */
typedef struct run {
    gg_vertex label;
    uint64_t amount;
} run;

/* Returns the label's sum so far. NOLINTNEXTLINE(readability-non-const-parameter): the builtin writes */
static inline uint64_t end_run(run *open, uint64_t *sums) {
    const uint64_t amount = open->amount;
    open->amount = 0;
    return amount > 0 ? __atomic_add_fetch(&sums[open->label], amount, __ATOMIC_RELAXED) : 0;
}

static inline uint64_t end_votes(run *open, uint64_t *counts) {
    return gg_ballot(open->label, (uint32_t)end_run(open, counts));
}

gg_vertex gg_cpu_commonest_together(const gg_voters *row, const gg_vertex *labels, uint64_t *counts, int threads) {
    uint64_t best = 0;
#pragma omp parallel num_threads(threads) reduction(max : best)
    {
        run open = {0};
#pragma omp for nowait
        for (uint32_t i = 0; i < row->count; i++) {
            const gg_vertex label = labels[*gg_voter_at(row, i)];
            if (label != open.label)
                best = gg_max(best, end_votes(&open, counts));
            open = (run){label, open.amount + 1};
        }
        best = gg_max(best, end_votes(&open, counts));
#pragma omp barrier
#pragma omp for
        for (uint32_t i = 0; i < row->count; i++) {
            uint64_t *count = &counts[labels[*gg_voter_at(row, i)]];
            if (__atomic_load_n(count, __ATOMIC_RELAXED) > 0)
                __atomic_store_n(count, 0, __ATOMIC_RELAXED);
        }
    }
    return gg_label_on(best);
}

static inline void add_volume(run *open, uint64_t *volumes, gg_vertex label, uint32_t volume) {
    if (volume == 0)
        return;
    if (label != open->label)
        (void)end_run(open, volumes);
    *open = (run){label, open->amount + volume};
}

gg_modularity_sums gg_cpu_modularity(const gg_electorate *graph, const gg_communities_task *task, uint64_t *volumes,
                                     int threads) {
    const gg_vertex *labels = task->labels;
    const uint32_t vertices = graph->out.vertices;
    uint64_t *in_volumes = graph->symmetric ? volumes : volumes + vertices;
    gg_modularity_sums total = {0};
#pragma omp parallel num_threads(threads)
    {
        gg_modularity_sums mine = {0};
        run out = {0};
        run in = {0};
#pragma omp for schedule(dynamic, CHUNK) nowait
        for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
            const gg_voters row = gg_voters_of(graph, vertex);
            const gg_vertex label = labels[vertex];
            for (uint32_t i = 0; i < row.out_count; i++)
                mine.inside += labels[row.out[i]] == label;
            add_volume(&out, volumes, label, gg_out_volume(&graph->out, vertex, task->doubles_loops));
            add_volume(&in, in_volumes, label, row.count - row.out_count);
        }
        (void)end_run(&out, volumes);
        (void)end_run(&in, in_volumes);
#pragma omp barrier
#pragma omp for nowait
        for (gg_vertex label = 0; label < vertices; label++)
            gg_add_volumes(&mine, volumes[label], in_volumes[label]);
#pragma omp critical
        total = (gg_modularity_sums){total.inside + mine.inside, total.low + mine.low, total.high + mine.high};
    }
    return total;
}
