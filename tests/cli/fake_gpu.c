#include "fake_gpu.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

extern __typeof__(gg_graph_load) real_load __asm__("__real_gg_graph_load");
extern __typeof__(gg_graph_load) fake_load __asm__("__wrap_gg_graph_load");
extern __typeof__(gg_graph_generate) real_generate __asm__("__real_gg_graph_generate");
extern __typeof__(gg_graph_generate) fake_generate __asm__("__wrap_gg_graph_generate");
extern __typeof__(gg_device_copy_rate) fake_copy_rate __asm__("__wrap_gg_device_copy_rate");

#define START_SECONDS 0.05
#define SLOW_SECONDS 0.4

static bool wants_gpu(const gg_execution *execution) {
    return getenv("FAKE_GPU") && execution && execution->backend == GG_BACKEND_CUDA;
}

static void take(double seconds) {
    (void)nanosleep(&(struct timespec){.tv_nsec = (long)(1e9 * seconds)}, NULL);
}

void move_off_gpu(const gg_execution **execution, const char **strategy, gg_execution *room) {
    if (!wants_gpu(*execution))
        return;
    *room = **execution;
    room->backend = GG_BACKEND_CPU;
    room->purpose_strategy = NULL;
    *execution = room;
    if (strategy)
        *strategy = NULL;
}

static void make_up_bins(gg_result *result) {
    gg_trace_row *row = NULL;
    for (size_t i = 0; (row = (gg_trace_row *)gg_result_trace_at(result, i)); i++) {
        for (size_t bin = 0; bin < GG_BINS && row->arcs != GG_NOT_COUNTED; bin++) {
            row->bin_vertices[bin] = row->frontier >> 3 * bin;
            row->bin_arcs[bin] = row->bin_vertices[bin] << 4 * bin;
        }
    }
}

/* The nth rung of the whole ladder takes 4^-n seconds and n MiB, and the default is the GPU's second. */
void pretend_gpu(gg_result *result, gg_algorithm algorithm, const gg_execution *execution, const char *strategy) {
    if (!wants_gpu(execution))
        return;
    size_t index = 0;
    while (gg_strategy_at(algorithm, index)->backend != GG_BACKEND_CUDA)
        index++;
    index += !strategy;
    while (strategy && strcmp(gg_strategy_at(algorithm, index)->name, strategy) != 0)
        index++;
    gg_run_report *report = (gg_run_report *)gg_result_report(result);
    report->backend = GG_BACKEND_CUDA;
    report->strategy = gg_strategy_at(algorithm, index)->name;
    report->device = "Test Card";
    report->device_bytes = index << 20;
    report->compute_seconds = 1.0 / (double)(1ULL << 2 * index);
    report->compute_min_seconds = 0.98 * report->compute_seconds;
    report->compute_max_seconds = 1.05 * report->compute_seconds;
    make_up_bins(result);
}

gg_status fake_load(gg_graph **out, const char *path, const gg_load_options *options, gg_error *error) {
    gg_execution execution;
    gg_load_options moved = *options;
    move_off_gpu(&moved.execution, NULL, &execution);
    return real_load(out, path, &moved, error);
}

gg_status fake_generate(gg_graph **out, const gg_generate_options *options, gg_error *error) {
    const char *slow_scale = getenv("FAKE_GPU");
    gg_execution execution;
    gg_generate_options moved = *options;
    move_off_gpu(&moved.execution, NULL, &execution);
    const gg_status status = real_generate(out, &moved, error);
    if (status == GG_OK && wants_gpu(options->execution)) {
        take(START_SECONDS);
        ((gg_graph_info *)gg_graph_describe(*out))->start_seconds = START_SECONDS;
    } else if (slow_scale && options->scale >= strtoul(slow_scale, NULL, 10)) {
        take(SLOW_SECONDS);
    }
    return status;
}

gg_status fake_copy_rate(double *bytes_a_second, int device, gg_error *error) {
    (void)device;
    (void)error;
    *bytes_a_second = 2e11;
    return GG_OK;
}
