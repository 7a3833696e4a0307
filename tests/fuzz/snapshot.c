/* Snapshots whose checksums are made right again, so that a change reaches the checks behind them. */
#include <stdlib.h>

#include "fuzz.h"
#include "loaders/parts.h"
#include "loaders/snapshot/checksum.h"
#include "loaders/snapshot/layout.h"
#include "loaders/snapshot/snapshot.h"

static void seal_blocks(char *bytes, size_t length, const gg_ggr_header *header, gg_checksum_fn checksum) {
    const gg_ggr_section *sections = (const gg_ggr_section *)(header + 1);
    uint64_t *sums = (uint64_t *)(sections + header->sections);
    const uint64_t block_bytes = UINT64_C(1) << gg_min(header->block_shift, GG_GGR_MAX_BLOCK_SHIFT);
    uint64_t block = 0;
    for (uint32_t i = 0; i < header->sections; i++) {
        const gg_ggr_section section = sections[i];
        if (section.offset > length || section.bytes > length - section.offset)
            return;
        for (uint64_t at = 0; at < section.bytes && block < header->blocks; at += block_bytes)
            sums[block++] = checksum(bytes + section.offset + at, gg_min(block_bytes, section.bytes - at));
    }
}

static void seal(char *bytes, size_t length, gg_checksum_fn checksum) {
    gg_ggr_header *header = (gg_ggr_header *)bytes;
    if (header->blocks < length && sizeof *header + gg_ggr_index_bytes(header) <= length) {
        seal_blocks(bytes, length, header, checksum);
        header->index_checksum = checksum(header + 1, gg_ggr_index_bytes(header));
    }
    header->checksum = checksum(header, offsetof(gg_ggr_header, checksum));
}

static gg_status check_in_halves(const gg_file_part *part, unsigned number, const gg_job *job) {
    const uint32_t vertices = part->reading.snapshot->csr.vertices;
    const gg_vertex border = number % (vertices + 1);
    gg_row_sums sums[2] = {0};
    if (gg_check_part_rows(&sums[1], part, border, vertices, job) != GG_OK ||
        gg_check_part_rows(&sums[0], part, 0, border, job) != GG_OK)
        return GG_ERROR_FORMAT;
    sums[0].loops += sums[1].loops;
    for (size_t i = 0; i < GG_LENGTH(sums[0].imbalances); i++)
        sums[0].imbalances[i] += sums[1].imbalances[i];
    return gg_join_row_sums(part, &sums[0], job);
}

/* Ranks accept whatever the whole reader does. They do not look at sections that they do not know. */
static void read_by_rows(const fuzz_case *input) {
    gg_error error = {0};
    const gg_job job = {.threads = 1, .error = &error};
    const gg_read_request request = fuzz_request(input, false);
    gg_reading whole;
    const bool valid = gg_read_graph(&whole, &request, &job) == GG_OK;
    gg_reading_release(&whole);
    gg_file_part part;
    const char *obstacle = NULL;
    gg_read_part(&part, &request, 0, 1, &job);
    const gg_part_tally tally = part.tally;
    const bool accepted = gg_join_parts(&part, &tally, &obstacle, &job) == GG_OK && !obstacle &&
                          check_in_halves(&part, input->number, &job) == GG_OK;
    FUZZ_EXPECT(accepted || !valid, "FINDING: only the parts fail: %s", error.message);
    gg_file_part_release(&part);
}

void fuzz_snapshot(const fuzz_case *input) {
    gg_checksum_fn checksum = NULL;
    const size_t length = gg_span_length(input->file);
    char *bytes = malloc(length + 1);
    FUZZ_EXPECT(bytes, "out of memory");
    memcpy(bytes, input->file.begin, length);
    if (input->way != 'R' && length >= sizeof(gg_ggr_header) && gg_find_checksum(&checksum, "", NULL) == GG_OK)
        seal(bytes, length, checksum);
    fuzz_case sealed = *input;
    sealed.file = (gg_span){bytes, bytes + length};
    if (input->way == 'P')
        read_by_rows(&sealed);
    else
        fuzz_round_trip(&sealed);
    free(bytes);
}
