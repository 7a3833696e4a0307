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

static gg_status open_input(invocation *call) {
    const settings *given = &call->given;
    const bool generated = generator_in(given->operand);
    if (given->memory.given && generated)
        return MISUSE(&call->error, "--memory is for files, and %s is generated; drop it", given->operand);
    if (given->memory.given && !makes_snapshot(given))
        return MISUSE(&call->error, "--memory makes only snapshots; convert to a .ggr file first, and then that file");
    if (generated || !makes_snapshot(given))
        return open_graph(call);
    char folder[GG_PATH_SIZE];
    return load_graph(
        call, &(gg_bounded_options){sizeof(gg_bounded_options), given->memory.value, folder_of(folder, given->output)});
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
