/* Telling what a file is when it is in none of the formats that are read, so that it is refused by name and never
 * misread. Each function fails with GG_ERROR_FORMAT, or passes a file that it does not know. */
#ifndef GG_LOADERS_FOREIGN_H
#define GG_LOADERS_FOREIGN_H

#include "loaders/source.h"

/* Other packings and encodings, databases, web pages and binary data, by the head of the file. */
gg_status gg_refuse_foreign_bytes(const gg_source *source, gg_span head);

/* The same but for the kinds of text, where a table and not a graph is expected. */
gg_status gg_refuse_foreign_table(const gg_source *source, gg_span head);

/* Whether text that opens with this word could be taken for DOT or GML. */
bool gg_is_foreign_keyword(gg_span word);

#endif
