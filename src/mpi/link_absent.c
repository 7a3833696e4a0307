/* Stands for MPI in a build without it. */
#include "mpi/link.h"

#ifndef GG_MPI_FILE
#include "base/error.h"

gg_status gg_link_find(const gg_link_table **out, gg_error *error) {
    *out = NULL;
    return GG_FAIL(error, GG_ERROR_IO,
                   "this gpugraph was built without MPI and cannot run on several ranks; install libopenmpi-dev and "
                   "build it again, or start it without mpirun");
}
#endif
