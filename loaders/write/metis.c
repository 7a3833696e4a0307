/* METIS: an undirected graph without loops, whose line i lists the neighbours of vertex i. */
#include <inttypes.h>
#include <stdio.h>

#include "base/error.h"
#include "base/text.h"
#include "loaders/write/lists.h"

static gg_status refuse_loops(const gg_write_request *request, gg_error *error) {
    /* An edge is two arcs, and a loop is one. */
    const uint64_t loops = 2 * request->edges - request->csr->arcs;
    if (loops == 0)
        return GG_OK;
    return GG_FAIL(error, GG_ERROR_FORMAT,
                   "%s: METIS has no loops, and this graph has %" PRIu64 "; write a .mtx file, which keeps them",
                   gg_output_name(request->path), loops);
}

static gg_status refuse_weights(const gg_write_request *request, const gg_job *job) {
    const gg_csr *csr = request->csr;
    const uint64_t arc = gg_find_odd_weight(csr, 1, job);
    if (arc == GG_NO_ARC)
        return GG_OK;
    char from[GG_SHOWN_ID_BYTES];
    char to[GG_SHOWN_ID_BYTES];
    char weight[GG_REAL_MAX + 1];
    (void)gg_id_map_spell(request->ids, gg_occupant_of(&request->order, gg_csr_row_of(csr, arc)), from, sizeof from);
    (void)gg_id_map_spell(request->ids, gg_occupant_of(&request->order, csr->targets[arc]), to, sizeof to);
    *gg_put_weight(weight, csr->weights[arc]) = '\0';
    return GG_FAIL(job->error, GG_ERROR_FORMAT,
                   "%s: METIS has only whole weights from 1 up, and the edge between %s and %s weighs %s; add "
                   "--no-weights, or write a .mtx file, which keeps them",
                   gg_output_name(request->path), from, to, weight);
}

static gg_status plan_metis(gg_plan *plan, const gg_job *job) {
    const gg_write_request *request = plan->request;
    if (request->directed)
        return GG_FAIL(job->error, GG_ERROR_FORMAT,
                       "%s: METIS has no direction, and this graph is directed; add --undirected, or write a .mtx "
                       "file, which keeps it",
                       gg_output_name(request->path));
    GG_TRY(refuse_loops(request, job->error));
    GG_TRY(refuse_weights(request, job));
    plan->bipartite = false; /* the id map has the sides */
    gg_plan_numbers(plan);
    return GG_OK;
}

static gg_status print_metis(const gg_output *file, const gg_plan *plan, const gg_job *job) {
    const gg_csr *csr = plan->request->csr;
    char header[64];
    (void)snprintf(header, sizeof header, "%" PRIu32 " %" PRIu64 "%s\n", csr->vertices, plan->request->edges,
                   csr->weights ? " 001" : "");
    return gg_write_lists(file, plan, &(gg_list_layout){.header = header}, job);
}

static const char *const extensions[] = {".graph", ".metis", NULL};

const gg_writer gg_metis_writer = {.name = "metis", .extensions = extensions, .plan = plan_metis, .print = print_metis};
