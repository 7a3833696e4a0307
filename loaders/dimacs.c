/* The graph files of the DIMACS Implementation Challenges and of PACE: a problem line, and then a row for each edge.
 *
 * A line goes first to a fast path that knows only well-formed edges, and otherwise to a careful one. */
#include <inttypes.h>

#include "base/error.h"
#include "loaders/blocks.h"
#include "loaders/declared.h"
#include "loaders/dimacs_header.h"
#include "loaders/format.h"
#include "loaders/scanner.h"
#include "loaders/weight.h"

#define SHORTEST_ROW (sizeof "1 1")

/* The letters of rows that describe a vertex or the drawing of the graph. */
#define OTHER_LETTERS "ndvx"

typedef struct tally {
    uint64_t edges, weightless, others;
    uint64_t drift; /* the sum of to - from, which is 0 if each edge is listed both ways */
} tally;

typedef struct reader {
    gg_dimacs_header header;
    gg_weight_use use;
    gg_reading *out;
    gg_error *error;
    tally rows;
} reader;

typedef struct summary {
    gg_edge_block block;
    gg_slopes slopes;
    tally rows;
} summary;

GG_HOT const char *read_plain_vertex(const char *at, uint64_t vertices, gg_vertex *vertex) {
    uint64_t id = 0;
    at = gg_read_digits(gg_skip_blanks(at), &id);
    *vertex = (gg_vertex)(id - 1);
    return GG_LIKELY(id - 1 < vertices) ? at : NULL;
}

/* Adds a well-formed edge and returns the start of the next line, or NULL for anything else. */
GG_HOT const char *read_plain_edge(summary *got, const char *at, const char *end, char letter, uint64_t vertices) {
    if (letter && !GG_LIKELY(at[0] == letter && gg_is_blank(at[1])))
        return NULL;
    gg_edge edge;
    at = read_plain_vertex(letter ? at + 2 : at, vertices, &edge.from);
    at = at && gg_is_blank(*at) ? read_plain_vertex(at + 1, vertices, &edge.to) : NULL;
    if (!GG_LIKELY(at))
        return NULL;
    const char *const value = gg_skip_blanks(at);
    const bool weightless = gg_is_line_end(*value);
    double weight = 1;
    if (weightless ? letter == 'a' : value == at)
        return NULL;
    if (!weightless)
        at = got->block.weights ? gg_read_plain_weight(value, end, &weight) : gg_skip_decimal(value);
    at = at ? gg_skip_blanks(at) : NULL;
    if (!GG_LIKELY(at && gg_is_line_end(*at)))
        return NULL;
    if (got->block.weights)
        got->block.weights[got->block.count] = weight;
    got->block.edges[got->block.count++] = edge;
    got->rows.weightless += weightless;
    return gg_skip_line_end(at);
}

static const char *form_of(char letter) {
    return letter == 'a' ? "\"a FROM TO WEIGHT\"" : letter ? "\"e FROM TO [WEIGHT]\"" : "\"FROM TO\"";
}

static gg_status read_row(summary *got, const reader *self, gg_span line, gg_error *error) {
    const gg_dimacs_problem *problem = self->header.problem;
    gg_span rest = line;
    const gg_span tag = problem->letter ? gg_take_field(&rest) : (gg_span){line.begin, line.begin};
    const char letter = (char)(gg_span_length(tag) == 1 ? *tag.begin : '\0');
    if (letter && strchr(OTHER_LETTERS, letter)) {
        got->rows.others++;
        return GG_OK;
    }
    const gg_span from = gg_take_field(&rest);
    const gg_span to = gg_take_field(&rest);
    const gg_span value = gg_take_field(&rest);
    const bool weightless = value.begin == value.end;
    const bool cut = to.begin == to.end || (weightless && letter == 'a');
    if (letter != problem->letter || cut || gg_first_visible(rest) != '\n')
        return GG_FAIL(error, GG_ERROR_FORMAT, "expected %s under \"p %s\", found %s; %s", form_of(problem->letter),
                       problem->kind, gg_quote(line).text,
                       letter == problem->letter && cut ? "the file may be cut off" : "mend it or the problem line");
    gg_edge edge;
    double weight = 1;
    GG_TRY(gg_span_to_vertex(&edge.from, from, self->out->edges.vertices, "DIMACS", error));
    GG_TRY(gg_span_to_vertex(&edge.to, to, self->out->edges.vertices, "DIMACS", error));
    if (!weightless)
        GG_TRY(gg_span_to_declared_weight(&weight, value, self->use, error));
    if (got->block.weights)
        got->block.weights[got->block.count] = weight;
    got->block.edges[got->block.count++] = edge;
    got->rows.weightless += weightless;
    return GG_OK;
}

/* Reads edges up to the end of the text or the first line that is not plain, and returns their count. */
static size_t read_plain_edges(summary *out, gg_span *text, const gg_dimacs_header *header) {
    summary got = *out;
    const char letter = header->problem->letter;
    const uint64_t vertices = header->vertices;
    const char *const end = text->end;
    const char *at = text->begin;
    for (const char *next; at < end && (next = read_plain_edge(&got, at, end, letter, vertices));)
        at = next;
    const size_t count = got.block.count - out->block.count;
    text->begin = at;
    *out = got;
    return count;
}

