/* A community's edges are summed only when they are asked for, from its members' rows. The sum is kept as a digest only
 * where it is far smaller than those rows. So all digests together take at most a quarter of the pattern's room, and a
 * community that has none costs a bounded multiple of its sum to read again. */
#include "reorder/dendrogram.h"

#include <string.h>

#include "base/error.h"
#include "base/memory.h"

enum { ARCS_A_LINK = 8, LEAST_SAVING = 64, ROUND = 64, BLOCK = 1 << 10, GRAIN = 1 << 14, STEPS_A_LOOK = 1 << 15 };

typedef struct gg_digest {
    gg_vertex last; /* of the members that it stands for */
    uint32_t count;
    gg_link links[];
} gg_digest;

gg_status gg_dendrogram_make(gg_dendrogram *out, const gg_pattern *pattern, const gg_job *job) {
    *out = (gg_dendrogram){.pattern = pattern};
    GG_TRY(GG_NEW(out->leaders, pattern->vertices, job->error));
    GG_TRY(GG_NEW(out->members, pattern->vertices, job->error));
#pragma omp parallel for num_threads(gg_job_team(job, pattern->vertices, GRAIN))
    for (gg_vertex vertex = 0; vertex < pattern->vertices; vertex++) {
        out->leaders[vertex] = vertex;
        out->members[vertex] =
            (gg_member){.volume = gg_pattern_degree(pattern, vertex), .next = GG_NO_VERTEX, .last = vertex};
    }
    return GG_OK;
}

void gg_dendrogram_release(gg_dendrogram *tree) {
    for (gg_vertex vertex = 0; tree->members && vertex < tree->pattern->vertices; vertex++)
        if (tree->leaders[vertex] != vertex && tree->members[vertex].digest)
            free(tree->members[vertex].digest);
    free(tree->leaders);
    free(tree->members);
    *tree = (gg_dendrogram){0};
}

void gg_dendrogram_merge(const gg_dendrogram *tree, gg_vertex root, gg_vertex into) {
    gg_member *members = tree->members;
    members[members[into].last].next = root;
    members[into].last = members[root].last;
    members[into].volume += members[root].volume;
    members[root].digest = NULL;
    tree->leaders[root] = into;
}

/* Adds at most ROUND links. It looks up all their roots first, so that the cache misses overlap. */
static bool add_round(gg_tally *tally, const gg_dendrogram *tree, gg_vertex root, gg_link *links, uint32_t count) {
    if (!gg_tally_reserve(tally, count))
        return false;
    for (uint32_t i = 0; i < count; i++)
        __builtin_prefetch(tree->leaders + __atomic_load_n(&tree->leaders[links[i].target], __ATOMIC_RELAXED));
    for (uint32_t i = 0; i < count; i++)
        links[i].target = gg_dendrogram_root(tree, links[i].target);
    for (uint32_t i = 0; i < count; i++)
        if (links[i].target != root)
            gg_tally_add(tally, links[i]);
    return true;
}

typedef struct reading {
    gg_tally *tally;
    const gg_dendrogram *tree;
    gg_watch *watch;
    gg_vertex root;
    bool failed;
    uint64_t total;
    uint32_t waiting;
    gg_link links[ROUND];
} reading;

static void flush(reading *self) {
    self->failed = self->failed || !add_round(self->tally, self->tree, self->root, self->links, self->waiting);
    self->total += self->waiting;
    self->waiting = 0;
    if (self->total % STEPS_A_LOOK < ROUND && self->total >= STEPS_A_LOOK && !gg_watch_goes_on(self->watch))
        self->failed = true;
}

static inline void read_link(reading *self, gg_link link) {
    __builtin_prefetch(self->tree->leaders + link.target);
    self->links[self->waiting++] = link;
    if (self->waiting == ROUND)
        flush(self);
}

static void read_row(reading *self, gg_vertex vertex) {
    const gg_pattern *pattern = self->tree->pattern;
    for (int side = 0; side < pattern->side_count; side++)
        for (gg_row row = gg_pattern_row(pattern, side, vertex); row.begin < row.end && !self->failed; row.begin++)
            read_link(self, (gg_link){*row.begin, 1});
}

/* The next member that the digest at this one, if any, does not stand for. */
static gg_vertex after(const gg_member *members, gg_vertex vertex) {
    return members[members[vertex].digest ? members[vertex].digest->last : vertex].next;
}

