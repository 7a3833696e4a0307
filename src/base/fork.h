/* Keeping the CPU back end usable in a forked child. */
#ifndef GG_BASE_FORK_H
#define GG_BASE_FORK_H

/* A child has none of its parent's threads, and GCC's OpenMP would wait for them for ever. From the first call on, a
 * thread that forks first dismisses its team, and each process starts a new one when it needs it. */
void gg_prepare_for_forks(void);

#endif