static gg_status parse_rows(const void *context, gg_chunk *chunk) {
    const reader *self = context;
    summary got = {.block.edges = chunk->scratch};
    if (self->use)
        got.block.weights = (double *)(got.block.edges + gg_span_length(chunk->text) / SHORTEST_ROW);
    for (gg_span text = chunk->text; text.begin < text.end; chunk->lines++) {
        chunk->lines += read_plain_edges(&got, &text, &self->header);
        if (text.begin == text.end)
            break;
        const gg_span line = gg_take_line(&text);
        if (gg_dimacs_is_row(line))
            GG_TRY(read_row(&got, self, line, chunk->error));
    }
    summary *out = chunk->summary;
    out->rows = got.rows;
    out->rows.edges = got.block.count;
    for (size_t i = 0; i < got.block.count; i++)
        out->rows.drift += (uint64_t)got.block.edges[i].to - got.block.edges[i].from;
    out->slopes = gg_slopes_of(got.block.edges, got.block.count);
    return gg_keep_block(&out->block, &self->out->edges.arenas[chunk->worker], got.block, chunk->error);
}

static gg_status collect_rows(void *context, const void *yield, uint64_t first_line) {
    (void)first_line;
    reader *self = context;
    const summary *chunk = yield;
    self->rows.edges += chunk->rows.edges;
    self->rows.weightless += chunk->rows.weightless;
    self->rows.others += chunk->rows.others;
    self->rows.drift += chunk->rows.drift;
    return gg_add_block(self->out, chunk->block, chunk->slopes, self->error);
}

/* Files of undirected edges disagree on whether to list, and whether to count, an edge once or both ways. */
static gg_status check_count(const reader *self, const gg_source *source) {
    gg_reading *out = self->out;
    const uint64_t declared = self->header.edges;
    const uint64_t found = self->rows.edges;
    const bool undirected = out->direction == GG_UNDIRECTED;
    const bool both_ways = self->rows.drift == 0;
    if (found == declared || (undirected && both_ways && found % 2 == 0 && found / 2 == declared))
        return GG_OK;
    if (self->header.problem->letter == 'e' && declared == 2 * found) {
        gg_reading_note(out,
                        "the problem line declares %" PRIu64 " edges and the file has %" PRIu64
                        ", so it was taken to count each both ways",
                        declared, found);
        return GG_OK;
    }
    return GG_FAIL_AT(source, self->header.line, GG_ERROR_FORMAT,
                      "the problem line declares %" PRIu64 " %s and the file has %" PRIu64 "; %s", declared,
                      undirected ? "edges" : "arcs", found,
                      found < declared ? "it may be cut off, so get it again or mend the problem line"
                                       : "mend the problem line or remove the extra rows");
}

static void settle_weights(const reader *self) {
    gg_reading *out = self->out;
    const bool has_weights = self->header.problem->letter == 'a' || self->rows.weightless < self->rows.edges;
    out->weighted = self->use == GG_NEED_WEIGHTS || (self->use == GG_ANY_WEIGHTS && has_weights);
    out->weightless_rows = out->weighted ? self->rows.weightless : 0;
    for (size_t i = 0; i < out->edges.block_count && !out->weighted; i++)
        out->edges.blocks[i].weights = NULL;
    if (self->use == GG_ANY_WEIGHTS && self->rows.others > 0)
        gg_reading_note(out, "rows that describe vertices, such as \"n\", were left out: %" PRIu64, self->rows.others);
}

static gg_status read_dimacs(gg_reading *out, gg_source *source, const gg_read_request *request) {
    reader self = {.use = request->weights, .out = out, .error = source->job->error};
    const gg_dimacs_header *header = &self.header;
    GG_TRY(gg_dimacs_read_header(&self.header, source));
    GG_TRY(gg_declare_vertices(out, source, header->vertices, "DIMACS"));
    out->direction = header->problem->letter == 'a' ? GG_DIRECTED : GG_UNDIRECTED;
    out->direction_reason = header->problem->direction_reason;
    GG_TRY(gg_announce_declared_rows(out, source, request, header->edges, SHORTEST_ROW));

    const gg_scan scan = {.parse = parse_rows,
                          .collect = collect_rows,
                          .context = &self,
                          .summary_bytes = sizeof(summary),
                          .scratch_per_byte = (sizeof(gg_edge) + (self.use ? sizeof(double) : 0)) / SHORTEST_ROW,
                          .chunk_bytes = request->chunk_bytes};
    GG_TRY(gg_scan_rows(source, &scan));
    GG_TRY(check_count(&self, source));
    settle_weights(&self);
    return GG_OK;
}

static const char *const extensions[] = {".gr", ".col", ".clq", ".dimacs", ".max", NULL};

const gg_format gg_dimacs_format = {
    .name = "dimacs", .extensions = extensions, .claims = gg_dimacs_claims, .read = read_dimacs, .drains = true};
