/* The charts of a benchmark's report. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench_show.h"
#include "report/chart.h"

_Static_assert((int)SHARES == (int)GG_BINS, "each bin has a share of a bar");

static tone tone_of(const bench_row *row) {
    if (row == fastest_of(row->ladder, MEASURE_COMPUTE))
        return TONE_BEST;
    return row->rung->backend == GG_BACKEND_CUDA ? TONE_PLAIN : TONE_QUIET;
}

static phrase rate_of(double bytes_a_second) {
    return phrase_of(bytes_a_second < 1e10 ? "%.2g GB/s" : "%.0f GB/s", bytes_a_second / 1e9);
}

static phrase tick_in_gigabytes(double tick) {
    return phrase_of("%g", tick / 1e9);
}

static phrase tick_as_count(double tick) {
    return tick < 1e3   ? phrase_of("%g", tick)
           : tick < 1e6 ? phrase_of("%g k", tick / 1e3)
                        : phrase_of("%g M", tick / 1e6);
}

static phrase tick_as_scale(double tick) {
    return phrase_of("%g", tick);
}

void put_ladder_chart(buffer *out, const ladder *rungs) {
    const bench_row *best = fastest_of(rungs, MEASURE_COMPUTE);
    bar *bars = calloc(rungs->row_count, sizeof *bars);
    out->failed |= !bars;
    for (size_t i = 0; bars && i < rungs->row_count; i++) {
        const bench_row *row = &rungs->rows[i];
        const timing *time = &row->compute;
        bars[i] =
            (bar){name_of_rung(row), seconds_of(time->median), time->median, time->least, time->most, tone_of(row)};
        if (!is_timed(row)) {
            bars[i].figure = phrase_of("%s", outcome_name(time->outcome));
            bars[i].value = NAN;
        }
    }
    phrase note = phrase_of("%s", name_of_graph(rungs->graph).text);
    if (best && isfinite(over_parallel(best, MEASURE_COMPUTE)) && best->rung->backend == GG_BACKEND_CUDA)
        append(note.text, sizeof note.text, ": %s the parallel CPU",
               factor_of(over_parallel(best, MEASURE_COMPUTE)).text);
    if (bars)
        put_bar_chart(out, (bar_chart){title_of_algorithm(rungs->command),
                                       note.text,
                                       {.logarithmic = true, .spell = tick_in_seconds},
                                       best ? best->compute.median / 3 : 1,
                                       bars,
                                       rungs->row_count});
    free(bars);
}

void put_bandwidth_chart(buffer *out, const ladder *rungs, double copy_rate) {
    bar *bars = calloc(rungs->row_count + 1, sizeof *bars);
    if (!bars) {
        out->failed = true;
        return;
    }
    size_t count = 0;
    for (const bench_row *row = rungs->rows; row < rungs->rows + rungs->row_count; row++) {
        const double rate = bandwidth_of(row);
        if (row->rung->backend != GG_BACKEND_CUDA)
            continue;
        bar *each = &bars[count++];
        *each = (bar){.label = phrase_of("%s", row->rung->name), .value = rate, .tone = tone_of(row)};
        if (isnan(rate))
            each->figure = phrase_of("%s", is_timed(row) ? "not counted" : outcome_name(row->compute.outcome));
        else
            each->figure = phrase_of("%s%s", row->counted ? "" : "≈", rate_of(rate).text);
    }
    if (copy_rate > 0)
        bars[count++] = (bar){.label = {"copy"}, .figure = rate_of(copy_rate), .value = copy_rate, .tone = TONE_QUIET};
    put_bar_chart(out, (bar_chart){title_of_algorithm(rungs->command),
                                   name_of_graph(rungs->graph).text,
                                   {.spell = tick_in_gigabytes},
                                   0,
                                   bars,
                                   count});
    free(bars);
}

static phrase levels_of(const level_group *group) {
    return group->first == group->last ? phrase_of("%u", group->first) : phrase_of("%u-%u", group->first, group->last);
}

static void put_bins_chart(buffer *out, const bench_graph *graph, bool by_arcs) {
    const frontier *search = &graph->frontier;
    split_bar bars[MOST_GROUPS] = {0};
    for (size_t i = 0; i < search->group_count; i++) {
        const level_group *group = &search->groups[i];
        double total = 0;
        for (size_t bin = 0; bin < GG_BINS; bin++) {
            bars[i].parts[bin] = (double)(by_arcs ? group->bin_arcs[bin] : group->bin_vertices[bin]);
            total += bars[i].parts[bin];
        }
        bars[i].label = levels_of(group);
        bars[i].figure = amount_of(total);
    }
    const phrase note = phrase_of("%s, %s", name_of_graph(graph).text, name_of_rung(search->binned).text);
    put_share_chart(out, (share_chart){by_arcs ? "Its arcs by bin" : "Its vertices by bin",
                                       note.text,
                                       {"thread", "warp", "blocks"},
                                       bars,
                                       search->group_count});
}

void put_frontier_charts(buffer *out, const bench_graph *graph) {
    const frontier *search = &graph->frontier;
    bar bars[MOST_GROUPS];
    for (size_t i = 0; i < search->group_count; i++) {
        const level_group *group = &search->groups[i];
        const double mean = (double)group->vertices / (group->last - group->first + 1.0);
        bars[i] = (bar){.label = phrase_of("%s %s", levels_of(group).text, group->kind),
                        .figure = amount_of(mean),
                        .value = mean,
                        .tone = strcmp(group->kind, "pull") == 0 ? TONE_BEST : TONE_PLAIN};
    }
    phrase note = name_of_graph(graph);
    if (search->steered)
        append(note.text, sizeof note.text, ", %s", name_of_rung(search->steered).text);
    const bool grouped = search->group_levels > 1;
    put_bar_chart(out, (bar_chart){grouped ? "Mean vertices in the frontier" : "Vertices in the frontier",
                                   note.text,
                                   {.logarithmic = !grouped, .spell = tick_as_count},
                                   grouped ? 0 : 0.5,
                                   bars,
                                   search->group_count});
    if (!search->binned)
        return;
    put_bins_chart(out, graph, false);
    put_bins_chart(out, graph, true);
}

static size_t add_series(point *points, const curve *line, gg_backend backend, bool with_start) {
    const tone shade = backend == GG_BACKEND_CPU ? TONE_QUIET : with_start ? TONE_BEST : TONE_PLAIN;
    size_t count = 0;
    for (unsigned scale = 0; scale <= MAX_SCALE; scale++) {
        const sweep_time *time = &line->points[scale].times[backend];
        if (time->outcome != OUTCOME_OK)
            continue;
        points[count] = (point){.x = scale, .y = with_start ? time->whole : time->work, .tone = shade, .joined = count};
        count++;
    }
    return count;
}

void put_curve_chart(buffer *out, const curve *line) {
    point points[3 * (MAX_SCALE + 1)];
    size_t count = add_series(points, line, GG_BACKEND_CPU, true);
    const size_t on_cpu = count;
    count += add_series(points + count, line, GG_BACKEND_CUDA, true);
    count += add_series(points + count, line, GG_BACKEND_CUDA, false);
    const bool with_gpu = count > on_cpu;
    const phrase title = phrase_of("%s on %s graphs", title_of_algorithm(line->command), line->kind);
    const phrase note = phrase_of("%s; %s", crossover_text(line).text, auto_text(line).text);
    put_point_chart(out,
                    (point_chart){.title = title.text,
                                  .note = with_gpu ? note.text : NULL,
                                  .x = {.title = "scale: 2 to this power vertices", .spell = tick_as_scale},
                                  .y = {.logarithmic = true, .spell = tick_in_seconds},
                                  .level = NAN,
                                  .points = points,
                                  .count = count,
                                  .names = {"CPU", with_gpu ? "GPU without start-up" : NULL, with_gpu ? "GPU" : NULL}});
}
