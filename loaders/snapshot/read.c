/* Reading a .ggr snapshot. The reading gets a finished CSR in place of edges. */
#include "base/memory.h"
#include "base/text.h"
#include "loaders/format.h"
#include "loaders/part_bounds.h"
#include "loaders/snapshot/reader.h"

/* Its first four bytes, or as many of them as a cut-off file has. */
static bool claims(gg_span head) {
    return head.begin < head.end && memcmp(head.begin, GG_GGR_SIGNATURE, gg_min(gg_span_length(head), 4)) == 0;
}

static gg_status read_snapshot(gg_reading *out, gg_source *source, const gg_read_request *request) {
    gg_error *error = source->job->error;
    GG_TRY(GG_NEW_ZEROED(out->snapshot, 1, error));
    gg_snapshot *snapshot = out->snapshot;
    gg_append(snapshot->name, sizeof snapshot->name, "", source->name);
    gg_ggr_reader reader = {.source = source, .snapshot = snapshot};
    GG_TRY(gg_ggr_read_header(&reader));
    if (request->bipartite && !snapshot->bipartite)
        return GG_FAIL_AT(source, 0, GG_ERROR_ARGUMENT,
                          "the snapshot has one set of ids; drop --bipartite, or give it when converting");
    if (request->expect)
        request->expect(request->expect_user, snapshot->csr.arcs);
    GG_TRY(gg_ggr_take_image(&reader));
    GG_TRY(gg_ggr_read_index(&reader));
    gg_ggr_set_keys(&reader, gg_ggr_draw_seed());
    GG_TRY(gg_ggr_check_blocks(&reader, !source->part));
    GG_TRY(gg_ggr_take_order(&reader));
    if (source->part) {
        GG_TRY(GG_NEW(source->part->checker, 1, error));
        *source->part->checker = reader;
        source->part->tally.seed = gg_ggr_draw_seed();
    }
    out->bipartite = snapshot->bipartite;
    out->direction = snapshot->directed ? GG_DIRECTED : GG_UNDIRECTED;
    out->direction_reason = "the snapshot says so";
    out->ids = gg_id_map_of(&reader.ids[0], snapshot->bipartite ? &reader.ids[1] : NULL, error);
    return out->ids ? GG_OK : GG_ERROR_MEMORY;
}

static const char *const extensions[] = {".ggr", NULL};

const gg_format gg_ggr_format = {
    .name = "ggr", .extensions = extensions, .claims = claims, .read = read_snapshot, .binary = true};
