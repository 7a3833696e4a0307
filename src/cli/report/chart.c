#include "chart.h"

#include <math.h>
#include <stdlib.h>

#include "page.h"

/* In the units of the view box. A letter's width is an estimate that suits wide fonts. */
#define WIDTH 360.0
#define LETTER 6.6
#define LINE 13.0
#define BAR_PITCH 22.0
#define PLOT_HEIGHT 230.0
#define PLOT_LEFT 54.0
#define RADIUS 4.0

typedef struct box {
    double left, top, right, bottom;
} box;

static void begin_figure(buffer *out, const char *title, const char *note, double height) {
    put_text(out, "<figure><figcaption>");
    put_escaped(out, title);
    if (note)
        page_element(out, "span", "note", note);
    put_format(out, "</figcaption>\n<svg viewBox=\"0 0 %.0f %.0f\" role=\"img\">", WIDTH, height);
    page_element(out, "title", NULL, title);
}

static void begin_tone(buffer *out, tone shade) {
    put_format(out, "<g class=\"%s\">", (const char *[]){"plain", "quiet", "best"}[shade]);
}

/* `y` is the middle of the text. */
static void put_label(buffer *out, double x, double y, const char *anchor, const char *style, const char *text) {
    put_format(out, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\" class=\"%s\">", x, y + 4, anchor, style);
    put_escaped(out, text);
    put_text(out, "</text>");
}

static void put_line(buffer *out, const char *style, double x1, double y1, double x2, double y2) {
    put_format(out, "<path class=\"%s\" d=\"M%.1f %.1fL%.1f %.1f\"/>", style, x1, y1, x2, y2);
}

static double width_of(const phrase *words) {
    return LETTER * (double)columns_of(words->text);
}

static bool ticks_touch(const axis *scale) {
    for (size_t i = 1; i < scale->tick_count; i++) {
        const phrase left = scale->spell(scale->ticks[i - 1]);
        const phrase right = scale->spell(scale->ticks[i]);
        const double apart = axis_place(scale, scale->ticks[i]) - axis_place(scale, scale->ticks[i - 1]);
        if (2 * (apart - LETTER) < width_of(&left) + width_of(&right))
            return true;
    }
    return false;
}

static void put_x_axis(buffer *out, const axis *scale, double bottom) {
    const size_t stride = ticks_touch(scale) ? 2 : 1;
    for (size_t i = 0; i < scale->tick_count; i++) {
        const double x = axis_place(scale, scale->ticks[i]);
        const phrase tick = scale->spell(scale->ticks[i]);
        put_line(out, "grid", x, 0, x, bottom);
        if (i % stride == 0 && x + width_of(&tick) / 2 <= WIDTH)
            put_label(out, x, bottom + 10, "middle", "tick", tick.text);
    }
    if (scale->title)
        put_label(out, (scale->start + scale->end) / 2, bottom + 26, "middle", "tick", scale->title);
}

static void put_bar(buffer *out, const bar_chart *chart, const bar *each, double y) {
    const axis *scale = &chart->scale;
    begin_tone(out, each->tone);
    put_label(out, scale->start - 8, y, "end", "name", each->label.text);
    put_label(out, WIDTH - 1, y, "end", "figure", each->figure.text);
    if (axis_holds(scale, each->value)) {
        const double from = axis_place(scale, chart->origin);
        const double to = axis_place(scale, each->value);
        put_format(out, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"14\" rx=\"1.5\"/>", fmin(from, to), y - 7,
                   fabs(to - from));
        if (each->high > each->low) /* an end that is off the chart has no cap */
            put_format(out, "<path class=\"whisker\" d=\"M%.1f %.1fv6m0 -3H%.1f%s\"/>", axis_place(scale, each->low),
                       y - 3, axis_place(scale, each->high), each->high > scale->high ? "m-4 -3l4 3l-4 3" : "m0 -3v6");
    }
    put_text(out, "</g>\n");
}

