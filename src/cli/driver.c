#include "driver.h"

#include "destination.h"
#include "input.h"
#include "message.h"
#include "ordering.h"
#include "progress.h"
#include "ranks.h"

static gg_status verify(invocation *call) {
    const double start = now();
    const gg_status status = gg_result_verify(call->result, call->graph, &call->execution, &call->error);
    call->verify_seconds = now() - start;
    call->verified = status == GG_OK ? VERDICT_RIGHT : VERDICT_WRONG;
    return status;
}

static gg_status write_result(invocation *call) {
    const gg_write_options options = write_options_of(call);
    return gg_result_write(call->result, call->graph, call->given.output, &options, &call->error);
}

gg_status run_algorithm(invocation *call) {
    const algorithm *chosen = call->command->algorithm;
    TRY(choose_execution(call));
    if (chosen->check)
        TRY(chosen->check(call));
    TRY(check_orderings(call));
    TRY(check_destination(call));
    if (call->given.output)
        TRY(gg_result_write_check(call->given.output, NULL, &call->error));
    TRY(open_graph(call));
    TRY(apply_ordering(call, call->given.reorder));
    TRY(chosen->compute(call));
    if (call->given.verify)
        TRY(verify(call));
    if (!call->given.output)
        return GG_OK;
    dismiss_ranks(call); /* if one died from here on, mpirun would kill this one in the midst of its file */
    return write_destination(call, write_result);
}
