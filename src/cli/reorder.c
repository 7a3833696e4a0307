/* gpugraph reorder */
#include <stdlib.h>

#include "fingerprint.h"
#include "graph_output.h"
#include "input.h"
#include "json.h"
#include "message.h"
#include "ordering.h"
#include "reorder_output.h"
#include "report/picture.h"

enum { NAME_COLUMNS = 24 };

typedef struct workspace {
    matrix before, after; /* they have cells only for --plot */
    gg_result *fingerprint;
    picture plot;
} workspace;

static gg_status measure(matrix *out, invocation *call) {
    if (call->given.plot)
        return measure_matrix(out, call->graph, MATRIX_SIDE, &call->execution, &call->error);
    const gg_locality_options options = {.struct_size = sizeof options, .execution = &call->execution};
    out->locality.struct_size = sizeof out->locality;
    return gg_graph_locality(&out->locality, call->graph, &options, &call->error);
}

static gg_status draw(workspace *work, invocation *call) {
    const phrase before = phrase_of("before: %s", ordering_label(&call->earlier_ordering, NAME_COLUMNS).text);
    const phrase after = phrase_of("after: %s", ordering_label(&call->ordering, NAME_COLUMNS).text);
    return draw_matrix_pair(&work->plot, &work->before, before.text, &work->after, after.text, &call->error);
}

static gg_status reorder(workspace *work, invocation *call) {
    const settings *given = &call->given;
    if (given->verify)
        TRY(take_fingerprint(&work->fingerprint, call));
    TRY(apply_ordering(call, given->reorder));
    call->earlier_ordering = call->ordering;
    TRY(measure(&work->before, call));
    TRY(apply_ordering(call, given->method));
    TRY(measure(&work->after, call));
    call->before = work->before.locality;
    call->after = work->after.locality;
    if (given->verify)
        TRY(verify_ordering(call, work->fingerprint));
    if (given->plot)
        TRY(draw(work, call));
    return write_reorder_outputs(call);
}

static gg_status run(invocation *call) {
    if (!call->given.method)
        return MISUSE(&call->error, "reorder needs --method NAME or --method FILE; `gpugraph reorder --help` lists the "
                                    "methods");
    TRY(choose_execution(call));
    TRY(check_orderings(call));
    TRY(check_reorder_outputs(call));
    TRY(open_graph(call));
    TRY(rehearse_reorder_outputs(call));
    workspace work = {0};
    call->plot = &work.plot;
    const gg_status status = reorder(&work, call);
    call->plot = NULL;
    free(work.before.cells);
    free(work.after.cells);
    free(work.plot.bytes);
    gg_result_free(work.fingerprint);
    return status;
}

static void show_cost(screen *out, const gg_order_info *order) {
    screen_field(out, "Cost", "%s to find, %s to apply on %s", seconds_of(order->find_seconds).text,
                 seconds_of(order->apply_seconds).text, order->backend == GG_BACKEND_CUDA ? "the GPU" : "the CPU");
}

static void show_row(screen *out, const char *label, const char *name, phrase before, phrase after) {
    screen_field(out, label, "%-12s %14s %14s", name, before.text, after.text);
}

static void show(screen *out, const invocation *call) {
    const gg_locality *before = &call->before;
    const gg_locality *after = &call->after;
    if (call->earlier_ordering.method[0])
        screen_field(out, "Before", "%s", ordering_label(&call->earlier_ordering, FIELD_COLUMNS).text);
    show_cost(out, gg_graph_order(call->graph));
    show_row(out, "Locality", "", phrase_of("before"), phrase_of("after"));
    show_row(out, "", "bandwidth", count_of(before->bandwidth), count_of(after->bandwidth));
    show_row(out, "", "mean log gap", phrase_of("%.2f", before->mean_log_gap), phrase_of("%.2f", after->mean_log_gap));
    show_row(out, "", "warp sectors", phrase_of("%.2f", before->warp_sectors), phrase_of("%.2f", after->warp_sectors));
    show_reorder_outputs(out, call);
}

#ifdef GG_HAVE_JANSSON
static json_t *json_of_state(const ordering_note *ordering, const gg_locality *locality) {
    json_t *out = json_put(json_object(), "ordering", ordering_to_json(ordering));
    out = json_put(out, "bandwidth", json_integer((json_int_t)locality->bandwidth));
    out = json_put(out, "mean_log_gap", json_of_real(locality->mean_log_gap));
    return json_put(out, "warp_sectors", json_of_real(locality->warp_sectors));
}

static json_t *json_of_cost(const gg_order_info *order) {
    json_t *out = json_put(json_object(), "restore", json_of_time(order->restore_seconds));
    out = json_put(out, "find", json_of_time(order->find_seconds));
    out = json_put(out, "apply", json_of_time(order->apply_seconds));
    return json_put(out, "backend", json_string(gg_backend_name(order->backend)));
}

static json_t *to_json(const invocation *call) {
    const settings *given = &call->given;
    const bool written = call->verified != VERDICT_WRONG;
    json_t *out = json_put(json_object(), "method", json_of_text(call->ordering.method));
    out = json_put(out, "cost", json_of_cost(gg_graph_order(call->graph)));
    out = json_put(out, "before", json_of_state(&call->earlier_ordering, &call->before));
    out = json_put(out, "after", json_of_state(&call->ordering, &call->after));
    out = json_put(out, "permutation", json_of_text(written ? given->permutation : NULL));
    out = json_put(out, "plot", json_of_text(written ? given->plot : NULL));
    return json_put(out, "output", written && given->output ? graph_output_to_json(call) : json_null());
}
#endif

const command reorder_command = {
    .name = "reorder",
    .operand = "GRAPH",
    .summary = "Renumber the vertices, and show what that gains",
    .description =
        "Finds an ordering of the vertices, and shows its cost and how near each other the ends of edges "
        "lie before and after. With -o, a snapshot (.ggr) keeps the ordering and the ids. A text format gets "
        "the new positions as ids, and FILE" GG_ID_MAP_SUFFIX " has the old ones.",
    .example = "datasets/karate.mtx --method degree --permutation order.csv",
    .option_groups = OPTIONS_OF_MAKING_A_GRAPH | OPTIONS_READ | OPTIONS_REORDER,
    .keeps_weights = true,
    .run = run,
    .show = show,
    .to_json = WITH_JSON(to_json),
};
