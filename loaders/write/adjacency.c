/* An adjacency list: a vertex and then its targets on each line. */
#include <ctype.h>

#include "base/error.h"
#include "loaders/foreign.h"
#include "loaders/write/lists.h"

static gg_status plan_adjacency(gg_plan *plan, const gg_job *job) {
    if (plan->request->csr->weights)
        return GG_FAIL(job->error, GG_ERROR_FORMAT,
                       "%s: an adjacency list has no weights, and this graph has; add --no-weights, or write an edge "
                       "list (.el), which keeps them",
                       gg_output_name(plan->request->path));
    gg_plan_words(plan, ":", job); /* "1: 2 3" is another way to write the list */
    if (plan->bipartite)
        plan->declared = plan->spelling.left->count;
    return GG_OK;
}

/* An id such as "<html>" or "digraph" at the top would make the file pass for another kind. */
static bool opens_oddly(const gg_plan *plan) {
    const gg_id_range *ids = plan->spelling.left;
    if (plan->spelling.naming != GG_BY_ID || !ids->text)
        return false;
    for (uint64_t i = 0; i < ids->steps[1]; i++)
        if ((unsigned char)ids->text[i] < ' ')
            return true;
    return !isalnum((unsigned char)*ids->text) ||
           gg_is_foreign_keyword((gg_span){ids->text, ids->text + ids->steps[1]});
}

static gg_status print_adjacency(const gg_output *file, const gg_plan *plan, const gg_job *job) {
    const bool directed = plan->request->directed;
    const gg_list_layout layout = {
        .header = directed && !opens_oddly(plan) ? "" : gg_direction_line(plan), .named = true, .once = !directed};
    return gg_write_lists(file, plan, &layout, job);
}

static const char *const extensions[] = {".adj", ".adjlist", NULL};

const gg_writer gg_adjacency_writer = {
    .name = "adjacency", .extensions = extensions, .plan = plan_adjacency, .print = print_adjacency};
