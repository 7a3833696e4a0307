/* One line of progress on standard error, for work that takes over a second. */
#ifndef GG_CLI_PROGRESS_H
#define GG_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdint.h>

/* Seconds on a monotonic clock. */
double now(void);

/* Starts the clock. Nothing is ever drawn unless standard error is a terminal. */
void progress_start(void);

/* Cheap unless it is time to draw. `total` is 0 when unknown. */
void progress_update(const char *phase, uint64_t done, uint64_t total);

/* Erases the line until the next update. Safe in a signal handler. */
void progress_erase(void);

/* Erases the line for good. */
void progress_stop(void);

/* For a forked child, which leaves the line to its parent. */
void progress_disown(void);

#endif
