/* The table of targets, and what the letters of an input mean. */
#include <stdarg.h>
#include <stdlib.h>

#include "fuzz.h"
#include "loaders/source.h"

static const struct {
    const char *name, *format;
    void (*run)(const fuzz_case *input);
} targets[] = {
    {"mtx", "mtx", fuzz_readings},     {"edges", "edges", fuzz_readings},   {"csv", "csv", fuzz_readings},
    {"metis", "metis", fuzz_readings}, {"dimacs", "dimacs", fuzz_readings}, {"adjacency", "adjacency", fuzz_readings},
    {"ggr", "ggr", fuzz_snapshot},     {"detection", NULL, fuzz_packings},  {"vertices", NULL, fuzz_vertex_tables},
};

static const char *const names[] = {"a",    "a.csv", "a.tsv", "a.graph", "a.metis", "a.adj",
                                    "a.gr", "a.mtx", "a.ggr", "a.sif",   "a.co",    "a.txt.gz"};
static const char *const columns[] = {NULL, "2,1", "1,3,2", "a,b", "from,to,weight", "3,4,9"};

void fuzz_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    (void)vfprintf(stderr, format, arguments);
    va_end(arguments);
    (void)fputc('\n', stderr);
    abort();
}

static size_t count_of(gg_span letters, char letter) {
    size_t count = 0;
    for (const char *at = letters.begin; at < letters.end; at++)
        count += *at == letter;
    return count;
}

static fuzz_case read_letters(gg_span letters) {
    fuzz_case input = {.options = {.struct_size = sizeof input.options,
                                   .direction = (gg_direction)(count_of(letters, 'd') % 3),
                                   .reverse = count_of(letters, 'r'),
                                   .bipartite = count_of(letters, 'b'),
                                   .wide_index = count_of(letters, 'x'),
                                   .weights = count_of(letters, 'w'),
                                   .any_weights = count_of(letters, 'a'),
                                   .duplicates = (gg_duplicates)(count_of(letters, 'u') % 5),
                                   .member = count_of(letters, 'm') ? "a.txt" : NULL,
                                   .columns = columns[count_of(letters, 'c') % GG_LENGTH(columns)],
                                   .header = (gg_header)(count_of(letters, 'h') % 3)},
                       .name = names[count_of(letters, 'n') % GG_LENGTH(names)],
                       .piped = count_of(letters, 'p'),
                       .threads = count_of(letters, 't') ? 2 : 1};
    for (const char *at = letters.begin; at < letters.end; at++) {
        if (*at && strchr(",;|\t :", *at))
            input.options.delimiter = *at;
        if (*at >= 'A' && *at <= 'Z')
            input.way = *at;
        if (*at >= '0' && *at <= '9')
            input.number = (10 * input.number + (unsigned)(*at - '0')) % 100;
    }
    return input;
}

gg_span fuzz_take_until(gg_span *text, char mark) {
    const char *found = memchr(text->begin, mark, gg_span_length(*text));
    const gg_span taken = {text->begin, found ? found : text->end};
    text->begin = found ? found + 1 : text->end;
    return taken;
}

/* Repeats what stands between the first two tildes, so that the rest lies beyond what detection sees. */
static gg_span stretch(fuzz_text *longer, gg_span file) {
    const gg_span top = fuzz_take_until(&file, '~');
    const gg_span middle = fuzz_take_until(&file, '~');
    const size_t length = gg_span_length(middle);
    fuzz_put(fuzz_begin(longer), top);
    for (size_t bytes = gg_span_length(top); length > 0 && bytes + length <= GG_HEAD_BYTES; bytes += length)
        fuzz_put(longer->out, middle);
    fuzz_put(longer->out, file);
    return fuzz_end(longer);
}

void fuzz_run(const char *target, const char *bytes, size_t length) {
    size_t index = 0;
    while (strcmp(targets[index].name, target) != 0)
        FUZZ_EXPECT(++index < GG_LENGTH(targets), "there is no target \"%s\"", target);
    gg_span file = {bytes, bytes + length};
    const gg_span letters = fuzz_take_until(&file, '\n');
    fuzz_case input = read_letters(letters);
    fuzz_text longer = {0};
    if (count_of(letters, '~')) {
        file = stretch(&longer, file);
        input.number += GG_HEAD_BYTES / 32;
    }
    input.file = file;
    if (targets[index].run == fuzz_vertex_tables) {
        input.file = fuzz_take_until(&file, '\f');
        input.second = file;
    }
    input.options.format = targets[index].format;
    input.options.execution =
        &(gg_execution){.struct_size = sizeof(gg_execution), .backend = GG_BACKEND_CPU, .threads = 1};
    targets[index].run(&input);
    free(longer.bytes);
}
