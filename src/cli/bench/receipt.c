#include "receipt.h"

#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "message.h"
#include "parse.h"
#include "progress.h"

_Static_assert(sizeof(receipt) <= PIPE_BUF, "a receipt is written at once, with no reader yet");

sketch sketch_of_result(const invocation *call) {
    const algorithm *chosen = call->command->algorithm;
    return chosen->values ? sketch_of(chosen->values(call->result), gg_graph_describe(call->graph)->vertices)
                          : (sketch){0};
}

static void describe_run(receipt *out, const invocation *call) {
    const double start = now();
    const algorithm *chosen = call->command->algorithm;
    const gg_run_report *run = gg_result_report(call->result);
    out->backend = run->backend;
    out->device_bytes = run->device_bytes;
    out->iterations = chosen->iterations ? chosen->iterations(call->result) : 0;
    out->setup_seconds = run->setup_seconds;
    out->compute_seconds = run->compute_seconds;
    out->work_seconds =
        call->total_seconds - call->verify_seconds - gg_graph_describe(call->graph)->start_seconds - run->start_seconds;
    out->answer = sketch_of_result(call);
    out->check_seconds = call->verify_seconds + now() - start;
}

void leave_receipt(const invocation *call, gg_status status) {
    const char *name = secure_getenv(RECEIPT_VARIABLE);
    uint64_t descriptor = 0;
    struct stat channel;
    if (!name || !call->command->algorithm || !parse_number(&descriptor, name, STDERR_FILENO + 1, INT_MAX) ||
        fstat((int)descriptor, &channel) != 0 || !S_ISFIFO(channel.st_mode))
        return;
    receipt out = {.status = status, .error = call->error};
    if (status == GG_OK)
        describe_run(&out, call);
    if (write((int)descriptor, &out, sizeof out) < 0)
        complain("warning: cannot report to bench; unset " RECEIPT_VARIABLE);
}
