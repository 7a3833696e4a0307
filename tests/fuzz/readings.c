/* A file gives the same rows, notes and faults in small chunks, through a pipe, in parts and through a drain. */
#include <stdlib.h>

#include "api/load_steps.h"
#include "fuzz.h"
#include "loaders/parts.h"

enum { MOST_PARTS = 5 };

gg_read_request fuzz_request(const fuzz_case *input, bool piped) {
    gg_read_request request = gg_request_for_load(fuzz_offer(0, input->name, input->file, piped), &input->options);
    if (input->second.begin)
        request.vertices = fuzz_offer(1, "vertices", input->second, piped);
    return request;
}

uint32_t fuzz_read(FILE *out, const gg_read_request *request, int threads) {
    gg_error error = {0};
    gg_reading reading;
    if (!fuzz_print_status(out, gg_read_graph(&reading, request, &(gg_job){.threads = threads, .error = &error}),
                           &error))
        return 0;
    fuzz_print_reading(out, &reading);
    fuzz_print_rows(out, &reading);
    const uint32_t vertices = reading.edges.vertices;
    gg_reading_release(&reading);
    return vertices;
}

static void renumber(gg_file_part *parts, uint32_t count, const gg_job *job) {
    gg_id_range sides[MOST_PARTS][2] = {0};
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t other = 0; other < count; other++)
            for (int side = 0; side < 2; side++)
                FUZZ_EXPECT(gg_unite_ids(&sides[i][side], gg_id_map_side(parts[other].reading.ids, side), job->error) ==
                                GG_OK,
                            "FINDING: %s", job->error->message);
    for (uint32_t i = 0; i < count; i++)
        FUZZ_EXPECT(gg_renumber_part(&parts[i], sides[i], job) == GG_OK, "FINDING: %s", job->error->message);
}

/* False if the file cannot be read that way. */
static bool read_parts(FILE *out, const gg_read_request *request, uint32_t count) {
    gg_error error = {0};
    const gg_job job = {.threads = 1, .error = &error};
    gg_file_part parts[MOST_PARTS];
    gg_part_tally tallies[MOST_PARTS];
    for (uint32_t i = 0; i < count; i++) {
        gg_read_part(&parts[i], request, i, count, &job);
        tallies[i] = parts[i].tally;
    }
    const char *obstacle = NULL;
    const gg_status status = gg_join_parts(&parts[0], tallies, &obstacle, &job);
    for (uint32_t i = 1; i < count; i++)
        FUZZ_EXPECT(gg_join_parts(&parts[i], tallies, &obstacle, &job) == status, "FINDING: the parts disagree");
    if (fuzz_print_status(out, status, &error) && !obstacle) {
        if (parts[0].local_ids)
            renumber(parts, count, &job);
        fuzz_print_reading(out, &parts[count - 1].reading);
        for (uint32_t i = 0; i < count; i++)
            fuzz_print_rows(out, &parts[i].reading);
    }
    const bool snapshot = parts[0].checker;
    for (uint32_t i = 0; i < count; i++)
        gg_file_part_release(&parts[i]);
    return !obstacle && !snapshot;
}

typedef struct drained {
    gg_reading reading;
    fuzz_text rows, bare_rows;
} drained;

static gg_status begin_rows(void *user, uint64_t rows, uint64_t held) {
    (void)user, (void)rows, (void)held;
    return GG_OK;
}

static gg_status take_rows(void *user, gg_edge_block block) {
    drained *self = user;
    fuzz_print_block(self->rows.out, block, &self->reading);
    block.weights = NULL;
    fuzz_print_block(self->bare_rows.out, block, &self->reading);
    return GG_OK;
}

/* Likewise. */
static bool read_drained(FILE *out, gg_read_request request, int threads) {
    drained self;
    gg_error error = {0};
    const gg_budget budget = {.bytes = 64 << 20, .folder = fuzz_path(""), .name = request.path};
    gg_drain drain = {.budget = &budget, .begin = begin_rows, .take = take_rows, .user = &self};
    request.drain = &drain;
    (void)fuzz_begin(&self.rows);
    (void)fuzz_begin(&self.bare_rows);
    const gg_status status = gg_read_graph(&self.reading, &request, &(gg_job){.threads = threads, .error = &error});
    const char *rows = fuzz_end(&self.rows).begin;
    const char *bare_rows = fuzz_end(&self.bare_rows).begin;
    if (fuzz_print_status(out, status, &error)) {
        fuzz_print_reading(out, &self.reading);
        (void)fputs(self.reading.weighted ? rows : bare_rows, out);
        gg_reading_release(&self.reading);
    }
    free(self.rows.bytes);
    free(self.bare_rows.bytes);
    return !drain.refused && status != GG_ERROR_MEMORY;
}

static bool read_otherwise(FILE *out, const fuzz_case *input, gg_read_request request) {
    if (input->piped && input->way != 'P')
        request = fuzz_request(input, true);
    request.chunk_bytes = 1 + input->number;
    if (input->way == 'P')
        return read_parts(out, &request, 2 + input->number % (MOST_PARTS - 1));
    if (input->way == 'D')
        return read_drained(out, request, input->threads);
    (void)fuzz_read(out, &request, input->threads);
    return true;
}

void fuzz_readings(const fuzz_case *input) {
    fuzz_text expected;
    fuzz_text found;
    const gg_read_request request = fuzz_request(input, false);
    const bool small = fuzz_read(fuzz_begin(&expected), &request, 1) <= FUZZ_MOST_VERTICES;
    const bool builds = input->way == 'W' || input->way == 'B';
    (void)fuzz_begin(&found);
    if (!builds && read_otherwise(found.out, input, request)) {
        fuzz_expect_same(&expected, &found);
        return;
    }
    fuzz_drop(&expected);
    fuzz_drop(&found);
    if (builds && small)
        (input->way == 'W' ? fuzz_round_trip : fuzz_bounded)(input);
}
