#include "reorder_output.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

#include "destination.h"
#include "graph_output.h"
#include "message.h"
#include "report/picture.h"
#include "text.h"

static gg_status check_plot(invocation *call) {
    const char *path = call->given.plot;
    const char *extension = strrchr(path, '.');
    if (extension && !strchr(extension, '/') && strcasecmp(extension, ".png") != 0)
        return MISUSE(&call->error, "%s: the picture is a PNG, not %s; name a .png file", path, extension);
    TRY(check_pictures(&call->error));
    return check_output(call, path);
}

static gg_status check_apart(invocation *call) {
    const settings *given = &call->given;
    const bool has_sides = given->output && !is_stdout(given->output);
    char id_map[PATH_MAX] = "";
    char vertices[PATH_MAX] = "";
    if (has_sides) {
        append(id_map, sizeof id_map, "%s" GG_ID_MAP_SUFFIX, given->output);
        append(vertices, sizeof vertices, "%s" GG_VERTICES_SUFFIX, given->output);
    }
    const struct {
        const char *path, *name;
    } files[] = {{given->permutation, "--permutation"},
                 {given->plot, "--plot"},
                 {given->output, "-o"},
                 {has_sides ? id_map : NULL, "the id map of -o"},
                 {has_sides ? vertices : NULL, "the vertices file of -o"}};
    for (size_t b = 0; b < sizeof files / sizeof *files; b++)
        for (size_t a = 0; a < b; a++)
            if (files[a].path && files[b].path && is_same_output(files[a].path, files[b].path))
                return MISUSE(&call->error, "%s: both %s and %s would go there; give each its own file",
                              is_stdout(files[a].path) ? "standard output" : files[a].path, files[a].name,
                              files[b].name);
    return GG_OK;
}

gg_status check_reorder_outputs(invocation *call) {
    const settings *given = &call->given;
    if (!given->output && (given->write_format || given->no_weights))
        return MISUSE(&call->error, "--%s is for the renumbered graph; add -o FILE, or drop it",
                      given->write_format ? "to" : "no-weights");
    TRY(check_apart(call));
    if (given->output)
        TRY(check_graph_output(call));
    if (given->permutation) {
        TRY(gg_result_write_check(given->permutation, NULL, &call->error));
        TRY(check_output(call, given->permutation));
    }
    return given->plot ? check_plot(call) : GG_OK;
}

gg_status rehearse_reorder_outputs(invocation *call) {
    gg_write_options options = write_options_of(call);
    options.dry_run = true;
    return call->given.output ? gg_graph_write(call->graph, call->given.output, &options, &call->error) : GG_OK;
}

static gg_status write_permutation(invocation *call) {
    gg_write_report report = {.struct_size = sizeof report};
    const gg_write_options options = {.struct_size = sizeof options,
                                      .execution = &call->execution,
                                      .report = &report,
                                      .raw_ids = call->given.raw_ids};
    TRY(gg_graph_write_permutation(call->graph, call->given.permutation, &options, &call->error));
    call->written.guarded_ids = report.guarded_ids; /* it has every id, and so those of the id map too */
    return GG_OK;
}

static gg_status write_all(invocation *call) {
    const settings *given = &call->given;
    const gg_write_options options = write_options_of(call);
    if (given->output)
        TRY(gg_graph_write(call->graph, given->output, &options, &call->error));
    if (given->permutation)
        TRY(write_permutation(call));
    if (given->plot)
        TRY(gg_write_bytes(given->plot, call->plot->bytes, call->plot->size, &call->execution, &call->error));
    return GG_OK;
}

gg_status write_reorder_outputs(invocation *call) {
    const settings *given = &call->given;
    return given->output || given->permutation || given->plot ? write_destination(call, write_all) : GG_OK;
}

static void show_file(screen *out, const char *label, const char *path) {
    if (path && !is_stdout(path))
        screen_field(out, label, "%s", tail_of(path, FIELD_COLUMNS).text);
}

void show_reorder_outputs(screen *out, const invocation *call) {
    if (call->verified == VERDICT_WRONG)
        return;
    show_file(out, "Positions", call->given.permutation);
    show_file(out, "Picture", call->given.plot);
    if (call->given.output)
        show_graph_output(out, call);
}
