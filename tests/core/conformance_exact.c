#include "core/conformance_exact.h"

static gg_result *answer(const exact_algorithm *subject, gg_graph *graph, const char *strategy,
                         const gg_execution *execution) {
    gg_result *result = NULL;
    gg_error error;
    ASSERT_OK(subject->run(&result, graph, strategy, execution, &error), error);
    return result;
}

static gg_result *verified(gg_result *result, gg_graph *graph) {
    gg_error error;
    ASSERT_OK(gg_result_verify(result, graph, NULL, &error), error);
    return result;
}

void exact_assert_strategies(const exact_algorithm *subject, gg_graph *graph, const uint32_t *expected,
                             const char *name) {
    const size_t bytes = gg_graph_describe(graph)->vertices * sizeof *expected;
    gg_result *reference = expected ? NULL : verified(answer(subject, graph, "serial", NULL), graph);
    const char *strategy = NULL;
    for (size_t i = 0; (strategy = conformance_strategy(subject->id, i)); i++) {
        gg_result *result = answer(subject, graph, strategy, &conformance_execution);
        ck_assert_int_eq(gg_result_report(result)->backend, conformance_execution.backend);
        ck_assert_msg(memcmp(subject->values(result), expected ? expected : subject->values(reference), bytes) == 0,
                      "%s, %s: another answer", name, strategy);
        gg_result_free(expected && i == 0 ? verified(result, graph) : result);
    }
    gg_result_free(reference);
}

void exact_assert_orderings(const exact_algorithm *subject, gg_graph *graph, const uint32_t *expected,
                            const char *name) {
    const gg_reorder_options options = {
        .struct_size = sizeof options, .execution = &conformance_execution, .method = "random"};
    gg_error error;
    exact_assert_strategies(subject, graph, expected, name);
    ASSERT_OK(gg_graph_reorder(graph, &options, &error), error);
    exact_assert_strategies(subject, graph, expected, name);
    gg_graph_free(graph);
}

static bool count_down(void *user, const char *phase, uint64_t done, uint64_t total) {
    (void)phase;
    (void)done;
    (void)total;
    return (*(int *)user)-- > 0;
}

static gg_result *outlast_cancelling(const exact_algorithm *subject, gg_graph *graph, const char *strategy) {
    gg_result *result = NULL;
    for (int allowed = 0; !result; allowed += 1 + allowed / 4) {
        int left = allowed;
        gg_execution execution = conformance_execution;
        execution.progress = count_down;
        execution.progress_user = &left;
        gg_error error;
        const gg_status status = subject->run(&result, graph, strategy, &execution, &error);
        ck_assert_msg(status == GG_ERROR_CANCELLED || (status == GG_OK && allowed > 0), "%s", strategy);
    }
    return result;
}

void exact_assert_interruptions(const exact_algorithm *subject, gg_graph *graph) {
    const char *strategy = NULL;
    for (size_t i = 1; (strategy = conformance_strategy(subject->id, i)); i++) {
        gg_result *first = verified(outlast_cancelling(subject, graph, strategy), graph);
        gg_execution execution = conformance_execution;
        execution.trace = true;
        execution.repeat = 1;
        gg_result *again = verified(answer(subject, graph, strategy, &execution), graph);
        ck_assert(gg_result_trace_at(again, 0)->seconds > 0);
        ck_assert_uint_eq(gg_result_report(again)->device_bytes, gg_result_report(first)->device_bytes);
        gg_result_free(again);
        gg_result_free(first);
    }
    gg_graph_free(graph);
}
