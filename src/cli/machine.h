/* The machine that a measurement was made on. */
#ifndef GG_CLI_MACHINE_H
#define GG_CLI_MACHINE_H

#include "text.h"

typedef struct machine {
    phrase cpu;
    int threads;
    uint64_t memory_bytes;
    gg_device_info gpu; /* its name is "" unless the work ran there */
} machine;

machine machine_of(const gg_execution *execution);

phrase cpu_text(const machine *host);
phrase gpu_text(const machine *host);

#endif
