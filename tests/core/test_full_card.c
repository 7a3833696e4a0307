/* What happens when another program holds the card's memory or another thread uses CUDA, and how much memory a
 * search takes. */
#include <cuda_runtime_api.h>
#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

#include "core/conformance.h"

enum { SCALE = 20, MAX_HOGS = 256 };

static void *hogs[MAX_HOGS];

/* One thread is so slow that `auto` wants the GPU for this graph. */
static const gg_execution automatic = {.struct_size = sizeof automatic, .threads = 1};
static const gg_execution on_gpu = {.struct_size = sizeof on_gpu, .backend = GG_BACKEND_CUDA};

static void fill_card(void) {
    size_t count = 0;
    while (count < MAX_HOGS && hogs[count])
        count++;
    for (size_t bytes = (size_t)1 << 40; bytes >= 1 << 21 && count < MAX_HOGS;) {
        if (cudaMalloc(&hogs[count], bytes) == cudaSuccess)
            count++;
        else
            bytes /= 2;
    }
    (void)cudaGetLastError();
}

static void empty_card(void) {
    for (size_t i = 0; i < MAX_HOGS; i++) {
        ck_assert_int_eq(cudaFree(hogs[i]), cudaSuccess);
        hogs[i] = NULL;
    }
}

static gg_run_report verified_search(gg_graph *graph, const gg_execution *execution, const char *reason) {
    const gg_bfs_options options = {.struct_size = sizeof options, .execution = execution, .parents = true};
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(gg_bfs(&result, graph, &options, &error), error);
    ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
    const gg_run_report report = *gg_result_report(result);
    ASSERT_HAS(report.backend_reason, reason);
    gg_result_free(result);
    return report;
}

START_TEST(building_fails_or_falls_back) {
    fill_card();
    const gg_generate_options options = {
        .struct_size = sizeof options, .execution = &on_gpu, .kind = "kron", .scale = 24};
    gg_graph *graph = NULL;
    gg_error error;
    ck_assert_int_eq(gg_graph_generate(&graph, &options, &error), GG_ERROR_DEVICE_MEMORY);
    ASSERT_HAS(error.message, "out of memory");
    ASSERT_HAS(error.message, "--backend cpu");
    graph = conformance_generate("kron", SCALE, 0, &automatic);
    ck_assert_int_eq(verified_search(graph, &automatic, "does not fit").backend, GG_BACKEND_CPU);
    gg_graph_free(graph);
}
END_TEST

START_TEST(a_search_streams_when_its_memory_is_taken) {
    gg_graph *graph = conformance_generate("kron", SCALE, 0, &automatic);
    ck_assert_int_eq(gg_graph_describe(graph)->backend, GG_BACKEND_CUDA);
    fill_card();
    ck_assert_str_eq(verified_search(graph, &on_gpu, "as asked").mode, "streamed"); /* in the room of its own arcs */
    fill_card();
    const gg_bfs_options options = {.struct_size = sizeof options, .execution = &on_gpu};
    gg_result *result = NULL;
    gg_error error;
    ck_assert_int_eq(gg_bfs(&result, graph, &options, &error), GG_ERROR_DEVICE_MEMORY);
    ck_assert(verified_search(graph, &automatic, "out of memory").fell_back);
    empty_card();
    ck_assert_int_eq(verified_search(graph, &automatic, "large enough").backend, GG_BACKEND_CUDA);
    gg_graph_free(graph);
}
END_TEST

START_TEST(a_second_search_allocates_nothing) {
    gg_graph *graph = conformance_generate("kron", SCALE, 0, &on_gpu);
    const uint64_t bytes = verified_search(graph, &on_gpu, "as asked").device_bytes;
    fill_card();
    ck_assert_uint_eq(verified_search(graph, &on_gpu, "as asked").device_bytes, bytes);
    gg_graph_free(graph);
}
END_TEST

/* Leaves the card with `share` times the bytes of the graph's targets free. */
static void leave_room(const gg_graph *graph, double share) {
    void *room = NULL;
    ck_assert_int_eq(cudaMalloc(&room, (size_t)(share * sizeof(gg_vertex) * (double)gg_graph_describe(graph)->arcs)),
                     cudaSuccess);
    fill_card();
    ck_assert_int_eq(cudaFree(room), cudaSuccess);
}

