/* METIS 5 hangs or crashes on loops and one-way arcs, so it gets the pattern: the graph's own arrays where they are
 * that already, and otherwise a copy. */
#include "reorder/metis_library.h"

#include <metis.h>
#include <signal.h>

#include "base/error.h"
#include "base/library.h"
#include "base/memory.h"
#include "base/text.h"
#include "reorder/child.h"
#include "reorder/ordering.h"

enum { BLOCK = 1 << 10 };

#define MOST_ARCS (UINT64_MAX >> (65 - IDXTYPEWIDTH))

static struct {
    __typeof__(METIS_SetDefaultOptions) *set_defaults;
    __typeof__(METIS_PartGraphKway) *partition;
    __typeof__(METIS_NodeND) *dissect;
} metis;

static const gg_symbol symbols[] = {{"METIS_SetDefaultOptions", &metis.set_defaults},
                                    {"METIS_PartGraphKway", &metis.partition},
                                    {"METIS_NodeND", &metis.dissect}};
static gg_library library = {GG_METIS_FILE, GG_METIS_FOLDER, "libmetis-dev", symbols, GG_LENGTH(symbols), false};

typedef struct request {
    const gg_subgraph *graph;
    idx_t *offsets, *targets;
    idx_t *inverse; /* which a dissection insists on writing */
    idx_t parts, seed;
} request;

static gg_status check_width(uint64_t arcs, gg_error *error) {
    if (arcs <= MOST_ARCS)
        return GG_OK;
    char names[GG_MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; gg_orderer_at(i); i++)
        if (gg_orderer_at(i)->admit != gg_metis_admit)
            gg_append(names, sizeof names, ", ", gg_orderer_at(i)->about.name);
    return GG_FAIL(error, GG_ERROR_LIMIT,
                   "this METIS has %d-bit indices, which hold %llu edges, and the graph has more; use one of %s",
                   IDXTYPEWIDTH, (unsigned long long)MOST_ARCS / 2, names);
}

/* The width of idx_t is chosen when METIS is built, and shows only in how far it writes its options. */
static gg_status check_build(gg_error *error) {
    int64_t options[METIS_NOPTIONS] = {0};
    (void)metis.set_defaults((idx_t *)options);
    const int width = options[METIS_NOPTIONS - 1] == 0 ? 32 : 64;
    if (width == IDXTYPEWIDTH)
        return GG_OK;
    return GG_FAIL(error, GG_ERROR_IO,
                   "the %s that was found has %d-bit indices, and gpugraph was built for %d; check LD_LIBRARY_PATH, or "
                   "build it again with that METIS",
                   library.file, width, IDXTYPEWIDTH);
}

gg_status gg_metis_admit(const gg_store *graph, gg_error *error) {
    GG_TRY(gg_library_open(&library, NULL, "METIS orderings", error));
    GG_TRY(check_build(error));
    return graph ? check_width(graph->csr.arcs - graph->census.loops, error) : GG_OK;
}

static int compare(const void *a, const void *b) {
    return (*(const idx_t *)a > *(const idx_t *)b) - (*(const idx_t *)a < *(const idx_t *)b);
}

/* The answer depends on the order within rows, so they ascend. */
static bool copy_rows(void *context, size_t block, int worker) {
    (void)worker;
    const request *self = context;
    const gg_pattern *pattern = self->graph->pattern;
    const uint64_t end = gg_min((block + 1) * BLOCK, pattern->vertices);
    for (gg_vertex vertex = (gg_vertex)block * BLOCK; vertex < end; vertex++) {
        const gg_vertex rank = gg_rank_of(self->graph, vertex);
        if (rank == GG_NO_VERTEX)
            continue;
        idx_t *copy = self->targets + self->offsets[rank];
        size_t count = 0;
        for (int side = 0; side < pattern->side_count; side++)
            for (gg_row row = gg_pattern_row(pattern, side, vertex); row.begin < row.end; row.begin++)
                if (*row.begin != vertex)
                    copy[count++] = (idx_t)gg_rank_of(self->graph, *row.begin);
        if (pattern->side_count > 1 && gg_csr_degree(&pattern->sides[1], vertex) > 0)
            qsort(copy, count, sizeof *copy, compare);
    }
    return true;
}

