/* What a text format makes of one graph, which is settled before any file is opened. */
#ifndef GG_LOADERS_WRITE_PLAN_H
#define GG_LOADERS_WRITE_PLAN_H

#include "loaders/write/spelling.h"
#include "loaders/write/writers.h"

struct gg_plan {
    const gg_write_request *request;
    bool bipartite; /* the file tells the sides by an id's place, and has each edge from left to right */
    gg_spelling spelling;
    uint32_t declared; /* the vertices below this are in the file even without an edge */
    gg_write_report *report;
};

/* The plan for a file that has all vertices, by their ids or, as the request says, their positions. */
gg_plan gg_plan_of(const gg_write_request *request, gg_write_report *report);

/* Spells the vertices as 1 to n, or from 1 on each side if the plan is bipartite. */
void gg_plan_numbers(gg_plan *plan);

/* For fields between blanks: numbers the vertices unless every id can stand there without quotes, holds no comma,
 * semicolon or bar, and ends in none of `not_last`. */
void gg_plan_words(gg_plan *plan, const char *not_last, const gg_job *job);

/* Whether the spelling differs from the ids. */
bool gg_plan_renames(const gg_plan *plan);

/* KONECT's first line, with its line end. */
const char *gg_direction_line(const gg_plan *plan);

/* The first arc whose weight is not a whole number from `least` up, or GG_NO_ARC. */
uint64_t gg_find_odd_weight(const gg_csr *csr, double least, const gg_job *job);

#endif
