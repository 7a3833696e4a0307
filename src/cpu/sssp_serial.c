/* Dijkstra's method (Numerische Mathematik, 1959), on a binary heap that knows each vertex's place. */
#include <math.h>

#include "base/error.h"
#include "cpu/sssp.h"

typedef struct heap {
    gg_vertex *vertices;
    uint32_t *places;
    size_t count;
    gg_length_form form;
    void *distances;
} heap;

enum { VERTICES_A_REPORT = 1 << 12 };

static gg_code code_in(const heap *open, size_t place) {
    return gg_code_at(open->form, open->distances, open->vertices[place]);
}

static void put(heap *open, size_t place, gg_vertex vertex) {
    open->vertices[place] = vertex;
    open->places[vertex] = (uint32_t)place;
}

static void rise(heap *open, size_t place, gg_vertex vertex) {
    const gg_code code = gg_code_at(open->form, open->distances, vertex);
    for (; place > 0 && code_in(open, (place - 1) / 2) > code; place = (place - 1) / 2)
        put(open, place, open->vertices[(place - 1) / 2]);
    put(open, place, vertex);
}

/* The hole sinks to the bottom, and the last vertex rises from there. */
static gg_vertex take_nearest(heap *open) {
    const gg_vertex nearest = open->vertices[0];
    const gg_vertex last = open->vertices[--open->count];
    size_t place = 0;
    for (size_t child = 1; child < open->count; place = child, child = 2 * child + 1) {
        child += child + 1 < open->count && code_in(open, child + 1) < code_in(open, child);
        put(open, place, open->vertices[child]);
    }
    rise(open, place, last);
    return nearest;
}

gg_status gg_cpu_dijkstra(const gg_cpu_paths *search) {
    const gg_sssp_task *task = &search->task;
    const gg_csr *out = &search->out;
    const gg_length_form form = task->lengths.form;
    const gg_code unreached = gg_encode(form, INFINITY);
    heap open = {search->store->queue, search->store->heap_places, 0, form, task->distances};
    for (size_t i = 0; i < task->source_count; i++)
        put(&open, open.count++, task->sources[i]);
    gg_trace_step(search->job, "search", 1, task->source_count);
    uint64_t arcs = 0;
    for (uint32_t settled = 0; open.count > 0; settled++) {
        if (settled % VERTICES_A_REPORT == 0)
            GG_TRY(gg_job_report(search->job, "searching", settled, out->vertices));
        const gg_vertex from = take_nearest(&open);
        const gg_code here = gg_code_at(form, open.distances, from);
        const uint64_t end = gg_csr_offset(out, from + 1);
        for (uint64_t arc = gg_csr_offset(out, from); arc < end; arc++, arcs++) {
            const gg_vertex to = out->targets[arc];
            const gg_code offer = gg_code_across(form, here, task->lengths.values, arc);
            const gg_code before = gg_code_at(form, open.distances, to);
            if (offer >= before || offer > search->limit)
                continue;
            gg_set_code(form, open.distances, to, offer);
            rise(&open, before == unreached ? open.count++ : open.places[to], to);
        }
    }
    gg_trace_add(search->job, &(gg_trace_row){.arcs = arcs});
    return GG_OK;
}