static gg_status copy_pattern(request *self, const gg_job *job) {
    const gg_pattern *pattern = self->graph->pattern;
    GG_TRY(GG_NEW(self->offsets, (uint64_t)self->graph->vertices + 1, job->error));
    GG_TRY(GG_NEW(self->targets, pattern->arcs, job->error));
    self->offsets[0] = 0;
    for (gg_vertex vertex = 0; vertex < pattern->vertices; vertex++) {
        const gg_vertex rank = gg_rank_of(self->graph, vertex);
        if (rank != GG_NO_VERTEX)
            self->offsets[rank + 1] = self->offsets[rank] + (idx_t)gg_pattern_degree(pattern, vertex);
    }
    return gg_parallel_for(job, "copying for METIS", gg_divide_up(pattern->vertices, BLOCK), copy_rows, self);
}

/* METIS reseeds rand(), and puts back two signal handlers without their flags. The program keeps its own of each. */
static int call(const void *context, void *answer) {
    request self = *(const request *)context;
    idx_t vertices = (idx_t)self.graph->vertices;
    idx_t constraints = 1;
    idx_t cut = 0;
    idx_t options[METIS_NOPTIONS];
    (void)metis.set_defaults(options);
    if (self.seed != 0)
        options[METIS_OPTION_SEED] = self.seed;

    struct sigaction on_abort;
    struct sigaction on_terminate;
    int32_t generator[32];
    (void)sigaction(SIGABRT, NULL, &on_abort);
    (void)sigaction(SIGTERM, NULL, &on_terminate);
    char *programs_generator = initstate(1, (char *)generator, sizeof generator);
    const int returned =
        self.parts > 0 ? metis.partition(&vertices, &constraints, self.offsets, self.targets, NULL, NULL, NULL,
                                         &self.parts, NULL, NULL, options, &cut, answer)
                       : metis.dissect(&vertices, self.offsets, self.targets, NULL, options, self.inverse, answer);
    (void)setstate(programs_generator);
    (void)sigaction(SIGABRT, &on_abort, NULL);
    (void)sigaction(SIGTERM, &on_terminate, NULL);
    return returned;
}

static gg_status ask(idx_t *answer, request *self, const gg_job *job) {
    const uint32_t vertices = self->graph->vertices;
    if (self->parts == 0)
        GG_TRY(GG_NEW(self->inverse, vertices, job->error));
    gg_errand errand = {.name = "METIS",
                        .phase = self->parts > 0 ? "partitioning with METIS" : "dissecting with METIS",
                        .run = call,
                        .context = self,
                        .answer_bytes = vertices * sizeof *answer};
    errand.answer = answer;
    int returned = 0;
    GG_TRY(gg_run_errand(&returned, &errand, job));
    if (returned == METIS_ERROR_MEMORY)
        return GG_FAIL(job->error, GG_ERROR_MEMORY,
                       "METIS ran out of memory; use another ordering, such as rabbit, or a larger machine");
    if (returned != METIS_OK)
        return GG_FAIL(job->error, GG_ERROR_IO, "METIS failed with status %d; use another ordering", returned);
    return GG_OK;
}

gg_status gg_metis_call(uint32_t *labels, const gg_subgraph *graph, uint32_t parts, uint64_t seed, const gg_job *job) {
    const gg_pattern *pattern = graph->pattern;
    GG_TRY(check_width(pattern->arcs, job->error));
    const gg_csr *csr = &pattern->sides[0];
    const bool as_it_is =
        IDXTYPEWIDTH == 32 && !csr->wide && pattern->side_count == 1 && !pattern->looped && !graph->ranks;
    request self = {.graph = graph, .parts = (idx_t)parts, .seed = (idx_t)(seed % INT32_MAX)};
    if (as_it_is) {
        self.offsets = csr->offsets;
        self.targets = (idx_t *)csr->targets;
    }
    idx_t *answer = NULL;
    gg_status status = as_it_is ? GG_OK : copy_pattern(&self, job);
    if (status == GG_OK)
        status = GG_NEW(answer, graph->vertices, job->error);
    if (status == GG_OK)
        status = ask(answer, &self, job);
    for (gg_vertex vertex = 0; status == GG_OK && vertex < pattern->vertices; vertex++)
        if (gg_rank_of(graph, vertex) != GG_NO_VERTEX)
            labels[vertex] = (uint32_t)answer[gg_rank_of(graph, vertex)];
    if (!as_it_is) {
        free(self.offsets);
        free(self.targets);
    }
    free(self.inverse);
    free(answer);
    return status;
}
