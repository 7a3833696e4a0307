#include "iteration.h"

#include "message.h"
#include "text.h"

gg_status check_stopping(invocation *call) {
    const settings *given = &call->given;
    if (given->iterations.given && given->max_iterations.given)
        return MISUSE(&call->error, "--iterations contradicts --max-iterations; keep one");
    if (given->tolerance.given && given->tolerance.value == 0)
        return FAIL(&call->error, GG_ERROR_VALUE,
                    "the tolerance is 0; give a number above 0, or --iterations for a fixed number of steps");
    return GG_OK;
}

static phrase iterations_of(const iteration_end *end) {
    return counted(end->iterations, "iteration", "iterations");
}

void warn_of_stop(const invocation *call, const iteration_end *end) {
    const bool single = end->precision == GG_PRECISION_SINGLE;
    if (end->stop == GG_STOP_PRECISION)
        complain("warning: %s precision cannot reach the tolerance %g, and stopped at a residual of %.3g; use %s",
                 single ? "single" : "double", end->tolerance, end->residual,
                 single ? "--precision double or a larger --tolerance" : "a larger --tolerance");
    else if (end->stop == GG_STOP_ITERATIONS && !call->given.iterations.given)
        complain("warning: did not converge in %s: the residual is %.3g and the tolerance %g; raise --max-iterations "
                 "or --tolerance",
                 iterations_of(end).text, end->residual, end->tolerance);
}

const char *use_of_weights(const invocation *call) {
    return call->given.weighted ? "weights used" : "weights not used; --weighted does that";
}

static const char *reason_of(const invocation *call, const iteration_end *end) {
    if (call->given.iterations.given)
        return end->stop == GG_STOP_CONVERGED ? "after the --iterations, converged"
                                              : "after the --iterations, not converged";
    if (end->stop == GG_STOP_CONVERGED)
        return "converged: the residual is under the tolerance";
    return end->stop == GG_STOP_PRECISION ? "NOT converged: rounding keeps the residual above the tolerance"
                                          : "NOT converged within --max-iterations";
}

void show_stop(screen *out, const invocation *call, const iteration_end *end) {
    if (end->iterations == 0) {
        screen_field(out, "Ran", "no iteration: the graph is empty");
        return;
    }
    const double each = gg_result_report(call->result)->compute_seconds / end->iterations;
    screen_field(out, "Ran", "%s of %s, to a residual of %.3g", iterations_of(end).text, seconds_of(each).text,
                 end->residual);
    screen_field(out, "Stopped", "%s", reason_of(call, end));
}

#ifdef GG_HAVE_JANSSON
json_t *json_of_stop(const iteration_end *end) {
    static const char *const names[] = {
        [GG_STOP_CONVERGED] = "converged", [GG_STOP_ITERATIONS] = "iterations", [GG_STOP_PRECISION] = "precision"};
    json_t *out = json_object();
    out = json_put(out, "iterations", json_integer(end->iterations));
    out = json_put(out, "converged", json_boolean(end->stop == GG_STOP_CONVERGED));
    out = json_put(out, "residual", json_of_real(end->residual));
    out = json_put(out, "stop", json_string(names[end->stop]));
    return json_put(out, "tolerance", json_of_real(end->tolerance));
}
#endif
