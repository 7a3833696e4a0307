/* Counting how often a test has reached each setting. */
#ifndef GG_TESTS_CENSUS_H
#define GG_TESTS_CENSUS_H

#include <stddef.h>

/* The texts are kept. The settings of one group are expected one after another. */
void census_expect(const char *group, const char *name);
void census_count(const char *group, const char *name);

/* Prints a line for each group, and returns the number of expected settings that were never reached. */
size_t census_print(void);

#endif
