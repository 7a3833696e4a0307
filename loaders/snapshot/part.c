/* Checking some rows of a snapshot whose other sections have passed. */
#include "loaders/part_bounds.h"
#include "loaders/snapshot/reader.h"

/* The sections that go by arc follow one another from the targets on. */
static gg_part last_section(const gg_file_part *part) {
    return part->weights == GG_NO_WEIGHTS ? GG_PART_TARGETS : GG_PART_MINIMA;
}

gg_status gg_check_part_rows(gg_row_sums *out, const gg_file_part *part, gg_vertex first, gg_vertex end,
                             const gg_job *job) {
    gg_source source = gg_named_source(part, job);
    gg_ggr_reader reader = *part->checker;
    reader.source = &source;
    const gg_csr *csr = &reader.snapshot->csr;
    *out = (gg_row_sums){0};
    for (gg_part section = GG_PART_TARGETS; section <= last_section(part); section++) {
        gg_ggr_tally tally = {0};
        if (reader.parts[section])
            GG_TRY(gg_ggr_check_items(&tally, &reader, section, gg_csr_offset(csr, first), gg_csr_offset(csr, end)));
        out->loops += tally.loops;
        out->imbalances[section - GG_PART_TARGETS] = tally.imbalance;
    }
    return GG_OK;
}

gg_status gg_join_row_sums(const gg_file_part *part, const gg_row_sums *sum, const gg_job *job) {
    gg_source source = gg_named_source(part, job);
    gg_ggr_reader reader = *part->checker;
    reader.source = &source;
    for (gg_part section = GG_PART_TARGETS; section <= last_section(part); section++)
        GG_TRY(gg_ggr_check_tally(&reader, section,
                                  (gg_ggr_tally){sum->loops, (uint32_t)sum->imbalances[section - GG_PART_TARGETS]}));
    return GG_OK;
}
