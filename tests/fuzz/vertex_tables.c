/* A graph, a form feed, and a table of its vertices: further ones, their weights or a permutation. */
#include <math.h>
#include <stdlib.h>

#include "fuzz.h"

static void read_weights(FILE *out, const gg_vertex_request *request, const gg_job *job) {
    double *weights = calloc(request->vertices + 1, sizeof *weights);
    FUZZ_EXPECT(weights, "out of memory");
    if (fuzz_print_status(out, gg_read_vertex_weights(weights, request, job), job->error)) {
        double most = 0;
        for (gg_vertex vertex = 0; vertex < request->vertices; vertex++) {
            FUZZ_EXPECT(weights[vertex] >= 0 && isfinite(weights[vertex]), "FINDING: a weight is %g", weights[vertex]);
            most = fmax(most, weights[vertex]);
            (void)fprintf(out, "%a ", weights[vertex]);
        }
        FUZZ_EXPECT(most > 0, "FINDING: no weight is positive");
    }
    free(weights);
}

static void read_positions(FILE *out, const gg_vertex_request *request, const gg_job *job) {
    gg_vertex *positions = calloc(request->vertices + 1, sizeof *positions);
    bool *taken = calloc(request->vertices + 1, sizeof *taken);
    FUZZ_EXPECT(positions && taken, "out of memory");
    if (fuzz_print_status(out, gg_read_permutation(positions, request, job), job->error)) {
        for (gg_vertex vertex = 0; vertex < request->vertices; vertex++) {
            FUZZ_EXPECT(positions[vertex] < request->vertices && !taken[positions[vertex]], "FINDING: no permutation");
            taken[positions[vertex]] = true;
            (void)fprintf(out, "%u ", positions[vertex]);
        }
    }
    free(positions);
    free(taken);
}

static void compare_tables(const fuzz_case *input, const gg_reading *graph) {
    fuzz_text outcomes[2];
    for (int other = 0; other < 2; other++) {
        gg_error error = {0};
        const gg_vertex_request request = {.path = fuzz_offer(1, "vertices", input->second, other && input->piped),
                                           .vertices = graph->edges.vertices,
                                           .ids = graph->ids,
                                           .chunk_bytes = other ? 1 + input->number : 0};
        const gg_job job = {.threads = other ? input->threads : 1, .error = &error};
        (input->way == 'V' ? read_weights : read_positions)(fuzz_begin(&outcomes[other]), &request, &job);
    }
    fuzz_expect_same(&outcomes[0], &outcomes[1]);
}

void fuzz_vertex_tables(const fuzz_case *input) {
    if (input->way != 'V' && input->way != 'O') {
        fuzz_readings(input);
        return;
    }
    fuzz_case alone = *input;
    alone.second = (gg_span){0};
    const gg_read_request request = fuzz_request(&alone, false);
    gg_reading graph;
    gg_error error;
    if (gg_read_graph(&graph, &request, &(gg_job){.threads = 1, .error = &error}) == GG_OK &&
        graph.edges.vertices <= FUZZ_MOST_VERTICES)
        compare_tables(input, &graph);
    gg_reading_release(&graph);
}
