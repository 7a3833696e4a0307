/* What the fuzz targets share. An input is a line of option letters and then a file; docs/fuzzing.md lists the letters.
 */
#ifndef GG_TESTS_FUZZ_FUZZ_H
#define GG_TESTS_FUZZ_FUZZ_H

#include <gpugraph/gpugraph.h>

#include <stdio.h>

#include "loaders/fields.h"
#include "loaders/loaders.h"

typedef struct fuzz_case {
    gg_span file, second; /* the second is a table of vertices, or NULL */
    gg_load_options options;
    const char *name;
    char way;        /* the letter of the other way to read it */
    unsigned number; /* which that way takes as a size of chunks, a count of parts or a format */
    bool piped;
    int threads;
} fuzz_case;

/* Runs one input through the target of that name, and aborts on a finding. */
void fuzz_run(const char *target, const char *bytes, size_t length);

/* Takes what precedes the first `mark`, or else all, off `text`. */
gg_span fuzz_take_until(gg_span *text, char mark);

#define FUZZ_EXPECT(condition, ...) ((condition) ? (void)0 : fuzz_fail(__VA_ARGS__))
_Noreturn void fuzz_fail(const char *format, ...) __attribute__((format(printf, 1, 2)));

/* files.c */

/* A path in a folder that goes when the program ends. The last few stay valid. */
const char *fuzz_path(const char *name);

/* Has `bytes` appear under a name, as a regular file or as a pipe. Each of the two slots holds one file at a time. */
const char *fuzz_offer(int slot, const char *name, gg_span bytes, bool piped);

/* outcomes.c */

/* Text that is being written, most often all that a way of reading gave. */
typedef struct fuzz_text {
    FILE *out;
    char *bytes;
    size_t length;
} fuzz_text;

FILE *fuzz_begin(fuzz_text *text);
void fuzz_put(FILE *out, gg_span bytes);
gg_span fuzz_end(fuzz_text *text);
void fuzz_drop(fuzz_text *text);

/* Ends and frees both. */
void fuzz_expect_same(fuzz_text *expected, fuzz_text *found);

/* These two check a failure's message, and tell whether there was none. */
bool fuzz_check_status(gg_status status, const gg_error *error);
bool fuzz_print_status(FILE *out, gg_status status, const gg_error *error);
void fuzz_print_reading(FILE *out, const gg_reading *reading);
void fuzz_print_block(FILE *out, gg_edge_block block, const gg_reading *reading);
void fuzz_print_rows(FILE *out, const gg_reading *reading);
void fuzz_print_graph(FILE *out, const gg_graph *graph, bool ids, bool weights);

/* Beyond this a graph is only read, since a few bytes can declare billions of vertices. */
#define FUZZ_MOST_VERTICES 20000

/* readings.c */

gg_read_request fuzz_request(const fuzz_case *input, bool piped);

/* Prints the outcome. Returns the count of vertices, or 0 on failure. */
uint32_t fuzz_read(FILE *out, const gg_read_request *request, int threads);

/* Reads the file plainly and in the case's other way, and compares. */
void fuzz_readings(const fuzz_case *input);

/* graphs.c */

/* Each takes a file that has few enough vertices, or is refused. */
void fuzz_round_trip(const fuzz_case *input);
void fuzz_bounded(const fuzz_case *input);

/* The targets that do more than fuzz_readings(). */
void fuzz_snapshot(const fuzz_case *input);
void fuzz_packings(const fuzz_case *input);
void fuzz_vertex_tables(const fuzz_case *input);

#endif
