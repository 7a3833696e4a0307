#include "fake_gpu.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "bench/receipt.h"

extern __typeof__(gg_graph_load) real_load __asm__("__real_gg_graph_load");
extern __typeof__(gg_graph_load) fake_load __asm__("__wrap_gg_graph_load");
extern __typeof__(gg_graph_generate) real_generate __asm__("__real_gg_graph_generate");
extern __typeof__(gg_graph_generate) fake_generate __asm__("__wrap_gg_graph_generate");
extern __typeof__(gg_device_copy_rate) fake_copy_rate __asm__("__wrap_gg_device_copy_rate");
extern __typeof__(write) real_write_bytes __asm__("__real_write");
extern __typeof__(write) fake_write __asm__("__wrap_write");

static uint32_t generated_scale;
static bool generated_on_gpu;

static bool wants_gpu(const gg_execution *execution) {
    return getenv("FAKE_GPU") && execution && execution->backend == GG_BACKEND_CUDA;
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
void pretend_gpu(gg_result *result, gg_algorithm which, const gg_execution *execution, const char *strategy) {
    if (!wants_gpu(execution))
        return;
    size_t index = 0;
    while (gg_strategy_at(which, index)->backend != GG_BACKEND_CUDA)
        index++;
    index += !strategy;
    while (strategy && strcmp(gg_strategy_at(which, index)->name, strategy) != 0)
        index++;
    gg_run_report *report = (gg_run_report *)gg_result_report(result);
    report->backend = GG_BACKEND_CUDA;
    report->strategy = gg_strategy_at(which, index)->name;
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
    gg_execution execution;
    gg_generate_options moved = *options;
    move_off_gpu(&moved.execution, NULL, &execution);
    generated_scale = options->scale;
    generated_on_gpu = wants_gpu(options->execution);
    return real_generate(out, &moved, error);
}

/* A whole command on a generated graph takes 1000 s on the GPU, of which 500 are work. On the CPU it takes 100 s, and
 * 4000 from the scale in FAKE_GPU on. Time that a receipt gives as checking is taken off what was measured. */
ssize_t fake_write(int descriptor, const void *bytes, size_t size) {
    const char *slow_scale = getenv("FAKE_GPU");
    if (!slow_scale || !getenv(RECEIPT_VARIABLE) || size != sizeof(receipt) || generated_scale == 0)
        return real_write_bytes(descriptor, bytes, size);
    receipt told = *(const receipt *)bytes;
    const double on_cpu = generated_scale >= strtoul(slow_scale, NULL, 10) ? 4000 : 100;
    told.check_seconds = generated_on_gpu ? -1000 : -on_cpu;
    told.work_seconds = generated_on_gpu ? 500 : on_cpu;
    return real_write_bytes(descriptor, &told, size);
}

gg_status fake_copy_rate(double *bytes_a_second, int device, gg_error *error) {
    (void)device;
    (void)error;
    *bytes_a_second = 2e11;
    return GG_OK;
}
