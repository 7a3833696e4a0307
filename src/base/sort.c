/* A parallel radix sort from the lowest digit up, over only the bits in use. */
#include "base/sort.h"

#include <string.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"

#define DIGIT_BITS 11
#define DIGITS (1 << DIGIT_BITS)

typedef struct pass {
    uint64_t *from, *to;
    size_t count, parts;
    unsigned shift;
    size_t (*places)[DIGITS]; /* by part: first how many keys have each digit, then where they go */
} pass;

static size_t part_begin(const pass *self, size_t part) {
    return self->count * part / self->parts;
}

static bool count_digits(void *context, size_t part, int worker) {
    (void)worker;
    const pass self = *(const pass *)context;
    size_t *counts = memset(self.places[part], 0, sizeof *self.places);
    for (size_t i = part_begin(&self, part), end = part_begin(&self, part + 1); i < end; i++)
        counts[(self.from[i] >> self.shift) % DIGITS]++;
    return true;
}

static bool move_keys(void *context, size_t part, int worker) {
    (void)worker;
    const pass self = *(const pass *)context;
    size_t *places = self.places[part];
    for (size_t i = part_begin(&self, part), end = part_begin(&self, part + 1); i < end; i++)
        self.to[places[(self.from[i] >> self.shift) % DIGITS]++] = self.from[i];
    return true;
}

static gg_status sort_by_digit(pass *self, const char *phase, const gg_job *job) {
    GG_TRY(gg_parallel_for(job, phase, self->parts, count_digits, self));
    size_t next = 0;
    for (size_t digit = 0; digit < DIGITS; digit++) {
        for (size_t part = 0; part < self->parts; part++) {
            const size_t count = self->places[part][digit];
            self->places[part][digit] = next;
            next += count;
        }
    }
    GG_TRY(gg_parallel_for(job, phase, self->parts, move_keys, self));
    uint64_t *const sorted = self->to;
    self->to = self->from;
    self->from = sorted;
    return GG_OK;
}

gg_status gg_sort_keys(uint64_t **keys, size_t count, unsigned low_bit, uint64_t greatest, const char *phase,
                       const gg_job *job) {
    pass self = {.from = *keys, .count = count, .parts = (size_t)gg_job_team(job, count, 1 << 16), .shift = low_bit};
    gg_status status = GG_NEW(self.to, count, job->error);
    if (status == GG_OK)
        status = GG_NEW(self.places, self.parts, job->error);
    for (; self.shift < gg_bit_width(greatest) && status == GG_OK; self.shift += DIGIT_BITS)
        status = sort_by_digit(&self, phase, job);
    *keys = self.from;
    free(self.to);
    free((void *)self.places);
    return status;
}
