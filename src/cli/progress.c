#include "progress.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "screen.h"
#include "text.h"

#define FIRST_DRAW_SECONDS 1.0
#define REDRAW_SECONDS 0.1
#define BAR_COLUMNS 30
#define CLEAR_TO_END "\033[K"

static bool enabled;
static double started, next_draw;
static atomic_bool visible;

double now(void) {
    struct timespec time;
    (void)clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

void progress_start(void) {
    const char *terminal = getenv("TERM");
    enabled = isatty(STDERR_FILENO) && !(terminal && strcmp(terminal, "dumb") == 0);
    started = now();
    next_draw = started + FIRST_DRAW_SECONDS;
}

static bool put(const char *text) {
    return write(STDERR_FILENO, text, strlen(text)) > 0;
}

/* A line that wrapped could not be erased. */
static int usable_columns(void) {
    struct winsize size;
    return (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : SCREEN_COLUMNS) - 1;
}

static void draw(const char *phase, uint64_t done, uint64_t total, double seconds) {
    phrase line = phrase_of("%5.1f s  %s", seconds, phase);
    if (total > 0) {
        const double share = done < total ? (double)done / (double)total : 1;
        char bar[BAR_COLUMNS + 1] = "";
        memset(bar, '#', (size_t)(share * BAR_COLUMNS));
        append(line.text, sizeof line.text, "  [%-*s] %3d%%", BAR_COLUMNS, bar, (int)(share * 100));
    }
    visible = true;
    (void)put(phrase_of("\r%.*s" CLEAR_TO_END, usable_columns(), line.text).text);
}

void progress_update(const char *phase, uint64_t done, uint64_t total) {
    if (!enabled)
        return;
    const double time = now();
    if (time < next_draw)
        return;
    next_draw = time + REDRAW_SECONDS;
    draw(phase, done, total, time - started);
}

void progress_erase(void) {
    if (atomic_exchange(&visible, false))
        (void)put("\r" CLEAR_TO_END);
}

void progress_stop(void) {
    enabled = false;
    progress_erase();
}

void progress_disown(void) {
    enabled = false;
    visible = false;
}
