/* What stands in for METIS where the build did not find it. */
#include "base/error.h"
#include "reorder/metis_library.h"

#ifndef GG_METIS_FOLDER
gg_status gg_metis_admit(const gg_store *graph, gg_error *error) {
    (void)graph;
    return GG_FAIL(error, GG_ERROR_IO,
                   "this build has no METIS; install libmetis-dev and build again, or use another ordering");
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the header sets the type */
gg_status gg_metis_call(uint32_t *labels, const gg_subgraph *graph, uint32_t parts, uint64_t seed, const gg_job *job) {
    (void)labels, (void)graph, (void)parts, (void)seed;
    return gg_metis_admit(NULL, job->error);
}
#endif
