#include "api/write.h"

#include <string.h>

#include "api/graph.h"
#include "base/error.h"
#include "loaders/write/writers.h"

gg_status gg_read_write_options(gg_write_options *out, const gg_write_options *given, gg_error *error) {
    GG_TRY(gg_read_options(out, sizeof *out, given, error));
    if (out->report && out->report->struct_size < sizeof out->report->struct_size)
        return GG_FAIL(error, GG_ERROR_ARGUMENT, "the report has no struct_size; set it to the struct's sizeof");
    return GG_OK;
}

void gg_deliver_report(const gg_write_options *options, const gg_write_report *report) {
    if (!options->report)
        return;
    const size_t size = options->report->struct_size;
    memcpy(options->report, report, gg_min(size, sizeof *report));
    options->report->struct_size = size;
}

gg_status gg_graph_write_check(const char *path, const gg_write_options *options, gg_error *error) {
    GG_REQUIRE(path, error);
    gg_write_options settings;
    GG_TRY(gg_read_write_options(&settings, options, error));
    GG_TRY(gg_writer_check(path, settings.format, error));
    if (settings.by_position && !gg_writer_holds_all(path, settings.format) && gg_output_is_stream(path))
        return GG_FAIL(error, GG_ERROR_FORMAT,
                       "%s: renumbered text needs an id map, and a stream has none beside it; name a file with -o, or "
                       "use --to ggr, which keeps the ids",
                       gg_output_name(path));
    return GG_OK;
}

gg_status gg_graph_write(gg_graph *graph, const char *path, const gg_write_options *options, gg_error *error) {
    GG_REQUIRE(graph, error);
    GG_TRY(gg_graph_write_check(path, options, error));
    gg_write_options settings;
    gg_call call;
    GG_TRY(gg_read_write_options(&settings, options, error));
    GG_TRY(gg_call_begin(&call, settings.execution, error));
    const bool holds_all = gg_writer_holds_all(path, settings.format);
    if (settings.dry_run && holds_all)
        return GG_OK;
    const bool ordered = holds_all || settings.by_position;
    const gg_order_info *order = &graph->order_info;
    gg_csr csr;
    GG_TRY((ordered ? gg_graph_by_position : gg_graph_in_id_order)(&csr, graph, !settings.omit_weights, &call.job));
    gg_write_report report;
    const gg_write_request request = {
        .path = path,
        .format = settings.format,
        .csr = &csr,
        .ids = graph->ids,
        .origin = gg_graph_origin(graph),
        .order = ordered ? graph->order : (gg_order){0},
        .method = {order->method[0] ? order->method : NULL, order->parts, order->edge_cut},
        .by_position = settings.by_position && !holds_all,
        .dry_run = settings.dry_run,
        .directed = graph->info.directed,
        .edges = graph->info.edges,
        .raw_ids = settings.raw_ids,
        .image = graph->snapshot,
        .report = &report};
    const gg_status status = GG_IN_RANGE("write", gg_write_graph(&request, &call.job));
    gg_csr_release(&csr);
    if (status == GG_OK && !settings.dry_run)
        gg_deliver_report(&settings, &report);
    return status;
}

gg_status gg_write_bytes(const char *path, const void *bytes, size_t size, const gg_execution *execution,
                         gg_error *error) {
    GG_REQUIRE(path, error);
    GG_REQUIRE(bytes, error);
    gg_call call;
    gg_output file;
    GG_TRY(gg_call_begin(&call, execution, error));
    GG_TRY(gg_output_open(&file, path, &call.job));
    return gg_output_close(&file, gg_output_write(&file, bytes, size, &call.job), &call.job);
}
