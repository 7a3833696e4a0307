/* Timing whole commands on ever larger graphs, with as few runs as settle each verdict. */
#include <math.h>

#include "bench_show.h"
#include "message.h"

#define LIMIT_SECONDS 60.0
#define CLEAR_LOSS 1.5
#define CLOSE 1.15
enum { MOST_RUNS = 3, LOSSES_TO_STOP = 2 };

typedef struct sweeper {
    const bench *work;
    invocation *call;
    curve *line;
    unsigned scale;
} sweeper;

static sweep_point *point_of(const sweeper *at) {
    return &at->line->points[at->scale];
}

static gg_status launch(whole_run *out, const sweeper *at, gg_backend backend, bool verify) {
    const settings *given = &at->call->given;
    const phrase graph = phrase_of("%s:%u", at->line->kind, at->scale);
    whole_command what = {
        at->line->command, settings_to_generate(graph.text, given, backend), -1,
        given->time_limit.given ? given->time_limit.value : LIMIT_SECONDS,
        phrase_of("%s %s --backend %s", at->line->command->name, graph.text, gg_backend_name(backend))};
    what.given.verify = verify;
    return run_whole(out, &what, &at->call->error);
}

/* An answer that is not the verified one is asked for again with --verify, in a run that is not timed. */
static gg_status vouch_for(whole_run *run, const sweeper *at, gg_backend backend) {
    sweep_point *point = point_of(at);
    if (sketches_agree(&point->verified, &run->told.answer))
        return GG_OK;
    whole_run check;
    TRY(launch(&check, at, backend, true));
    if (check.outcome != OUTCOME_OK) {
        *run = check;
    } else if (check.told.answer.made && !sketches_agree(&check.told.answer, &run->told.answer)) {
        run->outcome = OUTCOME_WRONG;
        explain(&run->problem, "its answer differs from the verified one; please report this");
    } else {
        point->verified = check.told.answer;
    }
    return GG_OK;
}

/* On the CPU, checking leaves the rest of a run as it is, so the first run there does both. */
static gg_status time_once(const sweeper *at, gg_backend backend) {
    sweep_point *point = point_of(at);
    sweep_time *time = &point->times[backend];
    const bool verifies = backend == GG_BACKEND_CPU && !point->verified.made;
    whole_run run;
    TRY(launch(&run, at, backend, verifies));
    if (run.outcome == OUTCOME_OK && verifies)
        point->verified = run.told.answer;
    else if (run.outcome == OUTCOME_OK)
        TRY(vouch_for(&run, at, backend));
    time->outcome = run.outcome;
    if (run.outcome != OUTCOME_OK) {
        explain(&point->problem, "--backend %s: %s", gg_backend_name(backend), run.problem.message);
        return GG_OK;
    }
    time->whole = time->runs ? fmin(time->whole, run.seconds) : run.seconds;
    time->work = time->runs ? fmin(time->work, run.told.work_seconds) : run.told.work_seconds;
    time->taken = run.told.backend;
    time->runs++;
    return GG_OK;
}

static bool is_close(const sweep_point *point) {
    const sweep_time *cpu = &point->times[GG_BACKEND_CPU];
    const sweep_time *gpu = &point->times[GG_BACKEND_CUDA];
    return cpu->outcome == OUTCOME_OK && gpu->outcome == OUTCOME_OK &&
           fmin(fabs(log(cpu->whole / gpu->whole)), fabs(log(cpu->work / gpu->work))) < log(CLOSE);
}

/* A back end is left out above a size at which it gave no answer, and the CPU after it has lost clearly twice. */
static bool is_worth_running(const sweeper *at, gg_backend backend) {
    int losses = 0;
    for (const sweep_point *point = at->line->points; point < point_of(at); point++) {
        const sweep_time *time = &point->times[backend];
        const sweep_time *gpu = &point->times[GG_BACKEND_CUDA];
        if (time->outcome == OUTCOME_CUT_OFF || time->outcome == OUTCOME_FAILED)
            return false;
        if (backend == GG_BACKEND_CPU && time->outcome == OUTCOME_OK && gpu->outcome == OUTCOME_OK)
            losses = time->whole > CLEAR_LOSS * gpu->whole ? losses + 1 : 0;
        if (backend == GG_BACKEND_CPU && gpu->outcome > OUTCOME_OK)
            losses = 0;
    }
    return losses < LOSSES_TO_STOP && (backend == GG_BACKEND_CPU || has_gpu(at->work));
}

static gg_status measure_point(const sweeper *at) {
    static const gg_backend backends[] = {GG_BACKEND_CPU, GG_BACKEND_CUDA, GG_BACKEND_AUTO};
    sweep_point *point = point_of(at);
    for (size_t i = 0; i < sizeof backends / sizeof *backends; i++) {
        if (!is_worth_running(at, backends[i]))
            continue;
        point->used = true;
        TRY(time_once(at, backends[i]));
    }
    for (int run = 1; run < MOST_RUNS && is_close(point); run++) {
        TRY(time_once(at, GG_BACKEND_CPU));
        TRY(time_once(at, GG_BACKEND_CUDA));
    }
    const sweep_time *automatic = &point->times[GG_BACKEND_AUTO];
    while (automatic->outcome == OUTCOME_OK && automatic->runs < MOST_RUNS && auto_verdict(point) == VERDICT_WRONG)
        TRY(time_once(at, GG_BACKEND_AUTO));
    return GG_OK;
}

static gg_status measure_curve(sweeper *at) {
    for (at->scale = FIRST_SWEEP_SCALE; at->scale <= at->work->last_scale; at->scale++)
        if (at->scale % 2 == 0 || at->scale == at->work->last_scale)
            TRY(measure_point(at));
    for (int with_start = 0; with_start < 2; with_start++) {
        const unsigned first_win = crossover_of(at->line, with_start);
        at->scale = first_win - 1;
        if (first_win > FIRST_SWEEP_SCALE && !point_of(at)->used)
            TRY(measure_point(at));
    }
    return GG_OK;
}

gg_status measure_sweep(bench *work, invocation *call) {
    for (size_t i = 0; i < work->curve_count; i++)
        TRY(measure_curve(&(sweeper){.work = work, .call = call, .line = &work->curves[i]}));
    return GG_OK;
}
