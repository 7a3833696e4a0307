/* The sources of a search, as vertices and as positions. */
#ifndef GG_API_SOURCES_H
#define GG_API_SOURCES_H

#include "api/graph.h"

/* Both lists are ascending and without repeats. Release it with free(vertices), even on failure. */
typedef struct gg_sources {
    gg_vertex *vertices, *positions;
    size_t count;
} gg_sources;

/* With none given, it takes the first vertex of the highest out-degree, if the graph has any. */
gg_status gg_gather_sources(gg_sources *out, const gg_graph *graph, const gg_vertex *given, size_t count,
                            gg_error *error);

#endif