void put_bar_chart(buffer *out, bar_chart chart) {
    double labels = 0;
    double figures = 0;
    axis_include(&chart.scale, chart.origin);
    for (size_t i = 0; i < chart.count; i++) {
        labels = fmax(labels, width_of(&chart.bars[i].label));
        figures = fmax(figures, width_of(&chart.bars[i].figure));
        axis_include(&chart.scale, chart.bars[i].value);
    }
    const double furthest = 1.5 * chart.scale.high; /* so that one slow run does not flatten every bar */
    for (size_t i = 0; i < chart.count; i++) {
        if (!axis_holds(&chart.scale, chart.bars[i].value))
            continue;
        axis_include(&chart.scale, chart.bars[i].low);
        axis_include(&chart.scale, fmin(chart.bars[i].high, furthest));
    }
    axis_settle(&chart.scale, labels + 10, WIDTH - figures - 10);
    const double bottom = BAR_PITCH * (double)chart.count;
    const double origin = axis_place(&chart.scale, chart.origin);
    begin_figure(out, chart.title, chart.note, bottom + (chart.scale.title ? 36 : 20));
    put_x_axis(out, &chart.scale, bottom);
    put_line(out, "origin", origin, 0, origin, bottom);
    for (size_t i = 0; i < chart.count; i++)
        put_bar(out, &chart, &chart.bars[i], BAR_PITCH * ((double)i + 0.5));
    put_text(out, "</svg></figure>\n");
}

static const tone share_tones[SHARES] = {TONE_QUIET, TONE_PLAIN, TONE_BEST};

static void put_share(buffer *out, size_t part, double x, double y, double width) {
    begin_tone(out, share_tones[part]);
    put_format(out, "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"14\"/></g>", x, y - 7, width);
}

static void put_legend(buffer *out, const char *const *names, double x, double y) {
    for (size_t part = 0; part < SHARES; part++) {
        if (!names[part])
            continue;
        const phrase name = phrase_of("%s", names[part]);
        put_share(out, part, x, y, 8);
        put_label(out, x + 12, y, "start", "tick", name.text);
        x += width_of(&name) + 24;
    }
}

static void put_split_bar(buffer *out, const split_bar *each, double start, double end, double y) {
    double total = 0;
    for (size_t part = 0; part < SHARES; part++)
        total += each->parts[part];
    put_label(out, start - 8, y, "end", "name", each->label.text);
    put_label(out, WIDTH - 1, y, "end", "figure", each->figure.text);
    double x = start;
    for (size_t part = 0; part < SHARES && total > 0; part++) {
        const double width = (end - start) * each->parts[part] / total;
        put_share(out, part, x, y, width);
        x += width;
    }
    put_text(out, "\n");
}

void put_share_chart(buffer *out, share_chart chart) {
    double labels = 0;
    double figures = 0;
    for (size_t i = 0; i < chart.count; i++) {
        labels = fmax(labels, width_of(&chart.bars[i].label));
        figures = fmax(figures, width_of(&chart.bars[i].figure));
    }
    const double bottom = BAR_PITCH * (double)chart.count;
    begin_figure(out, chart.title, chart.note, bottom + 20);
    for (size_t i = 0; i < chart.count; i++)
        put_split_bar(out, &chart.bars[i], labels + 10, WIDTH - figures - 10, BAR_PITCH * ((double)i + 0.5));
    put_legend(out, chart.names, labels + 10, bottom + 11);
    put_text(out, "</svg></figure>\n");
}

static bool is_shown(const point_chart *chart, size_t index) {
    return axis_holds(&chart->x, chart->points[index].x) && axis_holds(&chart->y, chart->points[index].y);
}

static double overlap(box a, box b) {
    return fmax(0, fmin(a.right, b.right) - fmax(a.left, b.left)) *
           fmax(0, fmin(a.bottom, b.bottom) - fmax(a.top, b.top));
}

/* The nearest place beside the point that covers least of what is taken. */
static box place_label(double x, double y, double width, const box *taken, size_t count) {
    const box plot = {PLOT_LEFT, 0, WIDTH, PLOT_HEIGHT};
    box best = plot;
    double least = INFINITY;
    for (int place = 0; place < 39; place++) {
        const int rung = place / 3;
        const int lines = rung % 2 ? -(rung + 1) / 2 : rung / 2;
        const double left = x + (double[]){RADIUS + 3, -RADIUS - 3 - width, -width / 2}[place % 3];
        const double top = y + LINE * (lines - 0.5);
        const box spot = {left, top, left + width, top + LINE};
        double covered = 4 * (width * LINE - overlap(spot, plot)) + place;
        for (size_t i = 0; i < count; i++)
            covered += 4 * overlap(spot, taken[i]);
        if (covered < least) {
            least = covered;
            best = spot;
        }
    }
    return best;
}

