/* A program that links MPI, and starts and ends it by itself. */
#include <gpugraph/gpugraph.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static gg_error error;

static void expect(bool holds, const char *what) {
    if (holds)
        return;
    printf("expected %s; the last error: %s\n", what, error.message);
    exit(EXIT_FAILURE);
}

static void search(gg_ranks *ranks) {
    const gg_execution execution = {.struct_size = sizeof execution, .backend = GG_BACKEND_CPU, .ranks = ranks};
    const gg_generate_options recipe = {sizeof recipe, &execution, "kron", .scale = 8};
    const gg_bfs_options options = {.struct_size = sizeof options, .execution = &execution};
    gg_graph *graph = NULL;
    gg_result *result = NULL;
    expect(gg_graph_generate(&graph, &recipe, &error) == GG_OK, "a graph");
    expect(gg_bfs(&result, graph, &options, &error) == GG_OK, "a search");
    expect(gg_result_report(result)->ranks == 2, "two ranks");
    expect(gg_result_verify(result, graph, NULL, &error) == GG_OK, "the right answer");
    gg_result_free(result);
    gg_graph_free(graph);
}

int main(void) {
    int provided = 0;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_FUNNELED, &provided);
    gg_ranks *ranks = NULL;
    bool leads = true;
    expect(gg_ranks_join(&ranks, &leads, &error) == GG_OK, "to join");
    if (leads)
        search(ranks);
    gg_ranks_free(ranks);

    int leaders = leads;
    MPI_Allreduce(MPI_IN_PLACE, &leaders, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    expect(leaders == 1, "one leader, and MPI still running");
    MPI_Finalize();
    expect(gg_ranks_join(&ranks, &leads, &error) == GG_ERROR_IO && strstr(error.message, "MPI has ended"), "a refusal");
    return EXIT_SUCCESS;
}
