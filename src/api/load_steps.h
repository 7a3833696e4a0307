/* The steps of a load that files, arrays, ranks and bounded memory share. */
#ifndef GG_API_LOAD_STEPS_H
#define GG_API_LOAD_STEPS_H

#include "api/maker.h"

gg_status gg_check_load_options(gg_load_options *out, const gg_load_options *given, gg_error *error);

gg_read_request gg_request_for_load(const char *path, const gg_load_options *options);

/* Sets the graph's direction and the recipe. All but `looks_undirected` is final once a file's top has been read. */
void gg_decide_recipe(gg_maker *work, const gg_reading *reading, const gg_load_options *options);

/* Moves the ids, any snapshot and what was detected into the graph, and decides the recipe. */
void gg_adopt_reading(gg_maker *work, gg_reading *reading, const gg_load_options *options);

/* Once the store has been built from this many rows. */
void gg_count_duplicates(const gg_maker *work, uint64_t rows);

/* Builds the store from an adopted reading's edges, and releases those. */
gg_status gg_build_rows(gg_maker *work, gg_reading *reading);

#endif
