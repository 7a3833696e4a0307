/* What an ordinary command tells the `bench` that started it, through a pipe that the environment names. */
#ifndef GG_CLI_RECEIPT_H
#define GG_CLI_RECEIPT_H

#include "commands.h"

#define RECEIPT_VARIABLE "GPUGRAPH_RECEIPT"

typedef struct receipt {
    gg_status status;
    gg_error error;
    gg_backend backend;
    uint64_t device_bytes;
    uint32_t iterations; /* 0 if it does not iterate */
    double setup_seconds, compute_seconds;
    double work_seconds;  /* from its options to its answer, without waiting for the GPU to start */
    double check_seconds; /* on --verify and on the sketch, which are no part of answering */
    sketch answer;
} receipt;

/* Does nothing unless a `bench` is listening. */
void leave_receipt(const invocation *call, gg_status status);

/* Not `made` if the algorithm has no `values`. */
sketch sketch_of_result(const invocation *call);

#endif
