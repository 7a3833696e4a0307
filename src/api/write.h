/* What the writing of graphs and of results share. */
#ifndef GG_API_WRITE_H
#define GG_API_WRITE_H

#include <gpugraph/write.h>

gg_status gg_read_write_options(gg_write_options *out, const gg_write_options *given, gg_error *error);

/* Between the cells of a table, which is CSV or TSV. Fails with GG_ERROR_ARGUMENT for any other format. */
gg_status gg_choose_delimiter(char *delimiter, const char *path, const char *format, gg_error *error);

/* Copies as much of `report` as the caller's version has room for, if the caller wants one. */
void gg_deliver_report(const gg_write_options *options, const gg_write_report *report);

#endif
