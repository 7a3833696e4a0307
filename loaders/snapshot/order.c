/* Checking a snapshot's ordering, and taking it out of the file. */
#include "loaders/snapshot/reader.h"

static bool is_name(const char *name, size_t size) {
    const size_t length = strnlen(name, size);
    for (size_t i = 0; i < size; i++)
        if (i < length ? name[i] <= ' ' || name[i] > '~' : name[i] != '\0')
            return false;
    return length > 0 && length < size;
}

const char *gg_ggr_check_method(const gg_ggr_reader *reader, gg_part part, uint64_t begin, uint64_t end,
                                gg_ggr_tally *tally) {
    (void)part, (void)begin, (void)end, (void)tally;
    const gg_ggr_method *method = reader->method;
    if (!is_name(method->name, sizeof method->name))
        return "the ordering has no proper name";
    if (method->parts > reader->header.vertices || method->edge_cut > (method->parts ? reader->header.arcs : 0))
        return "the ordering's parts or edge cut are impossible";
    return NULL;
}

gg_status gg_ggr_take_order(const gg_ggr_reader *reader) {
    gg_snapshot *snapshot = reader->snapshot;
    const gg_job *job = reader->source->job;
    const uint32_t vertices = snapshot->csr.vertices;
    if (reader->method)
        snapshot->method =
            (gg_order_origin){reader->method->name, (uint32_t)reader->method->parts, reader->method->edge_cut};
    if (!reader->occupants || vertices == 0)
        return GG_OK;
    gg_order *order = &snapshot->order;
    GG_TRY(gg_order_allocate(order, vertices, job->error));
    memcpy(order->occupants, reader->occupants, vertices * sizeof *order->occupants);
    const gg_vertex wrong = gg_invert_checked(order->positions, order->occupants, vertices, job);
    if (wrong == GG_NO_VERTEX)
        return GG_OK;
    return GG_GGR_INVALID(reader, "its ordering has %s at position %" PRIu32,
                          order->occupants[wrong] < vertices ? "a repeated vertex" : "no vertex", wrong);
}
