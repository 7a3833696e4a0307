#include "summary.h"

#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <string.h>

#include "account.h"
#include "destination.h"
#include "input.h"
#include "ordering.h"
#include "ranks.h"
#include "text.h"

static void show_origin(screen *out, const invocation *call, const char *format) {
    const char *operand = call->given.operand;
    if (call->generated) {
        screen_field(out, "Graph", "%s (generated with seed %" PRIu64 ")", operand, seed_of(&call->given));
        return;
    }
    const phrase note = phrase_of(" (%s%s)", format, call->given.reverse ? ", reversed" : "");
    const char *name = strcmp(operand, "-") == 0 ? "standard input" : operand;
    screen_field(out, "Graph", "%s%s", tail_of(name, FIELD_COLUMNS - strlen(note.text)).text, note.text);
}

static void show_graph(screen *out, const invocation *call) {
    const gg_graph_info *graph = gg_graph_describe(call->graph);
    show_origin(out, call, graph->format);
    phrase size = phrase_of("%s, %s", counted(graph->vertices, "vertex", "vertices").text,
                            counted(graph->edges, "edge", "edges").text);
    if (!call->generated)
        append(size.text, sizeof size.text, ", %s, %s merged", counted(graph->loops, "loop", "loops").text,
               counted(graph->duplicates, "duplicate", "duplicates").text);
    screen_field(out, "", "%s", size.text);
    screen_field(out, "", "%s%s: %s", graph->directed ? "directed" : "undirected",
                 graph->bipartite ? " and bipartite" : "", graph->direction_reason);
    if (graph->looks_undirected)
        screen_field(out, "Hint", "every row points one way; if each is a two-way edge, add --undirected");
    char note[GG_MESSAGE_SIZE];
    for (const char *rest = graph->notes; take_line(note, sizeof note, &rest);)
        screen_wrap(out, "Note", LABEL_COLUMNS, INT_MAX, note); /* whole, since its end names the option */
    show_ordering(out, call);
}

static void show_backend(screen *out, const invocation *call, const account *work) {
    const gg_run_report *run = call->result ? gg_result_report(call->result) : NULL;
    phrase detail = {""};
    if (work->backend == GG_BACKEND_CPU)
        detail = phrase_of(" (%s%s)", counted((uint64_t)work->threads, "thread", "threads").text,
                           is_distributed(run) ? " a rank" : "");
    else if (run && is_distributed(run))
        detail = phrase_of(" (%s, %s on rank 0)", run->device, bytes_of(run->device_bytes).text);
    else if (run)
        detail = phrase_of(" (%s, %s %s)", run->device, bytes_of(run->device_bytes).text,
                           is_streamed(run) ? "used" : run->mode);
    screen_field(out, "Back end", "%s%s: %s", gg_backend_name(work->backend), detail.text, work->backend_reason);
}

static void show_strategy(screen *out, const invocation *call) {
    const gg_run_report *run = gg_result_report(call->result);
    const char *asked = call->given.strategy;
    const char *why = asked && strcmp(asked, "auto") != 0 ? "as asked" : "auto";
    const gg_strategy *rung = NULL;
    if (is_streamed(run))
        screen_field(out, "Mode", "streamed: %.0f%% of the arcs stayed on the GPU, and a run sent %s",
                     100.0 * (double)run->resident_arcs / fmax((double)gg_graph_describe(call->graph)->arcs, 1),
                     bytes_of(run->streamed_bytes).text);
    for (size_t i = 0; (rung = gg_strategy_at(call->command->algorithm->id, i)); i++)
        if (rung->backend == run->backend && strcmp(rung->name, run->strategy) == 0)
            screen_field(out, "Strategy", "%s (%s): %s", rung->name, why, rung->summary);
}

static void show_verdict(screen *out, verdict verified) {
    static const char *const words[] = {[VERDICT_UNCHECKED] = "not checked; --verify does that",
                                        [VERDICT_RIGHT] = "yes",
                                        [VERDICT_WRONG] = "NO: the answer is wrong, and nothing was written"};
    screen_field(out, "Verified", "%s", words[verified]);
}

/* Lists the phases that took time, breaking lines only between them. */
static void show_time(screen *out, const invocation *call, const account *work) {
    const char *label = "Time";
    phrase line = phrase_of("%s in all:", seconds_of(call->total_seconds).text);
    const char *comma = "";
    for (size_t i = 0; i < PHASE_COUNT; i++) {
        if (work->phases[i].seconds <= 0)
            continue;
        const phrase item = phrase_of("%s %s", work->phases[i].name, seconds_of(work->phases[i].seconds).text);
        if (strlen(line.text) + strlen(", ") + strlen(item.text) < FIELD_COLUMNS) {
            append(line.text, sizeof line.text, "%s %s", comma, item.text);
        } else {
            screen_field(out, label, "%s,", line.text);
            label = "";
            line = item;
        }
        comma = ",";
    }
    screen_field(out, label, "%s", line.text);
    if (call->result && call->execution.repeat) {
        const gg_run_report *run = gg_result_report(call->result);
        screen_field(out, "", "compute is the median of %s, from %s to %s",
                     counted(call->execution.repeat, "run", "runs").text, seconds_of(run->compute_min_seconds).text,
                     seconds_of(run->compute_max_seconds).text);
    }
}

static void show_run(screen *out, const invocation *call) {
    const account work = account_of(call);
    if (call->given.output && !is_stdout(call->given.output) && call->verified != VERDICT_WRONG)
        screen_field(out, "Output", "%s", tail_of(call->given.output, FIELD_COLUMNS).text);
    show_backend(out, call, &work);
    if (is_distributed(gg_result_report(call->result)))
        show_ranks(out, call);
    else if (call->result)
        show_strategy(out, call);
    if (call->result || call->given.verify)
        show_verdict(out, call->verified);
    show_time(out, call, &work);
}

static void show_all(screen *out, const invocation *call) {
    if (call->graph)
        show_graph(out, call);
    call->command->show(out, call);
    if (call->graph)
        show_run(out, call);
    if (call->command->conclude)
        call->command->conclude(out, call);
}

void print_summary(FILE *stream, const invocation *call) {
    screen measure = {.stream = NULL};
    show_all(&measure, call);
    screen out = {.stream = stream, .spare_rows = SCREEN_ROWS - measure.lines};
    show_all(&out, call);
}
