/* A study as one HTML page. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "report/page.h"
#include "study_show.h"

enum { CRISP_SIDE = 128, SCALE_STOPS = 4 };

static void put_verdict(buffer *out, const study *work) {
    put_text(out, "<section class=\"verdict\">\n");
    page_element(out, "h2", NULL, headline_of(work).text);
    page_element(out, "p", NULL, reason_of(work).text);
    if (work->command.text)
        page_element(out, "pre", NULL, work->command.text);
    put_text(out, "<dl>\n");
    for (int which = 0; which < STUDIED; which++)
        page_fact(out, algorithm_title(which), advice_of(work, which).text);
    put_text(out, "</dl>\n</section>\n");
    if (work->noisy)
        page_element(out, "p", "alert", NOISE_WARNING);
    for (size_t i = 0; i <= work->row_count; i++) {
        const study_row *row = timed_row(work, i);
        char text[2 * GG_MESSAGE_SIZE] = "";
        append(text, sizeof text, "%s (%s): %s", name_of(row).text, outcome_name(row->outcome), row->problem.message);
        if (row->outcome != OUTCOME_OK)
            page_element(out, "p", "alert", text);
    }
}

static void put_setting(buffer *out, const study *work, const invocation *call) {
    put_text(out, "<dl>\n");
    page_fact(out, "Graph", studied_graph_text(call).text);
    page_machine_facts(out, &work->machine);
    page_fact(out, "Runs", studied_runs_text(call).text);
    put_text(out, "</dl>\n");
}

static void put_scale(buffer *out, double scale) {
    if (scale < 2)
        return;
    put_text(out, "<div class=\"scale note\">1<span class=\"shaded\" style=\"background:linear-gradient(90deg");
    for (int stop = 0; stop <= SCALE_STOPS; stop++) {
        const colour shade = shade_at((double)stop / SCALE_STOPS);
        put_format(out, ",#%02x%02x%02x", shade.red, shade.green, shade.blue);
    }
    put_format(out, ")\"></span>%s arcs in a cell</div>\n", count_of((uint64_t)llround(scale)).text);
}

static void put_matrix(buffer *out, const study_row *row, double scale) {
    const gg_locality *locality = &row->pattern.locality;
    picture png;
    gg_error problem;
    if (draw_bare_matrix(&png, &row->pattern, scale, &problem) != GG_OK) {
        out->failed = true;
        return;
    }
    put_text(out, "<figure>");
    page_image(out, &png, row->pattern.side <= CRISP_SIDE ? "shaded crisp" : "shaded",
               phrase_of("The adjacency matrix under %s", name_of(row).text).text);
    free(png.bytes);
    put_text(out, "<figcaption>");
    put_escaped(out, name_of(row).text);
    page_element(out, "span", "note", phrase_of("bandwidth %s", count_of(locality->bandwidth).text).text);
    page_element(out, "span", "note", phrase_of("log gap %.2f", locality->mean_log_gap).text);
    page_element(out, "span", "note", phrase_of("sectors %.1f", locality->warp_sectors).text);
    put_text(out, "</figcaption></figure>\n");
}

static void put_matrices(buffer *out, const study *work) {
    gg_error absence;
    if (check_pictures(&absence) != GG_OK) {
        page_section(out, "The adjacency matrix", absence.message);
        return;
    }
    page_section(out, "The adjacency matrix",
                 "Sources run down and targets across, and all pictures share one logarithmic scale. Arcs near the "
                 "diagonal, or in a few columns, read memory that is already in the cache.");
    double scale = 1;
    for (size_t i = 0; i < work->row_count; i++)
        if (work->rows[i].applied)
            scale = fmax(scale, matrix_scale(&work->rows[i].pattern));
    put_scale(out, scale);
    put_text(out, "<div class=\"gallery\">\n");
    for (size_t i = 0; i < work->row_count; i++)
        if (work->rows[i].applied)
            put_matrix(out, &work->rows[i], scale);
    put_text(out, "</div>\n");
}

static void put_table(buffer *out, const char *title, const char *note, table rows) {
    put_text(out, "<section>");
    page_element(out, "h3", NULL, title);
    page_element(out, "p", "note", note);
    if (rows.rows > 0)
        page_table(out, &rows);
    put_text(out, "</section>\n");
}

static void put_definitions(buffer *out, const study *work, const invocation *call) {
    static const char *const terms[][2] = {
        {"Cost", "The time to find the ordering and to lay the graph out in it, from id order."},
        {"Bandwidth", "The greatest distance between the positions of an arc's ends."},
        {"Log gap", "The mean of log2(1 + gap), where a gap runs from a target to the one before it in its row."},
        {"Sectors", "The mean number of 32-byte sectors that a warp touches when it gathers 4 bytes for each of 32 "
                    "consecutive arcs."},
        {"Edge cut", "The edges between two parts, where the ordering makes parts. Opposite arcs count as one."},
        {"Time and spread", "The median time of the algorithm on the resident graph, without set-up, and how far the "
                            "fastest and the slowest run lie from it. For BFS each is a median over the sources."},
        {"To ids",
         "Putting one answer back into id order. A graph written with its positions as ids has no need of it."},
        {"Break-even", "The cost over the time that a run saves against identity, less that of putting its answer back "
                       "into id order. It is \"never\" unless the slowest "
                       "run beats identity's fastest, and the median gains at least 5% and 10 µs."},
        {"No --reorder", "A run with no ordering chosen, in which PageRank on a GPU may pack hubs by itself and a "
                         "snapshot keeps its ordering. A recommended ordering has to beat this too."},
    };
    page_section(out, "Definitions", NULL);
    put_text(out, "<dl>\n");
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        page_fact(out, terms[i][0], terms[i][1]);
    char sources[STUDY_SOURCES * (ID_BYTES + 2)] = "";
    for (size_t i = 0; i < work->source_count; i++)
        append(sources, sizeof sources, "%s%s", i ? ", " : "", id_of(call->graph, work->sources[i]).text);
    page_fact(out, "Sources of BFS", sources[0] ? sources : "None.");
    put_text(out, "</dl>\n");
    page_section(out, "Orderings", NULL);
    put_text(out, "<dl>\n");
    for (size_t i = 0; i < work->row_count; i++)
        page_fact(out, work->rows[i].name, work->rows[i].summary);
    put_text(out, "</dl>\n");
}

void put_study_page(buffer *out, const study *work, const invocation *call) {
    const char *operand = call->given.operand;
    const char *slash = strrchr(operand, '/');
    page_begin(out, "Reordering study", strcmp(operand, "-") == 0 ? "standard input" : slash ? slash + 1 : operand);
    put_verdict(out, work);
    put_setting(out, work, call);
    put_matrices(out, work);
    page_section(out, "Time of a run",
                 "Bars are medians, and whiskers reach from the fastest run to the slowest. Orange is the choice for "
                 "that algorithm, blue also beats identity by more than the noise, and grey does not.");
    put_time_charts(out, work);
    page_section(out, "Speed-up over identity", "Right of the line is faster than id order. The axis is logarithmic.");
    put_speedup_charts(out, work);
    page_section(
        out, "Cost against gain",
        "Higher is faster, and further left is cheaper. The line at 1x is identity. Both axes are logarithmic.");
    put_cost_charts(out, work);
    page_section(out, "The figures", NULL);
    put_text(out, "<div class=\"halves\">\n");
    put_table(out, "Cost and locality", "less is better", layout_table(work));
    for (int which = 0; which < STUDIED; which++)
        put_table(out, algorithm_title(which), workload_of(work, which).text, timing_table(work, which));
    put_text(out, "</div>\n");
    put_definitions(out, work, call);
    page_end(out);
}
