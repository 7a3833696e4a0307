#include "loaders/write/side_files.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/document.h"
#include "base/error.h"
#include "base/memory.h"

#define ROW_GRAIN 4096

enum { ID_MAP, VERTICES };

static const struct {
    const char *suffix, *header, *name, *need;
} kinds[GG_COMPANIONS] = {
    [ID_MAP] = {GG_ID_MAP_SUFFIX, "number,id\n", "id map", "these ids"},
    [VERTICES] = {GG_VERTICES_SUFFIX, "vertex\n", "vertices file", "isolated vertices"},
};

typedef struct side_text {
    gg_spelling read_back; /* a vertex as the graph's file gives it to a reader */
    gg_spelling id;
    const gg_order *order;
    const atomic_bool *present;
} side_text;

static side_text side_text_of(const gg_side_files *files) {
    const gg_plan *plan = files->plan;
    const gg_spelling id = gg_cell_spelling(plan->request->ids, ',', plan->request->raw_ids);
    side_text text = {id, id, &plan->request->order, files->present};
    text.read_back.naming = plan->spelling.naming;
    text.read_back.sides = plan->bipartite || plan->spelling.sides;
    text.read_back.quote_all = true;
    return text;
}

static bool mark_targets(void *context, size_t task, int worker) {
    (void)worker;
    const gg_side_files *files = context;
    const gg_csr *csr = files->plan->request->csr;
    const uint64_t end = gg_csr_offset(csr, gg_min((task + 1) * ROW_GRAIN, csr->vertices));
    for (uint64_t arc = gg_csr_offset(csr, task * ROW_GRAIN); arc < end; arc++) {
        atomic_bool *present = &files->present[csr->targets[arc]];
        if (!atomic_load_explicit(present, memory_order_relaxed))
            atomic_store_explicit(present, true, memory_order_relaxed);
    }
    return true;
}

static gg_status find_isolated(gg_side_files *files, const gg_job *job) {
    const gg_plan *plan = files->plan;
    const gg_csr *csr = plan->request->csr;
    if (plan->declared == csr->vertices)
        return GG_OK;
    GG_TRY(GG_NEW(files->present, csr->vertices, job->error));
#pragma omp parallel for num_threads(gg_job_team(job, csr->vertices, ROW_GRAIN))
    for (gg_vertex vertex = 0; vertex < csr->vertices; vertex++)
        atomic_init(&files->present[vertex], vertex < plan->declared || gg_csr_degree(csr, vertex) > 0);
    if (!plan->request->directed)
        return GG_OK;
    return gg_parallel_for(job, "writing", gg_divide_up(csr->vertices, ROW_GRAIN), mark_targets, files);
}

/* Counts the isolated vertices, and the ids that are guarded in whichever file has them. */
static void take_census(const gg_side_files *files, const gg_job *job) {
    const gg_plan *plan = files->plan;
    const side_text text = side_text_of(files);
    const uint32_t vertices = plan->request->csr->vertices;
    uint64_t isolated = 0;
    uint64_t guarded = 0;
#pragma omp parallel for num_threads(gg_job_team(job, vertices, ROW_GRAIN)) reduction(+ : isolated, guarded)
    for (gg_vertex vertex = 0; vertex < vertices; vertex++) {
        const bool absent = files->present && !files->present[vertex];
        isolated += absent;
        guarded += gg_is_guarded(absent || files->needed[ID_MAP] ? &text.id : &plan->spelling, vertex);
    }
    plan->report->isolated_vertices = isolated;
    plan->report->guarded_ids = guarded;
}

/* Whether the file is, by its header as well as by its name, such a file of an earlier graph. */
static gg_status is_side_file(bool *same, const char *path, const char *header, const gg_job *job) {
    *same = false;
    if (gg_output_is_stream(path))
        return GG_OK;
    FILE *file = fopen(path, "re");
    if (!file) /* these say nothing of the file, and a stale one must not stay */
        return errno == EMFILE || errno == ENFILE || errno == ENOMEM ? gg_output_fail(path, errno, job) : GG_OK;
    char line[16];
    *same = fgets(line, sizeof line, file) && strcmp(line, header) == 0;
    (void)fclose(file);
    return GG_OK;
}

