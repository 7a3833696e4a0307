/* gpugraph cores */
#include "driver.h"
#include "histogram.h"
#include "json.h"
#include "message.h"
#include "text.h"

static gg_status compute(invocation *call) {
    const gg_cores_options options = {
        .struct_size = sizeof options, .execution = &call->execution, .strategy = call->given.strategy};
    return gg_cores(&call->result, call->graph, &options, &call->error);
}

static answer_values values_of(const gg_result *result) {
    return (answer_values){.name = "core numbers", .integers = gg_cores_answer_of(result)->cores};
}

/* Shells are as skewed as degrees, so past the first few they come in ranges that double. */
enum { SINGLE_SHELLS = 8 };

static uint64_t first_shell_of(size_t bin) {
    uint64_t first = 0;
    for (size_t i = 0; i < bin; i++)
        first += first < SINGLE_SHELLS ? 1 : first;
    return first;
}

static histogram_bin shells_at(const void *context, size_t index) {
    const gg_cores_answer *answer = context;
    const uint64_t next = first_shell_of(index + 1);
    histogram_bin bin = {first_shell_of(index), next > answer->degeneracy ? answer->degeneracy : next - 1, 0};
    for (uint64_t core = bin.low; core <= bin.high; core++)
        bin.vertices += answer->shell_sizes[core];
    return bin;
}

static void show(screen *out, const invocation *call) {
    const gg_cores_answer *answer = gg_cores_answer_of(call->result);
    const uint64_t vertices = gg_graph_describe(call->graph)->vertices;
    const uint32_t innermost = answer->shell_sizes[answer->degeneracy];
    size_t bins = 0;
    while (vertices > 0 && first_shell_of(bins) <= answer->degeneracy)
        bins++;
    screen_field(out, "Found", "degeneracy %s; the innermost core has %s (%s)", count_of(answer->degeneracy).text,
                 counted(innermost, "vertex", "vertices").text, percent_of(innermost, vertices).text);
    show_histogram(out, &(histogram){"Shells", "core", bins, shells_at, answer}, call->given.top);
}

#ifdef GG_HAVE_JANSSON
static json_t *to_json(const invocation *call) {
    const gg_cores_answer *answer = gg_cores_answer_of(call->result);
    json_t *shells = json_array();
    for (uint64_t core = 0; core <= answer->degeneracy; core++)
        if (answer->shell_sizes[core] > 0)
            shells = json_push(shells, json_pack("{s:I, s:I}", "core", (json_int_t)core, "size",
                                                 (json_int_t)answer->shell_sizes[core]));
    json_t *out = json_put(json_object(), "degeneracy", json_integer(answer->degeneracy));
    out = json_put(out, "innermost", json_integer(answer->shell_sizes[answer->degeneracy]));
    return json_put(out, "shells", shells);
}
#endif

const command cores_command = {
    .name = "cores",
    .operand = "GRAPH",
    .summary = "Find each vertex's core number",
    .description =
        "Finds each vertex's core number: the greatest k for which it is in a subgraph where every vertex "
        "has k neighbours or more. Directions and self loops are ignored, and two opposite edges count once. "
        "The output has the columns vertex and core.",
    .example = "datasets/karate.mtx -o cores.csv",
    .option_groups = OPTIONS_OF_AN_ALGORITHM,
    .algorithm =
        &(const algorithm){.id = GG_ALGORITHM_CORES, .compute = compute, .title = "Cores", .values = values_of},
    .run = run_algorithm,
    .show = show,
    .to_json = WITH_JSON(to_json),
};
