#include "options.h"

#include <limits.h>
#include <stdlib.h>

#include "format_names.h" /* made by cmake/FormatNames.cmake */

#define FLAG(field) OPTION_FLAG, offsetof(settings, field), 0, 0, NULL
#define TEXT(field) OPTION_TEXT, offsetof(settings, field), 0, 0, NULL
#define LIST(field) OPTION_LIST, offsetof(settings, field), 0, 0, NULL
#define REAL(field) OPTION_REAL, offsetof(settings, field), 0, 0, NULL
#define SIZE(field) OPTION_SIZE, offsetof(settings, field), 0, 0, NULL
#define NUMBER(field, least, most) OPTION_NUMBER, offsetof(settings, field), least, most, NULL
#define CHOICE(field, words) OPTION_TEXT, offsetof(settings, field), 0, 0, words
#define FORMAT_TO_WRITE CHOICE(write_format, WRITER_WORDS)

#define TO_HELP "Write " WRITER_PHRASE " (default: by FILE's extension)"
#define PARTS_HELP "Cut K parts, in an ordering that makes them (default: sized to the cache)"
#define RAW_IDS_HELP "Write ids such as =1+1 to CSV as they are, though a spreadsheet would run them"

static const option_spec options[] = {
    {OPTIONS_SEARCH, 0, "source", "ID",
     "Start here; repeat it for the nearest of several (default: the vertex of highest out-degree)", LIST(sources)},
    {OPTIONS_SEARCH, 0, "target", "ID", "Print a shortest path to this vertex", TEXT(target)},
    {OPTIONS_SEARCH, 0, "parents", NULL, "Add each vertex's parent to the output", FLAG(parents)},
    {OPTIONS_BFS, 0, "max-depth", "N", "Leave vertices beyond N hops unreached", NUMBER(max_depth, 0, UINT32_MAX)},
    {OPTIONS_SSSP, 0, "max-distance", "D", "Leave vertices beyond the distance D unreached", REAL(max_distance)},
    {OPTIONS_SSSP, 0, "weighted", NULL, "Use the weights of the edges (default for a file)", FLAG(weighted)},
    {OPTIONS_SSSP, 0, "no-weights", NULL, "Count every edge as 1", FLAG(no_weights)},

    {OPTIONS_PAGERANK, 0, "damping", "D", "Follow an edge with chance D, 0 to 1 (default: 0.85)", REAL(damping)},
    {OPTIONS_PAGERANK, 0, "personalize", "FILE", "Teleport only to these rows of vertex[,weight]", TEXT(personalize)},
    {OPTIONS_PAGERANK, 0, "precision", "NAME", "Send double or single values along arcs (default: double)",
     CHOICE(precision, "double single")},
    {OPTIONS_KATZ, 0, "alpha", "A", "Count a walk of k edges as A^k (default: 0.1, or less to be sure to converge)",
     REAL(alpha)},
    {OPTIONS_ITERATION, 0, "weighted", NULL, "Use the weights of the edges", FLAG(weighted)},
    {OPTIONS_ITERATION, 0, "tolerance", "T",
     "Stop when a step changes the values by less than T in sum (default: 1e-6)", REAL(tolerance)},
    {OPTIONS_ITERATION, 0, "max-iterations", "N", "Give up after N steps, with a warning (default: 1000)",
     NUMBER(max_iterations, 1, UINT32_MAX)},
    {OPTIONS_ITERATION, 0, "iterations", "N", "Take exactly N steps", NUMBER(iterations, 1, UINT32_MAX)},

    {OPTIONS_BETWEENNESS, 0, "samples", "K", "Estimate from K random sources (default: all vertices, which is exact)",
     NUMBER(samples, 1, UINT64_MAX)},
    {OPTIONS_BETWEENNESS, 0, "source", "ID", "Count only the paths from here; repeat it for several", LIST(sources)},
    {OPTIONS_BETWEENNESS, 0, "normalize", NULL, "Divide by the number of pairs of other vertices", FLAG(normalize)},

    {OPTIONS_COMPONENTS, 0, "strong", NULL,
     "Find the strong components, in which each vertex has a path to every other", FLAG(strong)},
    {OPTIONS_COMMUNITIES, 0, "method", "NAME", "label-propagation, which is the default",
     CHOICE(community_method, "label-propagation")},
    {OPTIONS_COMMUNITIES, 0, "iterations", "N", "Give the labels after N iterations (default: 10)",
     NUMBER(iterations, 1, UINT32_MAX)},

    {OPTIONS_INFO, 'o', "output", "FILE",
     "Write the vertices of each degree: CSV, or TSV for .tsv; - is standard output", TEXT(output)},

    {OPTIONS_GENERATE, 0, "scale", "S", "Make 2^S vertices (required)", NUMBER(scale, 0, MAX_SCALE)},
    {OPTIONS_GENERATE, 'o', "output", "FILE", "Write the graph here; - is standard output (required)", TEXT(output)},
    {OPTIONS_GENERATE, 0, "to", "NAME", TO_HELP, FORMAT_TO_WRITE},
    {OPTIONS_GENERATE, 0, "format", "NAME", "The same as --to", FORMAT_TO_WRITE},

    {OPTIONS_CONVERT, 'o', "output", "FILE", "Write the graph here; - is standard output (required)", TEXT(output)},
    {OPTIONS_CONVERT, 0, "to", "NAME", TO_HELP, FORMAT_TO_WRITE},
    {OPTIONS_CONVERT, 0, "no-weights", NULL, "Leave the weights out", FLAG(no_weights)},
    {OPTIONS_CONVERT, 0, "memory", "SIZE", "Make a snapshot within this much memory, such as 4G", SIZE(memory)},
    {OPTIONS_CONVERT, 0, "raw-ids", NULL, RAW_IDS_HELP, FLAG(raw_ids)},

    {OPTIONS_REORDER, 0, "method", "NAME|FILE",
     "Use one of the orderings below, or a file of vertex,position (required)", TEXT(method)},
    {OPTIONS_REORDER, 0, "parts", "K", PARTS_HELP, NUMBER(parts, 1, UINT32_MAX)},
    {OPTIONS_REORDER, 0, "permutation", "FILE", "Write vertex,position: CSV, or TSV for .tsv; - is standard output",
     TEXT(permutation)},
    {OPTIONS_REORDER, 0, "plot", "FILE", "Draw the matrix before and after, as a PNG", TEXT(plot)},
    {OPTIONS_REORDER, 'o', "output", "FILE", "Write the renumbered graph here", TEXT(output)},
    {OPTIONS_REORDER, 0, "to", "NAME", TO_HELP, FORMAT_TO_WRITE},
    {OPTIONS_REORDER, 0, "no-weights", NULL, "Leave the weights out", FLAG(no_weights)},
    {OPTIONS_REORDER, 0, "raw-ids", NULL, RAW_IDS_HELP, FLAG(raw_ids)},
    {OPTIONS_REORDER, 0, "reorder", "NAME|FILE", "Compare with this ordering, and not with the graph's own",
     TEXT(reorder)},
    {OPTIONS_REORDER, 0, "verify", NULL, "Test by a random product that the edges are as before; exit 3 if not",
     FLAG(verify)},

    {OPTIONS_STUDY, 0, "methods", "A,B,...",
     "Try these orderings of `gpugraph help reorder`, or files of vertex,position, beside identity and random "
     "(default: all)",
     TEXT(methods)},
    {OPTIONS_STUDY, 0, "parts", "K", PARTS_HELP, NUMBER(parts, 1, UINT32_MAX)},
    {OPTIONS_STUDY, 0, "repeat", "N", "Time N runs of each after a warm-up (default: 3)", NUMBER(repeat, 2, 1000000)},
    {OPTIONS_STUDY, 0, "time-limit", "SECONDS",
     "Cut off an ordering that takes longer; 0 never does (default: 2 for each million edges, from 2 to 120)",
     REAL(time_limit)},
    {OPTIONS_STUDY, 0, "report", "FILE", "Write one HTML page with matrices and charts", TEXT(report)},
    {OPTIONS_STUDY, 'o', "output", "FILE",
     "Write a row for each ordering: CSV, or TSV for .tsv; - is standard output; .md and .tex get tables for a paper",
     TEXT(output)},

    {OPTIONS_BENCH, 0, "algorithms", "A,B,...", "Measure only these commands (default: all)", TEXT(algorithms)},
    {OPTIONS_BENCH, 0, "sources", "N", "Search from N seeded sources (default: 16, and 8 in the default set)",
     NUMBER(source_count, 1, MOST_BENCH_SOURCES)},
    {OPTIONS_BENCH, 0, "repeat", "N", "Time N runs from every source after a warm-up (default: fewer on slow rungs)",
     NUMBER(repeat, 1, 1000000)},
    {OPTIONS_BENCH, 0, "time-limit", "SECONDS",
     "Cut off a run that takes longer; 0 never does (default: by the graph's size, from 10)", REAL(time_limit)},
    {OPTIONS_BENCH, 0, "sweep", NULL, "Find the size at which the GPU starts to win, and check --backend auto",
     FLAG(sweep)},
    {OPTIONS_BENCH, 0, "max-scale", "S", "End the sweep at 2^S vertices, and keep the default set within that",
     NUMBER(max_scale, FIRST_SWEEP_SCALE, MAX_SCALE)},
    {OPTIONS_BENCH, 0, "baseline", "FILE", "Compare with an earlier `bench --json`; exit 1 on a slowdown",
     TEXT(baseline)},
    {OPTIONS_BENCH, 0, "report", "FILE", "Write one HTML page with charts", TEXT(report)},
    {OPTIONS_BENCH, 'o', "output", "FILE",
     "Write a row for each measurement: CSV, or TSV for .tsv; - is standard output; .md and .tex get tables for a "
     "paper",
     TEXT(output)},

    {OPTIONS_RUN, 'o', "output", "FILE", "Write a row for each vertex: CSV, or TSV for .tsv; - is standard output",
     TEXT(output)},
    {OPTIONS_RUN, 0, "raw-ids", NULL, RAW_IDS_HELP, FLAG(raw_ids)},
    {OPTIONS_RUN, 0, "strategy", "NAME", "Run one of the strategies below (default: auto)", TEXT(strategy)},
    {OPTIONS_RUN, 0, "reorder", "NAME|FILE",
     "Renumber inside first, by an ordering of `gpugraph help reorder` or a file of vertex,position; the answer stays "
     "the same",
     TEXT(reorder)},
    {OPTIONS_RUN, 0, "parts", "K", PARTS_HELP, NUMBER(parts, 1, UINT32_MAX)},
    {OPTIONS_RUN, 0, "verify", NULL, "Check the answer on the CPU; exit 3 if it is wrong", FLAG(verify)},
    {OPTIONS_RUN, 0, "repeat", "N", "Warm up once, run N times and report the median", NUMBER(repeat, 1, 1000000)},
    {OPTIONS_RUN, 0, "trace", NULL, "Run again, and show what each level or iteration did", FLAG(trace)},
    {OPTIONS_RUN, 0, "device-memory", "SIZE", "Use at most this much of the GPU's memory, such as 2G",
     SIZE(device_memory)},
    {OPTIONS_RUN, 0, "chunk-arcs", "N", "Stream the arcs to the GPU even if they fit, N at a time",
     NUMBER(chunk_arcs, 1, GG_MAX_CHUNK_ARCS)},

    {OPTIONS_READ, 0, "format", "NAME", "Read " READER_PHRASE " (default: by the content)",
     CHOICE(read_format, READER_WORDS)},
    {OPTIONS_READ, 0, "columns", "SRC,DST[,WEIGHT]", "Use these columns, by name or by number from 1", TEXT(columns)},
    {OPTIONS_READ, 0, "header", NULL, "Take the first row as the names of the columns", FLAG(header)},
    {OPTIONS_READ, 0, "no-header", NULL, "Take the first row as an edge", FLAG(no_header)},
    {OPTIONS_READ, 0, "delimiter", "CHAR", "Split rows at this character, or at comma, semicolon, tab, bar or blanks",
     CHOICE(delimiter, "comma semicolon tab bar blanks")},
    {OPTIONS_READ, 0, "vertices", "FILE", "Add these ids, one a row, even if they have no edge", TEXT(vertices)},
    {OPTIONS_READ, 0, "duplicates", "RULE",
     "Weigh a repeated edge by sum, min, max or first (default: min for sssp, else sum)",
     CHOICE(duplicates, "sum min max first")},
    {OPTIONS_READ, 0, "member", "NAME", "Read this file of an archive", TEXT(member)},
    {OPTIONS_READ, 0, "reverse", NULL, "Follow every edge backwards", FLAG(reverse)},
    {OPTIONS_READ, 0, "bipartite", NULL, "Give the two columns separate ids, L:ID and R:ID", FLAG(bipartite)},
    {OPTIONS_SHAPE, 0, "directed", NULL, "Take it as directed; a symmetric graph has both arcs", FLAG(directed)},
    {OPTIONS_SHAPE, 0, "undirected", NULL, "Take it as undirected", FLAG(undirected)},
    {OPTIONS_SHAPE, 0, "edge-factor", "N", "Generate N edges for each vertex (default: 16)",
     NUMBER(edge_factor, 1, 4096)},
    {OPTIONS_SHAPE, 0, "weights", NULL, "Generate whole weights from 1 to 255", FLAG(weights)},
    {OPTIONS_SHAPE, 0, "seed", "N", "Seed whatever is random (default: 1)", NUMBER(seed, 0, UINT64_MAX)},

    {OPTIONS_MACHINE, 0, "backend", "NAME", "auto (whichever answers sooner), cpu or cuda",
     CHOICE(backend, "auto cpu cuda")},
    {OPTIONS_MACHINE, 0, "device", "N", "Use this GPU of `gpugraph devices` (default: 0)", NUMBER(device, 0, INT_MAX)},
    {OPTIONS_MACHINE, 0, "threads", "N", "Use N CPU threads (default: every core)", NUMBER(threads, 1, GG_MAX_THREADS)},
    {OPTIONS_MACHINE, 0, "wide-index", NULL, "Use 64-bit offsets even where 32 bits would do", FLAG(wide_index)},

    {OPTIONS_TABLE, 0, "top", "K", "Show at most K table rows (default: no more than fit a screen)",
     NUMBER(top, 0, UINT32_MAX)},
    {OPTIONS_SUMMARY, 0, "json", NULL, "Print the summary as one JSON object", FLAG(json)},
    {OPTIONS_SUMMARY, 'q', "quiet", NULL, "Print no progress and no text summary", FLAG(quiet)},
    {OPTIONS_SUMMARY, 'h', "help", NULL, "Print this help", FLAG(help)},
};

#define OPTION_COUNT (sizeof options / sizeof *options)
_Static_assert(OPTION_COUNT < OPTION_CAPACITY, "the parser's tables must hold every option and an end mark");

const option_spec *option_at(size_t index) {
    return index < OPTION_COUNT ? &options[index] : NULL;
}

const option_spec *next_option(const option_spec *previous, unsigned groups) {
    for (const option_spec *spec = previous ? previous + 1 : options; spec < options + OPTION_COUNT; spec++)
        if (spec->group & groups)
            return spec;
    return NULL;
}

const char *option_heading(option_group group) {
    switch (group) {
    case OPTIONS_RUN:
        return "The run";
    case OPTIONS_READ:
    case OPTIONS_SHAPE:
        return "The graph";
    case OPTIONS_MACHINE:
        return "The machine";
    case OPTIONS_TABLE:
    case OPTIONS_SUMMARY:
        return "The summary";
    default:
        return "Options";
    }
}

void settings_release(settings *given) {
    free(given->operands.items);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (options[i].kind == OPTION_LIST) { /* two groups may share one list */
            text_list *list = (text_list *)((char *)given + options[i].offset);
            free(list->items);
            *list = (text_list){0};
        }
}
