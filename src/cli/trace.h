/* --trace: a row for each level or iteration. */
#ifndef GG_CLI_TRACE_H
#define GG_CLI_TRACE_H

#include "json.h"

/* It leaves out the columns that no row has. */
void print_trace(FILE *stream, const gg_result *result);

#ifdef GG_HAVE_JANSSON
json_t *trace_to_json(const gg_result *result);
#endif

#endif
