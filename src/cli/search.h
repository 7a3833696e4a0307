/* What searches share: sources, a target, and the path between them. */
#ifndef GG_CLI_SEARCH_H
#define GG_CLI_SEARCH_H

#include "commands.h"
#include "json.h"

/* Finds each --source, and checks that --target exists. On success the caller frees `*sources`. */
gg_status find_endpoints(gg_vertex **sources, invocation *call);

/* GG_NO_VERTEX without --target. */
gg_vertex target_of(const invocation *call);

void show_sources(screen *out, const invocation *call, const gg_vertex *sources, size_t count);

/* Whether `parents` lead from `target` to a source. They do not if it is unreached, or if the answer is wrong. */
bool has_path(const invocation *call, const gg_vertex *parents, gg_vertex target);

/* Shows the path to `target`, or both of its ends if it is long. Needs has_path(). */
void show_path(screen *out, const gg_graph *graph, const gg_vertex *parents, gg_vertex target);

/* `limit` is "", or such as " within 5". */
void show_no_path(screen *out, const invocation *call, const char *limit);

#ifdef GG_HAVE_JANSSON
/* A new object with `source`, `source_chosen`, `sources`, `target` and `path`. */
json_t *json_of_search(const invocation *call, const gg_vertex *sources, size_t count, const gg_vertex *parents);
#endif

#endif