/* `taken` has a box for each point, and then one for each label. */
static void put_point(buffer *out, const point_chart *chart, size_t index, box *taken) {
    const point *each = &chart->points[index];
    const double x = axis_place(&chart->x, each->x);
    const double y = axis_place(&chart->y, each->y);
    begin_tone(out, each->tone);
    if (each->joined && index > 0 && is_shown(chart, index - 1))
        put_line(out, "curve", axis_place(&chart->x, each[-1].x), axis_place(&chart->y, each[-1].y), x, y);
    if (each->label.text[0]) {
        const box spot = place_label(x, y, width_of(&each->label), taken, chart->count + index);
        const double middle = (spot.top + spot.bottom) / 2;
        const double near_x = fmin(fmax(x, spot.left), spot.right);
        taken[chart->count + index] = spot;
        if (fabs(middle - y) > LINE / 2)
            put_line(out, "origin", x, y, near_x, middle > y ? spot.top + 2 : spot.bottom - 2);
        put_label(out, near_x == x ? (spot.left + spot.right) / 2 : near_x, middle,
                  near_x == x  ? "middle"
                  : near_x > x ? "start"
                               : "end",
                  "name", each->label.text);
    }
    put_format(out, "<circle cx=\"%.1f\" cy=\"%.1f\" r=\"%.0f\"/></g>\n", x, y, RADIUS);
}

static void put_y_axis(buffer *out, const axis *scale) {
    for (size_t i = 0; i < scale->tick_count; i++) {
        const double y = axis_place(scale, scale->ticks[i]);
        put_line(out, "grid", PLOT_LEFT, y, WIDTH, y);
        put_label(out, PLOT_LEFT - 5, y, "end", "tick", scale->spell(scale->ticks[i]).text);
    }
    if (!scale->title)
        return;
    put_text(out, "<g transform=\"rotate(-90)\">");
    put_label(out, -PLOT_HEIGHT / 2, 6, "middle", "tick", scale->title);
    put_text(out, "</g>");
}

void put_point_chart(buffer *out, point_chart chart) {
    box *taken = calloc(2 * chart.count + 1, sizeof *taken);
    if (!taken) {
        out->failed = true;
        return;
    }
    axis_include(&chart.y, chart.level);
    for (size_t i = 0; i < chart.count; i++) {
        if (is_shown(&chart, i)) {
            axis_include(&chart.x, chart.points[i].x);
            axis_include(&chart.y, chart.points[i].y);
        }
    }
    axis_settle(&chart.x, PLOT_LEFT, WIDTH);
    axis_settle(&chart.y, PLOT_HEIGHT, LINE / 2);
    begin_figure(out, chart.title, chart.note, PLOT_HEIGHT + (chart.names[0] ? 54 : 36));
    put_legend(out, chart.names, PLOT_LEFT, PLOT_HEIGHT + 45);
    put_x_axis(out, &chart.x, PLOT_HEIGHT);
    put_y_axis(out, &chart.y);
    if (axis_holds(&chart.y, chart.level))
        put_line(out, "origin", PLOT_LEFT, axis_place(&chart.y, chart.level), WIDTH, axis_place(&chart.y, chart.level));
    for (size_t i = 0; i < chart.count; i++) {
        const double x = axis_place(&chart.x, chart.points[i].x);
        const double y = axis_place(&chart.y, chart.points[i].y);
        if (is_shown(&chart, i))
            taken[i] = (box){x - RADIUS - 1, y - RADIUS - 1, x + RADIUS + 1, y + RADIUS + 1};
    }
    for (size_t i = 0; i < chart.count; i++)
        if (is_shown(&chart, i))
            put_point(out, &chart, i, taken);
    put_text(out, "</svg></figure>\n");
    free(taken);
}
