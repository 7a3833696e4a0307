#include "loaders/unpack/members.h"

#include <stdio.h>

#include "base/text.h"

#define LISTED 8

/* The ranks when a member is asked for. */
#define SAME_PATH GG_RANK_GRAPH
#define SAME_BASE_NAME GG_RANK_UNKNOWN
#define MAY_HOLD_IT GG_RANK_VERTICES

typedef struct listing {
    char text[GG_MESSAGE_SIZE / 2];
    size_t count, first;
    bool several_paths;
} listing;

static const char *without_dot(const char *path) {
    return strncmp(path, "./", 2) == 0 ? path + 2 : path;
}

gg_members gg_members_of(gg_stack *stack) {
    return (gg_members){.stack = stack, .wanted = stack->member ? without_dot(stack->member) : NULL};
}

void gg_members_release(gg_members *members) {
    for (size_t i = 0; i < members->count; i++)
        free(members->items[i].path);
    free(members->items);
    *members = (gg_members){.stack = members->stack, .wanted = members->wanted};
}

static gg_rank fit(const char *path, const char *wanted) {
    if (strcmp(path, wanted) == 0)
        return SAME_PATH;
    if (strcmp(gg_base_name(path), wanted) == 0)
        return SAME_BASE_NAME;
    return gg_names_an_archive(path) ? MAY_HOLD_IT : GG_RANK_NEVER;
}

/* The members of the ranks from `least` to `most`, but for a matrix's companions. */
static listing list(const gg_members *members, gg_rank least, gg_rank most) {
    listing out = {0};
    size_t shown = 0;
    for (size_t i = 0; i < members->count; i++) {
        const gg_member *member = &members->items[i];
        if (member->rank < least || member->rank > most ||
            (members->matrix && gg_accompanies(member->path, members->matrix)))
            continue;
        if (out.count++ == 0)
            out.first = i;
        out.several_paths |= strcmp(member->path, members->items[out.first].path) != 0;
        if (shown == 0 || (shown < LISTED && strlen(out.text) + strlen(member->path) < sizeof out.text - 32)) {
            gg_append(out.text, sizeof out.text, ", ", member->path);
            shown++;
        }
    }
    const size_t used = strlen(out.text);
    if (out.count > shown)
        (void)snprintf(out.text + used, sizeof out.text - used, " and %zu more", out.count - shown);
    return out;
}

/* A companion's name is longer than its matrix's. */
static bool is_better_matrix(const gg_members *members, gg_member member) {
    if (members->wanted || member.rank != GG_RANK_GRAPH || !gg_has_extension(member.path, ".mtx"))
        return false;
    if (!members->matrix)
        return true;
    return !gg_is_suitesparse_matrix(members->matrix) &&
           (gg_is_suitesparse_matrix(member.path) || strlen(member.path) < strlen(members->matrix));
}

static gg_status append(gg_members *members, const char *path) {
    const size_t count = members->count;
    if ((count & (count - 1)) == 0) { /* the room doubles */
        gg_member *grown = reallocarray(members->items, gg_max(2 * count, 1), sizeof *grown);
        if (!grown)
            return GG_NO_ROOM(members->stack->top);
        members->items = grown;
    }
    char *kept = strdup(path);
    if (!kept)
        return GG_NO_ROOM(members->stack->top);
    members->items[members->count++] =
        (gg_member){kept, members->wanted ? fit(path, members->wanted) : gg_rank_of(path)};
    return GG_OK;
}

gg_status gg_members_add(gg_members *members, const char *path) {
    if (strncmp(path, "xl/workbook.", strlen("xl/workbook.")) == 0 || strcmp(path, "META-INF/manifest.xml") == 0)
        return GG_FAIL(&members->stack->error, GG_ERROR_FORMAT,
                       "this is %s, which is not read; save the sheet of edges as CSV",
                       *path == 'x' ? "an Excel workbook (.xlsx)" : "an OpenDocument file (.ods)");
    GG_TRY(append(members, without_dot(path)));
    const gg_member member = members->items[members->count - 1];
    members->newest_leads = member.rank > members->best;
    if (members->newest_leads)
        members->best = member.rank;
    if (is_better_matrix(members, member)) {
        members->matrix = member.path;
        members->newest_leads = list(members, members->best, members->best).count == 1;
    }
    return GG_OK;
}

gg_prospect gg_members_prospect(const gg_members *members) {
    const gg_member member = members->items[members->count - 1];
    if (members->wanted)
        return member.rank == MAY_HOLD_IT ? GG_UNCERTAIN : GG_LIKELY_GRAPH;
    if (member.rank == GG_RANK_VERTICES || gg_may_accompany(member.path))
        return GG_LIKELY_COMPANION;
    return member.rank == GG_RANK_GRAPH ? GG_LIKELY_GRAPH : GG_UNCERTAIN;
}

static gg_status refuse_all(const gg_members *members) {
    gg_error *error = &members->stack->error;
    const listing all = list(members, GG_RANK_NEVER, GG_RANK_GRAPH);
    if (all.count == 0)
        return GG_FAIL(error, GG_ERROR_FORMAT, GG_EMPTY_ARCHIVE_MESSAGE);
    if (members->wanted)
        return GG_FAIL(error, GG_ERROR_FORMAT, "the archive has no file \"%s\"; give --member one of %s",
                       members->wanted, all.text);
    return GG_FAIL(error, GG_ERROR_FORMAT, "no file in the archive is named like a graph: %s; choose one with --member",
                   all.text);
}

gg_status gg_members_choose(const gg_members *members, size_t *chosen) {
    if (members->best < (members->wanted ? MAY_HOLD_IT : GG_RANK_UNKNOWN))
        return refuse_all(members);
    const listing best = list(members, members->best, members->best);
    if (best.count > 1 && !best.several_paths)
        return GG_FAIL(&members->stack->error, GG_ERROR_FORMAT,
                       "the archive has %zu versions of %s; unpack the one that is meant", best.count,
                       members->items[best.first].path);
    if (best.count > 1)
        return GG_FAIL(&members->stack->error, GG_ERROR_FORMAT,
                       "several files in the archive could be the graph: %s; choose one with --member", best.text);
    *chosen = best.first;
    const listing others = list(members, GG_RANK_VERTICES, members->best - 1);
    const bool has_vertices = list(members, GG_RANK_VERTICES, GG_RANK_VERTICES).count > 0;
    if (others.count > 0 && !members->wanted)
        (void)snprintf(members->stack->note, sizeof members->stack->note, "The archive also has %s; %s.", others.text,
                       has_vertices ? "for isolated vertices, unpack their list and give it to --vertices"
                                    : "--member reads another file");
    return GG_OK;
}

gg_status gg_members_ask_for(const gg_members *members, size_t chosen) {
    return GG_FAIL(&members->stack->error, GG_ERROR_FORMAT,
                   "only the end of the archive shows which of its large files is the graph; use --member %s",
                   members->items[chosen].path);
}

void gg_members_enter(const gg_members *members, size_t chosen) {
    const gg_member member = members->items[chosen];
    gg_contents *contents = &members->stack->contents;
    if (member.rank != MAY_HOLD_IT)
        members->stack->member = NULL;
    gg_error harmless;
    gg_explain(&harmless, "%s", member.path);
    gg_append(contents->packing, sizeof contents->packing, ": ", harmless.message);
    gg_append(contents->name, sizeof contents->name, "(", harmless.message);
    gg_append(contents->name, sizeof contents->name, "", ")");
    memcpy(contents->inner_name, harmless.message, sizeof contents->inner_name);
}
