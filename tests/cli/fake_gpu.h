/* With FAKE_GPU set, work for the GPU runs on the CPU and is reported as the GPU's, with made-up times and bins.
 * The variable's value is the scale from which the GPU wins a sweep. */
#ifndef GG_TESTS_FAKE_GPU_H
#define GG_TESTS_FAKE_GPU_H

#include <gpugraph/gpugraph.h>

/* Changes a call's options. `room` must last as long as they do. */
void move_off_gpu(const gg_execution **execution, const char **strategy, gg_execution *room);

/* Takes the options as they were before. */
void pretend_gpu(gg_result *result, gg_algorithm which, const gg_execution *execution, const char *strategy);

#endif
