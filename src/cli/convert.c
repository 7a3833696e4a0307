/* gpugraph convert */
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "destination.h"
#include "graph_output.h"
#include "input.h"
#include "json.h"
#include "message.h"
#include "ordering.h"
#include "reading.h"

static bool makes_snapshot(const settings *given) {
    const char *extension = strrchr(given->output, '.');
    return given->write_format ? strcmp(given->write_format, "ggr") == 0
                               : extension && strcasecmp(extension, ".ggr") == 0;
}

/* Temporary files go beside the output, where there has to be room anyway, and TMPDIR is often in memory. A stream has
 * no folder, which is NULL. */
static const char *folder_of(char copy[GG_PATH_SIZE], const char *output) {
    struct stat file;
    if (is_stdout(output) || (stat(output, &file) == 0 && !S_ISREG(file.st_mode)))
        return NULL;
    if (!realpath(output, copy))
        (void)snprintf(copy, GG_PATH_SIZE, "%s", output);
    return dirname(copy);
}

/* Whether open_graph() would refuse the options before it reads. */
static bool is_misused(const settings *given) {
    return given->edge_factor.given || given->weights || (given->directed && (given->undirected || given->bipartite));
}

static gg_status load_for_snapshot(invocation *call) {
    const settings *given = &call->given;
    gg_load_options options = {.struct_size = sizeof options,
                               .execution = &call->execution,
                               .format = given->read_format,
                               .direction = given->directed     ? GG_DIRECTED
                                            : given->undirected ? GG_UNDIRECTED
                                                                : GG_DIRECTION_FROM_FILE,
                               .reverse = given->reverse,
                               .bipartite = given->bipartite,
                               .wide_index = given->wide_index,
                               .any_weights = !given->no_weights};
    TRY(choose_reading(&options, given, &call->error));
    if (given->vertices)
        TRY(check_second_input(call, given->vertices));
    char folder[GG_PATH_SIZE];
    const gg_bounded_options bounds = {sizeof bounds, given->memory.value, folder_of(folder, given->output)};
    TRY(gg_graph_load_bounded(&call->graph, given->operand, &options, &bounds, &call->error));
    note_ordering(call, NULL);
    return GG_OK;
}

static gg_status open_input(invocation *call) {
    const settings *given = &call->given;
    const bool generated = generator_in(given->operand);
    if (given->memory.given && generated)
        return MISUSE(&call->error, "--memory is for files, and %s is generated; drop it", given->operand);
    if (given->memory.given && !makes_snapshot(given))
        return MISUSE(&call->error, "--memory makes only snapshots; convert to a .ggr file first, and then that file");
    return generated || is_misused(given) || !makes_snapshot(given) ? open_graph(call) : load_for_snapshot(call);
}

static gg_status run(invocation *call) {
    if (!call->given.output)
        return MISUSE(&call->error, "convert needs -o FILE; for example, gpugraph convert %s", call->command->example);
    TRY(choose_execution(call));
    TRY(check_graph_output(call));
    TRY(open_input(call));
    return write_graph_output(call);
}

const command convert_command = {
    .name = "convert",
    .operand = "GRAPH",
    .summary = "Write a graph in another format",
    .description =
        "Writes the graph in the format that FILE's extension names: .mtx, .el, .csv, .tsv, .graph (METIS), "
        ".gr (DIMACS), .adj or the snapshot .ggr. Ids and isolated vertices that the format cannot hold go "
        "into FILE" GG_ID_MAP_SUFFIX " and FILE" GG_VERTICES_SUFFIX ". What would lose anything else is refused.",
    .example = "datasets/karate.mtx -o karate.csv",
    .option_groups = OPTIONS_OF_MAKING_A_GRAPH | OPTIONS_READ | OPTIONS_CONVERT,
    .keeps_weights = true,
    .run = run,
    .show = show_graph_output,
    .to_json = WITH_JSON(graph_output_to_json),
};
