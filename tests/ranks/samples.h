/* The graphs that ranks are tested on, each with a way to read it. */
#ifndef GG_TESTS_RANKS_SAMPLES_H
#define GG_TESTS_RANKS_SAMPLES_H

#include <gpugraph/gpugraph.h>

typedef struct sample {
    const char *name; /* of a file, or without a dot of a generator */
    uint32_t scale;
    bool read_whole; /* by one rank */
    bool on_gpu;     /* whether the GPU's test takes it too */
    gg_load_options options;
} sample;

extern const sample samples[];
extern const int sample_count;

/* Writes the files that the samples name, at test_path(). */
void write_samples(void);

gg_status open_sample(gg_graph **out, const sample *which, const gg_execution *execution, gg_error *error);

#endif
