#include "core/census.h"

#include <stdio.h>

#include "support/support.h"

enum { MOST_SETTINGS = 128 };

static struct {
    const char *group, *name;
    size_t count;
} settings[MOST_SETTINGS];
static size_t setting_count;

void census_expect(const char *group, const char *name) {
    ck_assert_uint_lt(setting_count, MOST_SETTINGS);
    settings[setting_count].group = group;
    settings[setting_count++].name = name;
}

void census_count(const char *group, const char *name) {
    for (size_t i = 0; i < setting_count; i++)
        settings[i].count += strcmp(settings[i].group, group) == 0 && strcmp(settings[i].name, name) == 0;
}

size_t census_print(void) {
    size_t missed = 0;
    for (size_t i = 0; i < setting_count; i++) {
        if (i == 0 || strcmp(settings[i].group, settings[i - 1].group) != 0)
            printf("\n%-12s", settings[i].group);
        printf("  %s %zu", settings[i].name, settings[i].count);
        missed += settings[i].count == 0;
    }
    printf("\n\n");
    (void)fflush(stdout);
    return missed;
}
