/* cuSPARSE is opened at run time, so the linker cannot wrap it. */
#ifndef GG_TESTS_FAULTS_WRAP_CUSPARSE_H
#define GG_TESTS_FAULTS_WRAP_CUSPARSE_H

#include <gpugraph/common.h>

/* Opens it, and puts wrappers into the library's table of its functions. */
gg_status wrap_cusparse(gg_error *error);

#endif
