/* gpugraph convert */
#include "graph_output.h"
#include "input.h"
#include "json.h"
#include "message.h"

static gg_status run(invocation *call) {
    if (!call->given.output)
        return MISUSE(&call->error, "convert needs -o FILE; for example, gpugraph convert %s", call->command->example);
    TRY(choose_execution(call));
    TRY(check_graph_output(call));
    TRY(open_graph(call));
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