/* Replaces the digests of all members but the root by one. Without the memory for it, the old ones serve as well. */
static void keep_digest(const gg_dendrogram *tree, gg_vertex root, const gg_tally *tally, gg_watch *watch) {
    gg_member *members = tree->members;
    gg_digest *digest = gg_allocate(1, sizeof *digest + tally->count * sizeof *digest->links, NULL);
    if (!digest)
        return;
    *digest = (gg_digest){.last = members[root].last, .count = tally->count};
    memcpy(digest->links, tally->links, tally->count * sizeof *digest->links);
    for (gg_vertex vertex = members[root].next, next = 0, steps = 1; vertex != GG_NO_VERTEX; vertex = next, steps++) {
        if (steps % STEPS_A_LOOK == 0 && !gg_watch_goes_on(watch))
            break;
        next = after(members, vertex);
        free(members[vertex].digest);
        members[vertex].digest = NULL;
    }
    members[members[root].next].digest = digest;
}

bool gg_dendrogram_tally(gg_tally *out, const gg_dendrogram *tree, gg_vertex root, gg_watch *watch) {
    const gg_member *members = tree->members;
    reading self = {.tally = out, .tree = tree, .watch = watch, .root = root};
    gg_tally_empty(out);
    for (gg_vertex vertex = members[root].next, next = 0; vertex != GG_NO_VERTEX && !self.failed; vertex = next) {
        const gg_digest *digest = members[vertex].digest;
        next = after(members, vertex);
        if (next != GG_NO_VERTEX) {
            __builtin_prefetch(members + next);
            gg_pattern_prefetch_offsets(tree->pattern, next);
        }
        for (uint32_t i = 0; digest && i < digest->count; i++)
            read_link(&self, digest->links[i]);
        if (!digest)
            read_row(&self, vertex);
    }
    flush(&self);
    const uint64_t covered = members[root].volume - gg_pattern_degree(tree->pattern, root);
    if (!self.failed && self.total >= 2ULL * out->count + LEAST_SAVING && covered / ARCS_A_LINK >= out->count + 4)
        keep_digest(tree, root, out, watch);
    read_row(&self, root);
    flush(&self);
    return !self.failed;
}

typedef struct walking {
    const gg_dendrogram *tree;
    gg_vertex *order;
    gg_watch watch;
} walking;

/* A root's volume has become its first position. */
static bool walk_block(void *context, size_t block, int worker) {
    (void)worker;
    walking *work = context;
    const gg_member *members = work->tree->members;
    const uint64_t end = gg_min((block + 1) * BLOCK, work->tree->pattern->vertices);
    for (gg_vertex root = (gg_vertex)block * BLOCK; root < end; root++) {
        if (work->tree->leaders[root] != root)
            continue;
        uint64_t position = members[root].volume;
        for (gg_vertex vertex = root; vertex != GG_NO_VERTEX; vertex = members[vertex].next) {
            work->order[position++] = vertex;
            if (position % STEPS_A_LOOK == 0 && !gg_watch_goes_on(&work->watch))
                return false;
        }
    }
    return true;
}

gg_status gg_dendrogram_walk(gg_order_outcome *out, const gg_dendrogram *tree, const gg_job *job) {
    const uint32_t vertices = tree->pattern->vertices;
    gg_vertex *roots = out->occupants;
#pragma omp parallel for num_threads(gg_job_team(job, vertices, GRAIN))
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        roots[vertex] = gg_dendrogram_root(tree, vertex);
        if (roots[vertex] == vertex)
            tree->members[vertex].volume = 0;
    }
    GG_TRY(gg_pattern_cut(&out->edge_cut, tree->pattern, roots, job));
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        if (vertex % STEPS_A_LOOK == 0)
            GG_TRY(gg_job_report(job, "measuring communities", vertex, vertices));
        tree->members[roots[vertex]].volume++;
    }
    for (uint64_t vertex = 0, position = 0; vertex < vertices; vertex++) {
        if (roots[vertex] == vertex) {
            const uint64_t size = tree->members[vertex].volume;
            tree->members[vertex].volume = position;
            position += size;
            out->parts++;
        }
    }
    walking work = {tree, out->occupants, {.job = job, .phase = "listing communities"}};
    return gg_watch_tasks(&work.watch, gg_job_team(job, vertices, GRAIN), gg_divide_up(vertices, BLOCK), walk_block,
                          &work);
}
