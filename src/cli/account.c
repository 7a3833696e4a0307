#include "account.h"

#include <string.h>

account account_of(const invocation *call) {
    const gg_graph_info *graph = gg_graph_describe(call->graph);
    const gg_run_report loading_alone = {.backend = graph->backend,
                                         .backend_reason = graph->backend_reason,
                                         .fell_back = graph->fell_back,
                                         .threads =
                                             call->execution.threads ? call->execution.threads : gg_default_threads()};
    const gg_run_report *run = call->result ? gg_result_report(call->result) : &loading_alone;
    const bool only_loading_fell_back = graph->fell_back && !run->fell_back && run->backend == GG_BACKEND_CPU;
    return (account){
        .backend = run->backend,
        .backend_reason = only_loading_fell_back ? graph->backend_reason : run->backend_reason,
        .fell_back = run->fell_back || only_loading_fell_back,
        .threads = run->threads,
        .phases = {{"read", graph->read_seconds + call->permutation_seconds},
                   {"start", graph->start_seconds + run->start_seconds},
                   {"upload", graph->upload_seconds + run->upload_seconds},
                   {"build", graph->build_seconds},
                   {"reorder", call->reorder_seconds + run->translate_seconds},
                   {"setup", run->setup_seconds},
                   {"compute", run->compute_seconds},
                   {"download", run->download_seconds},
                   {"verify", call->verify_seconds},
                   {"write", call->write_seconds}},
    };
}

bool is_streamed(const gg_run_report *run) {
    return run && strcmp(run->mode, "streamed") == 0;
}

bool is_distributed(const gg_run_report *run) {
    return run && strcmp(run->mode, "distributed") == 0;
}