START_TEST(reordering_makes_do_with_less_and_then_falls_back) {
    gg_graph *graph = conformance_generate("kron", SCALE, 0, &on_gpu);
    gg_reorder_options options = {.struct_size = sizeof options, .execution = &on_gpu, .method = "degree"};
    gg_error error;
    ASSERT_OK(gg_graph_reorder(graph, &options, &error), error); /* which loads the kernels */
    leave_room(graph, 1.5);
    options.method = "random";
    ASSERT_OK(gg_graph_reorder(graph, &options, &error), error);
    empty_card();
    leave_room(graph, 0.5);
    options.method = "boba";
    ck_assert_int_eq(gg_graph_reorder(graph, &options, &error), GG_ERROR_DEVICE_MEMORY);
    options.execution = &automatic;
    ASSERT_OK(gg_graph_reorder(graph, &options, &error), error);
    ck_assert_int_eq(gg_graph_order(graph)->backend, GG_BACKEND_CPU);
    empty_card();

    gg_graph *plain = conformance_generate("kron", SCALE, 0, &on_gpu);
    gg_result *result = NULL;
    ASSERT_OK(gg_pagerank(&result, graph, NULL, &error), error);
    ASSERT_OK(gg_result_verify(result, plain, NULL, &error), error);
    gg_result_free(result);
    gg_graph_free(plain);
    gg_graph_free(graph);
}
END_TEST

static uint64_t verified_batch(gg_graph *graph, uint64_t samples) {
    const gg_betweenness_options options = {.struct_size = sizeof options, .execution = &on_gpu, .samples = samples};
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(gg_betweenness(&result, graph, &options, &error), error);
    ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
    const uint64_t batch = gg_betweenness_answer_of(result)->batch;
    gg_result_free(result);
    return batch;
}

START_TEST(a_batch_of_sources_fits_itself_to_what_is_free) {
    gg_graph *graph = conformance_generate("grid", 16, 0, &on_gpu);
    ck_assert_uint_eq(verified_batch(graph, 2), 2); /* which loads the kernel */
    leave_room(graph, 64);
    const uint64_t batch = verified_batch(graph, 100);
    ck_assert(batch > 2 && batch < 100);
    empty_card();
    ck_assert_uint_eq(verified_batch(graph, 100), batch); /* a second run allocates nothing */
    gg_graph_free(graph);
}
END_TEST

static void *keep_waiting_for_the_device(void *stop) {
    while (!*(atomic_bool *)stop) {
        (void)cudaDeviceSynchronize();
        (void)usleep(20);
    }
    return NULL;
}

START_TEST(ranking_outlasts_a_thread_that_breaks_its_capture) {
    gg_graph *graph = conformance_generate("kron", 8, 0, &on_gpu);
    atomic_bool stop = false;
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, keep_waiting_for_the_device, &stop), 0);
    gg_status status = GG_OK;
    gg_error error;
    for (int round = 0; round < 40 && status == GG_OK; round++) {
        const gg_pagerank_options options = {
            .struct_size = sizeof options, .execution = &on_gpu, .strategy = round % 2 ? "auto" : "fused"};
        gg_result *result = NULL;
        status = gg_pagerank(&result, graph, &options, &error);
        if (status == GG_OK)
            status = gg_result_verify(result, graph, NULL, &error);
        gg_result_free(result);
    }
    stop = true;
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
    ASSERT_OK(status, error);
    gg_graph_free(graph);
}
END_TEST

Suite *test_suite(void) {
    test_need_gpu();
    Suite *suite = suite_create("full card");
    TCase *tests = test_case(suite, "full card");
    tcase_add_checked_fixture(tests, NULL, empty_card);
    tcase_add_test(tests, building_fails_or_falls_back);
    tcase_add_test(tests, a_search_streams_when_its_memory_is_taken);
    tcase_add_test(tests, a_second_search_allocates_nothing);
    tcase_add_test(tests, reordering_makes_do_with_less_and_then_falls_back);
    tcase_add_test(tests, a_batch_of_sources_fits_itself_to_what_is_free);
    tcase_add_test(test_case(suite, "other thread"), ranking_outlasts_a_thread_that_breaks_its_capture);
    return suite;
}
