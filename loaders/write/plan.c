#include "loaders/write/plan.h"

#define SCAN_GRAIN 65536

enum { FIRST = 1, WITHIN = 2, LAST = 4 };

gg_plan gg_plan_of(const gg_write_request *request, gg_write_report *report) {
    /* No format has both sides and a direction, and an ordering mixes the sides, so there they stay a part of the ids.
     */
    gg_plan plan = {.request = request,
                    .bipartite = gg_id_map_is_bipartite(request->ids) && !request->directed && !request->by_position,
                    .spelling = gg_spelling_of(request->ids),
                    .declared = request->csr->vertices,
                    .report = report};
    plan.spelling.sides &= !plan.bipartite && !request->by_position;
    if (request->by_position)
        plan.spelling.naming = GG_BY_POSITION;
    return plan;
}

void gg_plan_numbers(gg_plan *plan) {
    plan->spelling.naming = plan->bipartite ? GG_BY_SIDE_NUMBER : GG_BY_NUMBER;
    plan->spelling.sides = false;
}

static void forbid(unsigned char *places, const char *bytes, unsigned char place) {
    for (; *bytes; bytes++)
        places[(unsigned char)*bytes] |= place;
}

/* `places` tells by byte where it is forbidden. */
static bool has_forbidden(const gg_id_range *range, const unsigned char *places, const gg_job *job) {
    const unsigned char *text = (const unsigned char *)range->text;
    if (!text)
        return false;
    unsigned found = 0;
#pragma omp parallel for num_threads(gg_job_team(job, range->count, SCAN_GRAIN)) reduction(| : found)
    for (uint32_t i = 0; i < range->count; i++) {
        found |= (places[text[range->steps[i]]] & FIRST) | (places[text[range->steps[i + 1] - 1]] & LAST);
        for (uint64_t at = range->steps[i]; at < range->steps[i + 1]; at++)
            found |= places[text[at]] & WITHIN;
    }
    return found;
}

void gg_plan_words(gg_plan *plan, const char *not_last, const gg_job *job) {
    if (plan->request->by_position)
        return;
    unsigned char places[256] = {0};
    forbid(places, "#%\"", FIRST);
    forbid(places, " \t\n\v\f\r", WITHIN);
    forbid(places, ",;|", WITHIN); /* with those the list could be taken for CSV */
    forbid(places, not_last, LAST);
    if (has_forbidden(plan->spelling.left, places, job) || has_forbidden(plan->spelling.right, places, job))
        gg_plan_numbers(plan);
}

bool gg_plan_renames(const gg_plan *plan) {
    const gg_spelling *spelling = &plan->spelling;
    if (plan->request->by_position)
        return true;
    if (spelling->naming == GG_BY_SIDE_NUMBER)
        return !gg_id_range_is_counting(spelling->left) || !gg_id_range_is_counting(spelling->right);
    return spelling->naming == GG_BY_NUMBER && !gg_id_map_is_counting(spelling->ids);
}

const char *gg_direction_line(const gg_plan *plan) {
    return plan->bipartite ? "% bip\n" : plan->request->directed ? "% asym\n" : "% sym\n";
}

uint64_t gg_find_odd_weight(const gg_csr *csr, double least, const gg_job *job) {
    const uint64_t count = csr->weights ? csr->arcs : 0;
    uint64_t first = GG_NO_ARC;
#pragma omp parallel for num_threads(gg_job_team(job, count, SCAN_GRAIN)) reduction(min : first)
    for (uint64_t arc = 0; arc < count; arc++)
        if (arc < first && (csr->weights[arc] < least || !gg_is_whole(csr->weights[arc])))
            first = arc;
    return first;
}
