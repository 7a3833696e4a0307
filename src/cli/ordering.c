#include "ordering.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "input.h"
#include "json.h"
#include "message.h"
#include "progress.h"

const gg_ordering *method_named(const char *word) {
    const gg_ordering *method = NULL;
    for (size_t i = 0; word && (method = gg_ordering_at(i)); i++)
        if (strcmp(method->name, word) == 0)
            break;
    return method;
}

const char *permutation_file(const char *word) {
    return method_named(word) ? NULL : word;
}

static bool takes_parts(const char *word) {
    const gg_ordering *method = method_named(word);
    return method && method->takes_parts;
}

static gg_reorder_options options_for(const invocation *call, const char *method) {
    return (gg_reorder_options){.struct_size = sizeof(gg_reorder_options),
                                .execution = &call->execution,
                                .method = method,
                                .parts = takes_parts(method) ? (uint32_t)call->given.parts.value : 0,
                                .seed = seed_of(&call->given)};
}

gg_status check_ordering(invocation *call, const char *word) {
    if (!word)
        return GG_OK;
    const char *file = permutation_file(word);
    if (file && (strpbrk(file, "./") || strcmp(file, "-") == 0 || access(file, F_OK) == 0))
        return check_second_input(call, file);
    const gg_reorder_options options = options_for(call, word);
    const gg_status status = gg_reorder_check(&options, &call->error);
    if (file)
        append(call->error.message, sizeof call->error.message, ", or a permutation file");
    return status;
}

static gg_status refuse_parts(gg_error *error) {
    phrase names = {""};
    const gg_ordering *method = NULL;
    for (size_t i = 0; (method = gg_ordering_at(i)); i++)
        if (method->takes_parts)
            append(names.text, sizeof names.text, "%s%s", names.text[0] ? " or " : ", or order by ", method->name);
    return MISUSE(error, "--parts is for an ordering that cuts the graph into parts; drop it%s", names.text);
}

gg_status check_orderings(invocation *call) {
    const settings *given = &call->given;
    TRY(check_ordering(call, given->reorder));
    TRY(check_ordering(call, given->method));
    if (given->parts.given && !takes_parts(given->reorder) && !takes_parts(given->method))
        return refuse_parts(&call->error);
    return GG_OK;
}

static gg_status apply_file(invocation *call, const char *path) {
    gg_vertex *positions = calloc(gg_graph_describe(call->graph)->vertices + 1, sizeof *positions);
    if (!positions)
        return OUT_OF_MEMORY(&call->error);
    gg_reorder_options options = options_for(call, NULL);
    options.positions = positions;
    const double start = now();
    gg_status status = gg_graph_read_permutation(positions, call->graph, path, &call->execution, &call->error);
    call->permutation_seconds += now() - start;
    if (status == GG_OK)
        status = gg_graph_reorder(call->graph, &options, &call->error);
    free(positions);
    return status;
}

gg_status apply_ordering(invocation *call, const char *word) {
    if (!word)
        return GG_OK;
    const gg_reorder_options options = options_for(call, word);
    TRY(permutation_file(word) ? apply_file(call, word) : gg_graph_reorder(call->graph, &options, &call->error));
    const gg_order_info *order = gg_graph_order(call->graph);
    call->reorder_seconds += order->restore_seconds + order->find_seconds + order->apply_seconds;
    note_ordering(call, word);
    return GG_OK;
}

void note_ordering(invocation *call, const char *word) {
    const gg_order_info *order = gg_graph_order(call->graph);
    call->ordering = (ordering_note){
        .file = permutation_file(word), .stored = !word, .parts = order->parts, .edge_cut = order->edge_cut};
    append(call->ordering.method, sizeof call->ordering.method, "%s", order->method);
}

phrase ordering_label(const ordering_note *ordering, size_t columns) {
    if (ordering->file)
        return tail_of(strcmp(ordering->file, "-") == 0 ? "standard input" : ordering->file, columns);
    return tail_of(ordering->method[0] ? ordering->method : "id order", columns);
}

void show_ordering(screen *out, const invocation *call) {
    const ordering_note *ordering = &call->ordering;
    if (!ordering->method[0])
        return;
    const char *from = ordering->file ? "from " : "";
    phrase line = phrase_of("%s%s", from, ordering_label(ordering, FIELD_COLUMNS - strlen(from)).text);
    if (ordering->stored)
        append(line.text, sizeof line.text, ", from the snapshot");
    if (ordering->parts > 0)
        append(line.text, sizeof line.text, ": %s, %s cut", counted(ordering->parts, "part", "parts").text,
               counted(ordering->edge_cut, "edge", "edges").text);
    screen_field(out, "Ordering", "%s", line.text);
}

#ifdef GG_HAVE_JANSSON
json_t *ordering_to_json(const ordering_note *ordering) {
    if (!ordering->method[0])
        return json_null();
    json_t *out = json_object();
    out = json_put(out, "method", json_of_text(ordering->method));
    out = json_put(out, "file", json_of_text(ordering->file));
    out = json_put(out, "from_snapshot", json_boolean(ordering->stored));
    out = json_put(out, "parts", ordering->parts ? json_integer(ordering->parts) : json_null());
    return json_put(out, "edge_cut", ordering->parts ? json_integer((json_int_t)ordering->edge_cut) : json_null());
}
#endif
