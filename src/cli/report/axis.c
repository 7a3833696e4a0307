#include "axis.h"

#include <math.h>

#define MARGIN_SHARE 0.06

bool axis_holds(const axis *scale, double value) {
    return isfinite(value) && (!scale->logarithmic || value > 0);
}

void axis_include(axis *scale, double value) {
    if (!axis_holds(scale, value))
        return;
    scale->low = scale->used ? fmin(scale->low, value) : value;
    scale->high = scale->used ? fmax(scale->high, value) : value;
    scale->used = true;
}

/* 1, 2, 5, 10, 20 and so on from index 0, and likewise downwards. */
static double round_number(int index) {
    const int decade = (int)floor(index / 3.0);
    return (double[]){1, 2, 5}[index - 3 * decade] * pow(10, decade);
}

static int index_from(double value) {
    int index = 3 * (int)floor(log10(value));
    while (round_number(index) < value)
        index++;
    return index;
}

static void offer_tick(axis *scale, double value) {
    if (value >= scale->low && value <= scale->high && scale->tick_count < MOST_TICKS)
        scale->ticks[scale->tick_count++] = value;
}

static void choose_even_ticks(axis *scale) {
    const double step = round_number(index_from((scale->high - scale->low) / (MOST_TICKS - 0.5)));
    for (int i = 0; i < MOST_TICKS; i++)
        offer_tick(scale, (ceil(scale->low / step) + i) * step + 0.0);
}

static void choose_logarithmic_ticks(axis *scale) {
    const int first = index_from(scale->low);
    const int end = index_from(scale->high);
    const int stride = end - first < MOST_TICKS ? 1 : 3 * (1 + (end - first - 1) / (3 * (MOST_TICKS - 1)));
    for (int index = first; index <= end; index++)
        if (index % stride == 0)
            offer_tick(scale, round_number(index));
}

void axis_settle(axis *scale, double start, double end) {
    if (!scale->used)
        axis_include(scale, 1);
    if (scale->logarithmic) {
        const double margin = fmax(pow(scale->high / scale->low, MARGIN_SHARE), 1.03);
        scale->low /= margin;
        scale->high *= margin;
    } else {
        const double margin = scale->high > scale->low ? (scale->high - scale->low) * MARGIN_SHARE : 1;
        scale->low -= scale->low == 0 ? 0 : margin;
        scale->high += margin;
    }
    scale->start = start;
    scale->end = end;
    if (scale->logarithmic && scale->high > 6 * scale->low)
        choose_logarithmic_ticks(scale);
    else
        choose_even_ticks(scale);
}

double axis_place(const axis *scale, double value) {
    value = fmin(fmax(value, scale->low), scale->high);
    const double share = scale->logarithmic ? log(value / scale->low) / log(scale->high / scale->low)
                                            : (value - scale->low) / (scale->high - scale->low);
    return scale->start + share * (scale->end - scale->start);
}

phrase tick_in_seconds(double tick) {
    if (tick == 0)
        return phrase_of("0");
    if (tick < 0.999e-3)
        return phrase_of("%g µs", tick * 1e6);
    return tick < 0.999 ? phrase_of("%g ms", tick * 1e3) : phrase_of("%g s", tick);
}

phrase tick_as_factor(double tick) {
    return phrase_of("%gx", tick);
}
