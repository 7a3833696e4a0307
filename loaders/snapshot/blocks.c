/* The one pass over a snapshot. A thread hashes a block, and checks its content while it is still in the cache. */
#include <sys/random.h>

#include "base/timer.h"
#include "graph/generator.h"
#include "loaders/snapshot/reader.h"

#define TASK_BYTES ((uint64_t)2 << 20) /* whose pages are mapped by one system call */
#define NO_BLOCK UINT64_MAX

static gg_ggr_check *const checks[GG_PARTS + 1] = {
    [GG_PART_OFFSETS] = gg_ggr_check_offsets, [GG_PART_TARGETS] = gg_ggr_check_targets,
    [GG_PART_WEIGHTS] = gg_ggr_check_weights, [GG_PART_MINIMA] = gg_ggr_check_weights,
    [GG_PART_IDS] = gg_ggr_check_ids,         [GG_PART_RIGHT_IDS] = gg_ggr_check_ids,
    [GG_PART_TEXT] = gg_ggr_check_text,       [GG_PART_RIGHT_TEXT] = gg_ggr_check_text,
    [GG_PART_METHOD] = gg_ggr_check_method,
};

static const char unreadable[] = "cannot be read";
static const char mismatch[] = "fails its checksum";

typedef struct pass {
    const gg_ggr_reader *reader;
    const gg_ggr_section *section;
    gg_part part; /* GG_PARTS if it is unknown */
    const char *bytes;
    const uint64_t *checksums;
    uint64_t first, end; /* the bytes whose content is checked */
    uint64_t from, to;   /* those of their blocks */
    uint64_t task_bytes;
    gg_ggr_tally tally;
    const char *fault;
    uint64_t fault_at; /* the start of the first block that has one */
} pass;

static const char *check_block(const pass *work, uint64_t begin, uint64_t end, gg_ggr_tally *tally) {
    const gg_ggr_reader *reader = work->reader;
    if (reader->checksum(work->bytes + begin, end - begin) != work->checksums[begin >> reader->header.block_shift])
        return mismatch;
    const uint32_t item_bytes = work->section->item_bytes;
    gg_ggr_check *check = checks[work->part];
    begin = gg_max(begin, work->first);
    end = gg_min(end, work->end);
    return check ? check(reader, work->part, begin / item_bytes, end / item_bytes, tally) : NULL;
}

static bool check_task(void *context, size_t task, int worker) {
    (void)worker;
    pass *work = context;
    const uint64_t block_bytes = (uint64_t)1 << work->reader->header.block_shift;
    uint64_t at = work->from + task * work->task_bytes;
    const uint64_t end = gg_min(at + work->task_bytes, work->to);
    gg_ggr_tally tally = {0};
    const char *fault = gg_ggr_prefault(work->bytes + at, end - at) ? NULL : unreadable;
    while (!fault && at < end) {
        fault = check_block(work, at, gg_min(at + block_bytes, end), &tally);
        at += fault ? 0 : block_bytes;
    }
#pragma omp critical(gg_snapshot_tally)
    {
        work->tally.loops += tally.loops;
        work->tally.imbalance += tally.imbalance;
        if (fault && at < work->fault_at) {
            work->fault = fault;
            work->fault_at = at;
        }
    }
    return !fault;
}

static gg_status judge(const pass *work) {
    const gg_ggr_reader *reader = work->reader;
    const uint64_t at = work->section->offset + work->fault_at;
    if (work->fault == unreadable)
        return GG_FAIL_AT(reader->source, 0, GG_ERROR_IO,
                          "cannot read from byte %" PRIu64 " on: the file shrank, or its disk failed; try again", at);
    if (work->fault == mismatch)
        return GG_GGR_DAMAGED(reader, "the block at byte %" PRIu64 " fails its checksum", at);
    if (work->fault)
        return GG_GGR_INVALID(reader, "%s in the block at byte %" PRIu64, work->fault, at);
    return GG_OK;
}

gg_status gg_ggr_check_tally(const gg_ggr_reader *reader, gg_part part, gg_ggr_tally tally) {
    if (reader->snapshot->origin.symmetric && tally.imbalance != 0)
        return GG_GGR_INVALID(reader, "it is marked as symmetric, and its %s are not", gg_part_name(part));
    if (part == GG_PART_TARGETS && tally.loops != reader->header.loops)
        return GG_GGR_INVALID(reader, "it declares %" PRIu64 " loops and has %" PRIu64, reader->header.loops,
                              tally.loops);
    return GG_OK;
}

static gg_status check_bytes(gg_ggr_tally *out, const gg_ggr_reader *reader, const gg_ggr_section *section,
                             gg_part part, uint64_t first, uint64_t end) {
    const uint64_t block_bytes = (uint64_t)1 << reader->header.block_shift;
    pass work = {.reader = reader,
                 .section = section,
                 .part = part,
                 .bytes = (const char *)reader->snapshot->image + section->offset,
                 .checksums = (const uint64_t *)(reader->sections + reader->header.sections),
                 .first = first,
                 .end = end,
                 .from = first / block_bytes * block_bytes,
                 .to = gg_min(gg_divide_up(end, block_bytes) * block_bytes, section->bytes),
                 .task_bytes = gg_max(TASK_BYTES, block_bytes),
                 .fault_at = NO_BLOCK};
    for (const gg_ggr_section *earlier = reader->sections; earlier < section; earlier++)
        work.checksums += gg_ggr_blocks_in(&reader->header, earlier);
    const size_t tasks = first < end ? gg_divide_up(work.to - work.from, work.task_bytes) : 0;
    GG_TRY(gg_parallel_for(reader->source->job, "checking the snapshot", tasks, check_task, &work));
    *out = work.tally;
    return judge(&work);
}

gg_status gg_ggr_check_items(gg_ggr_tally *out, const gg_ggr_reader *reader, gg_part part, uint64_t first,
                             uint64_t end) {
    const gg_ggr_section *section = reader->parts[part];
    return check_bytes(out, reader, section, part, first * section->item_bytes, end * section->item_bytes);
}

static gg_status check_section(const gg_ggr_reader *reader, const gg_ggr_section *section, gg_part part) {
    gg_ggr_tally tally;
    GG_TRY(check_bytes(&tally, reader, section, part, 0, section->bytes));
    return gg_ggr_check_tally(reader, part, tally);
}

uint64_t gg_ggr_draw_seed(void) {
    uint64_t seed = 0;
    return getrandom(&seed, sizeof seed, GRND_NONBLOCK) == sizeof seed ? seed : (uint64_t)(gg_now() * 1e9);
}

void gg_ggr_set_keys(gg_ggr_reader *reader, uint64_t seed) {
    for (size_t i = 0; i < GG_LENGTH(reader->keys); i++)
        reader->keys[i] = (uint32_t)gg_random(seed, i);
}

static bool is_known(const gg_ggr_reader *reader, const gg_ggr_section *section) {
    for (gg_part part = 0; part < GG_PARTS; part++)
        if (reader->parts[part] == section)
            return true;
    return false;
}

gg_status gg_ggr_check_blocks(const gg_ggr_reader *reader, bool arcs) {
    for (gg_part part = 0; part < GG_PARTS; part++)
        if (reader->parts[part] && (arcs || part < GG_PART_TARGETS || part > GG_PART_MINIMA))
            GG_TRY(check_section(reader, reader->parts[part], part));
    for (uint32_t i = 0; i < reader->header.sections && arcs; i++)
        if (!is_known(reader, &reader->sections[i]))
            GG_TRY(check_section(reader, &reader->sections[i], GG_PARTS));
    return GG_OK;
}
