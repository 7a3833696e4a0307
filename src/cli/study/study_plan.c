/* From --methods to the rows of a study. */
#include <stdlib.h>
#include <string.h>

#include "message.h"
#include "ordering.h"
#include "study.h"

static gg_status add_row(study *work, invocation *call, const char *name) {
    for (size_t i = 0; i < work->row_count; i++)
        if (strcmp(work->rows[i].name, name) == 0)
            return GG_OK;
    if (!name[0])
        return MISUSE(&call->error, "--methods has an empty entry; write it as degree,rcm");
    const gg_ordering *method = method_named(name);
    if (!method) /* a method that cannot run fails only its own row */
        TRY(check_ordering(call, name));
    work->rows[work->row_count++] = (study_row){.name = name,
                                                .summary = method ? method->summary : "read from this file",
                                                .is_file = !method,
                                                .takes_parts = method && method->takes_parts};
    return GG_OK;
}

static gg_status check_parts(const study *work, invocation *call) {
    for (size_t i = 0; i < work->row_count; i++)
        if (work->rows[i].takes_parts)
            return GG_OK;
    return MISUSE(&call->error, "none of these orderings takes --parts; add metis to --methods, or drop --parts");
}

gg_status plan_study(study *work, invocation *call) {
    buffer names = {0};
    put_text(&names, "identity,random");
    if (call->given.methods)
        put_format(&names, ",%s", call->given.methods);
    for (size_t i = 0; !call->given.methods && gg_ordering_at(i); i++)
        put_format(&names, ",%s", gg_ordering_at(i)->name);
    work->names = names.text;
    size_t entries = 1;
    for (size_t i = 0; i < names.size; i++)
        entries += names.text[i] == ',';
    work->rows = calloc(entries, sizeof *work->rows);
    if (names.failed || !work->rows)
        return OUT_OF_MEMORY(&call->error);
    work->row_count = 0;
    for (char *rest = work->names; rest;)
        TRY(add_row(work, call, strsep(&rest, ",")));
    work->plain.name = "no --reorder";
    return call->given.parts.given ? check_parts(work, call) : GG_OK;
}
