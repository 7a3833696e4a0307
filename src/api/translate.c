/* From an answer by position to one by vertex. */
#include <string.h>

#include "api/result.h"
#include "base/error.h"

#define GRAIN (1 << 15)

/* Doubles or 64-bit counts, as bytes. */
static void translate_wide(char (*values)[8], char (*copy)[8], const gg_order *order, uint32_t vertices, int threads) {
#pragma omp parallel num_threads(threads)
    {
#pragma omp for
        for (gg_vertex position = 0; position < vertices; position++)
            memcpy(copy[position], values[position], sizeof *copy);
#pragma omp for
        for (gg_vertex vertex = 0; vertex < vertices; vertex++)
            memcpy(values[vertex], copy[order->positions[vertex]], sizeof *copy);
    }
}

static void translate_integers(const gg_column *column, uint32_t *copy, const gg_order *order, uint32_t vertices,
                               int threads) {
    uint32_t *values = column->values;
    const uint32_t named = column->type == GG_COLUMN_VERTEX ? vertices : 0; /* values below this are positions */
#pragma omp parallel num_threads(threads)
    {
#pragma omp for
        for (gg_vertex position = 0; position < vertices; position++)
            copy[position] = values[position] < named ? order->occupants[values[position]] : values[position];
#pragma omp for
        for (gg_vertex vertex = 0; vertex < vertices; vertex++)
            values[vertex] = copy[order->positions[vertex]];
    }
}

gg_status gg_result_translate(gg_result *result, const gg_order *order, const gg_job *job) {
    const int threads = gg_job_team(job, result->vertices, GRAIN);
    double mark = gg_now();
    void *copy = gg_allocate(result->vertices, sizeof(double), job->error);
    if (!copy)
        return GG_ERROR_MEMORY;
    for (size_t i = 0; i < GG_MAX_COLUMNS && result->columns[i].name; i++) {
        const gg_column *column = &result->columns[i];
        if (gg_cell_size(column) == sizeof(uint64_t))
            translate_wide(column->values, copy, order, result->vertices, threads);
        else
            translate_integers(column, copy, order, result->vertices, threads);
    }
    free(copy);
    result->report.translate_seconds = gg_lap(&mark);
    return GG_OK;
}
