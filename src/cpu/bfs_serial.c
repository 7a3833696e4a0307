/* The textbook search: one thread and one queue. Every speed-up is measured from here. */
#include <gpugraph/bfs.h>

#include <string.h>

#include "base/error.h"
#include "cpu/bfs.h"

enum { VERTICES_A_REPORT = 1 << 16 };

/* Returns the queue's new tail. */
static inline size_t visit_neighbours(const gg_csr *csr, const gg_bfs_task *task, gg_vertex *queue, size_t tail,
                                      gg_vertex from) {
    const uint32_t distance = task->distances[from] + 1;
    const uint64_t end = gg_csr_offset(csr, from + 1);
    for (uint64_t arc = gg_csr_offset(csr, from); arc < end; arc++) {
        const gg_vertex to = csr->targets[arc];
        if (task->distances[to] != GG_UNREACHED)
            continue;
        task->distances[to] = distance;
        if (task->parents)
            task->parents[to] = from;
        queue[tail++] = to;
    }
    return tail;
}

gg_status gg_cpu_bfs_serial(void *context) {
    const gg_cpu_search *search = context;
    const gg_csr csr = search->store->base.csr;
    const gg_bfs_task task = *search->task;
    gg_vertex *queue = search->store->queue;

    gg_trace_step(search->job, "start", 0, 0);
    memset(task.distances, 0xff, csr.vertices * sizeof *task.distances);
    if (task.parents)
        memset(task.parents, 0xff, csr.vertices * sizeof *task.parents);
    size_t tail = 0;
    for (; tail < task.source_count; tail++) {
        queue[tail] = task.sources[tail];
        task.distances[queue[tail]] = 0;
        if (task.parents)
            task.parents[queue[tail]] = queue[tail];
    }

    size_t head = 0;
    for (uint32_t level = 0; head < tail && level < task.max_depth; level++) {
        gg_trace_level(search->job, "push", level, tail - head);
        uint64_t arcs = 0;
        for (const size_t level_end = tail; head < level_end; head++) {
            if (head % VERTICES_A_REPORT == 0)
                GG_TRY(gg_job_report(search->job, "searching", head, csr.vertices));
            tail = visit_neighbours(&csr, &task, queue, tail, queue[head]);
            arcs += gg_csr_degree(&csr, queue[head]);
        }
        if (search->job->trace)
            gg_trace_add(search->job, &(gg_trace_row){.arcs = arcs});
    }
    return GG_OK;
}
