/* The sizes of groups that are labelled by vertices, as components and communities are. */
#ifndef GG_API_MEMBERS_H
#define GG_API_MEMBERS_H

#include <gpugraph/graph.h>

typedef struct gg_groups {
    uint32_t count, largest, singles;
} gg_groups;

/* Sets `sizes`, by label. A label that is no vertex counts nowhere, and is left for the verifier to find. */
gg_groups gg_count_members(uint32_t *sizes, const gg_vertex *labels, uint32_t vertices, int threads);

#endif