static gg_status claim_name(gg_side_files *files, size_t kind, const gg_job *job) {
    const char *graph_path = files->plan->request->path;
    const bool needed = files->needed[kind];
    if (gg_output_is_stream(graph_path))
        return !needed ? GG_OK
                       : GG_FAIL(job->error, GG_ERROR_FORMAT,
                                 "%s: %s cannot hold %s, and a stream has no %s beside it; name a file with -o, or "
                                 "use --to: csv holds any ids, and mtx isolated vertices",
                                 gg_output_name(graph_path), files->plan->report->format, kinds[kind].need,
                                 kinds[kind].name);
    char *path = files->paths[kind];
    if (snprintf(path, GG_PATH_SIZE, "%s%s", graph_path, kinds[kind].suffix) >= GG_PATH_SIZE)
        return needed ? gg_output_fail(graph_path, ENAMETOOLONG, job) : GG_OK;
    struct stat existing;
    bool earlier = false;
    GG_TRY(is_side_file(&earlier, path, kinds[kind].header, job));
    if (needed && !earlier && lstat(path, &existing) == 0)
        return GG_FAIL(
            job->error, GG_ERROR_IO,
            "%s: the %s needs this name, and some other file has it; move that, or choose another output file", path,
            kinds[kind].name);
    files->companions[kind].path = needed || earlier ? path : NULL;
    return GG_OK;
}

gg_status gg_side_files_plan(gg_side_files *out, const gg_plan *plan, const gg_job *job) {
    *out = (gg_side_files){.plan = plan, .needed[ID_MAP] = gg_plan_renames(plan)};
    gg_write_report *report = plan->report;
    GG_TRY(find_isolated(out, job));
    take_census(out, job);
    out->needed[VERTICES] = report->isolated_vertices > 0;
    char *const names[] = {[ID_MAP] = report->id_map, [VERTICES] = report->vertices};
    bool *const removed[] = {[ID_MAP] = &report->removed_id_map, [VERTICES] = &report->removed_vertices};
    for (size_t kind = 0; kind < GG_COMPANIONS; kind++) {
        GG_TRY(claim_name(out, kind, job));
        if (out->needed[kind])
            memcpy(names[kind], out->paths[kind], GG_PATH_SIZE);
        *removed[kind] = !out->needed[kind] && out->companions[kind].path;
    }
    return GG_OK;
}

static gg_piece format_id_map(const void *context, gg_piece piece) {
    const side_text *text = context;
    for (; gg_piece_is_open(&piece); piece.next++) {
        piece.out = gg_put_vertex(&text->read_back, (gg_vertex)piece.next, piece.out);
        *piece.out++ = ',';
        piece.out = gg_put_vertex(&text->id, gg_occupant_of(text->order, (gg_vertex)piece.next), piece.out);
        *piece.out++ = '\n';
    }
    return piece;
}

static gg_piece format_vertices(const void *context, gg_piece piece) {
    const side_text *text = context;
    for (; gg_piece_is_open(&piece); piece.next++) {
        if (text->present[piece.next])
            continue;
        piece.out = gg_put_vertex(&text->read_back, (gg_vertex)piece.next, piece.out);
        *piece.out++ = '\n';
    }
    return piece;
}

gg_status gg_side_files_write(gg_side_files *files, const gg_job *job) {
    const side_text text = side_text_of(files);
    const size_t row_bytes = gg_spelling_bytes(&text.read_back) + gg_spelling_bytes(&text.id) + strlen(",\n");
    for (size_t kind = 0; kind < GG_COMPANIONS; kind++) {
        if (!files->needed[kind])
            continue;
        gg_companion *companion = &files->companions[kind];
        GG_TRY(gg_output_open(&companion->file, companion->path, job));
        companion->opened = true;
        const gg_document document = {kinds[kind].header, files->plan->request->csr->vertices, row_bytes,
                                      kind == ID_MAP ? format_id_map : format_vertices, &text};
        GG_TRY(gg_write_document(&companion->file, &document, job));
    }
    return GG_OK;
}

void gg_side_files_release(gg_side_files *files) {
    free(files->present);
    files->present = NULL;
}
