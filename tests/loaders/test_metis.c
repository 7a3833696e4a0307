/* Reading METIS. */
#include "reading.h"

#include <stdio.h>

#include "loaders/scanner.h"

static const manner told = {.name = "a", .format = "metis"};

static const struct {
    const char *text, *edges;
    uint32_t vertices;
    const char *note;
} accepted[] = {
    {"3 2\n2\n1 3\n2\n", "1>2 2>3", 3, ""},
    {"0 0\n", "", 0, ""},
    {"3 0\n\n\n\n", "", 3, ""},
    {"% a\n\n 5 2 0\n% b\n\n4\t5 \n \n % c\n2\n+2\n\n\n% d\n\n", "2>4 2>5", 5, ""},
    {"\xEF\xBB\xBF"
     "4 1 000\r\n\r\n4\r\n\r\n2",
     "2>4", 4, ""},
    {"4 1\r\r4\r\r2\r", "2>4", 4, ""},
    {"4 1\n2\n1\n", "1>2", 4, "the lines end at vertex 2 of 4"},
    {"3 2 1\n2 7\n1 7 3 -.5\n2 -0.5\n", "1>2 2>3", 3, ""},
    {"3 1 10\n9 3\n0\n7 1\n", "1>3", 3, ""},
    {"3 1 011 2\n9 9 3 5\n0 0\n7 7 1 5\n", "1>3", 3, ""},
    {"2 1 111 2\n1 2 3 2 5\n1 2 3 1 5\n", "1>2", 2, ""},
    {"3 1 100\n1 3\n2\n3 1\n", "1>3", 3, ""},
    {"3 1 100\n0 3\n99\n3 1\n", "1>3", 3, ""},
    {"3 6 100\n1 1 3 3\n\n1 1\n", "1>1 1>1 1>3 1>3", 3, "FMT 100 means loops"},
    {"2 2\n1 2\n1\n", "1>1 1>2", 2, ""},
    {"2 2\n1 2 1\n1\n", "1>1 1>2", 2, ""},
    {"2 2\n2 2\n1 1\n", "1>2 1>2", 2, ""},
};

START_TEST(reads_every_kind_with_a_border_at_every_byte) {
    const char *text = accepted[_i].text;
    for (size_t bytes = 1; bytes <= strlen(text); bytes++) {
        const manner how = {.format = "metis", .threads = 3, .chunk_bytes = bytes, .piped = bytes % 2};
        assert_edges(text, how, accepted[_i].edges);
    }
    gg_reading reading = read_text(text, (manner){.name = "a.metis"});
    ck_assert_str_eq(reading.format, "metis");
    ck_assert_uint_eq(reading.edges.vertices, accepted[_i].vertices);
    ck_assert(reading.direction == GG_UNDIRECTED && gg_id_map_is_counting(reading.ids) && !reading.weighted);
    ASSERT_HAS(reading.detected.notes, accepted[_i].note);
    ck_assert(!*accepted[_i].note == !*reading.detected.notes);
    gg_reading_release(&reading);
}

static const struct {
    const char *text, *where, *what;
} damaged[] = {
    {"% only\n", "a:1: ", "ends before the METIS header"},
    {"3\n", ":1: ", "lacks the count of edges"},
    {"3 2 2\n", ":1: ", "FMT is up to three digits"},
    {"3 2 1 2\n", ":1: ", "NCON"},
    {"3 2 10 1 1\n", ":1: ", "more than four"},
    {"3 x\n", ":1: ", "--format edges"},
    {"3 2\n2\n% c\n1 3\n\n", ":4: ", "vertex 2 lists 3, which does not list it"},
    {"3 2\n2\n1\n\n% c\n", ":1: ", "declares 2 edges and the file has 1"},
    {"3 2\n2\n1\n% c\n2\n", ":5: ", "vertex 3 lists 2, which does not list it"},
    {"4 2\n2\n3\n4\n1\n", ":2: ", "vertex 1 lists 2, which does not"},
    {"2 1\n2\n1 1\n", ":3: ", "vertex 2 lists 1 more often (2 times) than line 2"},
    {"% c\n3 1\n2\n1 3\n2\n", ":2: ", "declares 1 edges and the file has 2"},
    {"3 4\n2\n1 3\n2\n", ":1: ", "counts once"},
    {"4 3\n2\n1 3\n", ":1: the header declares 4 vertices and 3 edges, and the file has 2 lines", "cut off"},
    {"2000000000 1\n2\n1\n", ":1: ", "2000000000 vertices"},
    {"2 18446744073709551615\n2\n1\n", ":1: ", "18446744073709551615 edges and the file has 1"},
    {"2 1\n2\n1\n\n% c\n1\nx\n", ":6: ", "the line of vertex 4 and the header declares 2"},
    {"3 2\n1\n0 2\n1\n", ":3: ", "0-based"},
    {"3 2\n2\n1 4\n2\n", ":3: ", "\"4\" is out of the range 1 to 3"},
    {"3 2\n2\n1 4294967299\n2\n", ":3: ", "out of the range"},
    {"3 2\n2\n1 -3\n2\n", ":3: ", "out of the range"},
    {"3 2\n2\n1 3.0\n2\n", ":3: ", "expected a vertex, found \"3.0\""},
    {"2 1 1\n2 5\n1", ":3: ", "the neighbour \"1\" has no weight"},
    {"2 1 1\n2 5\n1 5x\n", ":3: ", "\"5x\" is not a number"},
    {"2 1 10 2\n1 1 2\n1\n", ":3: ", "announces 2 numbers"},
    {"2 1 10\n1 2\nx 1\n", ":3: ", "not a number"},
};

START_TEST(refuses_damage_at_the_same_line_wherever_the_borders_are) {
    manner how = {.name = "a", .format = "metis", .threads = 3};
    for (how.chunk_bytes = 1; how.chunk_bytes <= strlen(damaged[_i].text); how.chunk_bytes++)
        assert_refused(damaged[_i].text, how, GG_ERROR_FORMAT, damaged[_i].where, damaged[_i].what);
}

START_TEST(refuses_what_cannot_apply) {
    assert_refused("2147483648 0\n", told, GG_ERROR_LIMIT, ":1: ", "2147483647");
    assert_refused("2 1\n2\n1\n", (manner){.bipartite = true}, GG_ERROR_ARGUMENT, "METIS", "drop --bipartite");
}

START_TEST(keeps_weights_as_asked) {
    const char *const weighted = "3 2 11\n4 2 7\n4 1 7.0 3 -.5\n4 2 -5e-1\n";
    manner how = {.name = "a.graph", .weights = GG_ANY_WEIGHTS};
    gg_reading reading = read_text(weighted, how);
    ck_assert(reading.weighted && reading.edges.blocks[0].weights[0] == 7 && reading.edges.blocks[0].weights[1] == -.5);
    ASSERT_HAS(reading.detected.notes, "weights of the vertices were left out");
    gg_reading_release(&reading);
    reading = read_text("2 1\n2\n1\n", how);
    ck_assert(!reading.weighted && !reading.edges.blocks[0].weights);
    gg_reading_release(&reading);

    how.weights = GG_NEED_WEIGHTS;
    reading = read_text("2 1\n2\n1\n", how);
    ck_assert(reading.weighted && reading.weightless_rows == 1 && reading.edges.blocks[0].weights[0] == 1);
    gg_reading_release(&reading);
    assert_refused(weighted, how, GG_ERROR_FORMAT, ":3: ", "negative");
    assert_refused("2 1 1\n2 3\n%\n1 4\n", how, GG_ERROR_FORMAT, ":2: ", "1 and 2 has another weight on line 4");
}

enum { VERTICES = 24 };

static char *spell_metis(uint64_t weights[VERTICES][VERTICES], size_t edges, uint64_t *seed) {
    char *text = calloc((size_t)VERTICES * VERTICES, 16);
    char *out = text + sprintf(text, "%d %zu 1\n", VERTICES, edges);
    for (size_t u = 0; u < VERTICES; u++) {
        out = stpcpy(out, test_random(seed, 5) ? "" : "% remark\n");
        for (size_t i = 0, start = test_random(seed, VERTICES); i < VERTICES; i++) {
            const size_t v = (start + i) % VERTICES;
            if (weights[u][v])
                out += sprintf(out, "%zu %u ", v + 1, (unsigned)weights[u][v]);
        }
        out = stpcpy(out, test_random(seed, 2) ? "\n" : "\r\n");
    }
    return text;
}

START_TEST(reads_each_edge_of_a_random_graph_once) {
    uint64_t seed = 1 + (uint64_t)_i;
    uint64_t weights[VERTICES][VERTICES] = {0};
    size_t edges = 0;
    for (size_t u = 0; u < VERTICES; u++)
        for (size_t v = 0; v < u; v++)
            if (test_random(&seed, 8) == 0) {
                weights[u][v] = weights[v][u] = 1 + test_random(&seed, 999);
                edges++;
            }
    char *text = spell_metis(weights, edges, &seed);
    manner how = {.weights = GG_NEED_WEIGHTS, .threads = 2};
    for (how.chunk_bytes = 1; how.chunk_bytes <= strlen(text); how.chunk_bytes++) {
        gg_reading reading = read_text(text, how);
        bool seen[VERTICES][VERTICES] = {0};
        size_t right = 0;
        for (size_t b = 0; b < reading.edges.block_count; b++) {
            const gg_edge_block block = reading.edges.blocks[b];
            for (size_t i = 0; i < block.count; i++) {
                const gg_edge e = block.edges[i];
                right += e.from < e.to && !seen[e.from][e.to] && block.weights[i] == (double)weights[e.from][e.to];
                seen[e.from][e.to] = true;
            }
        }
        ck_assert(right == edges && gg_edge_list_count(&reading.edges) == edges);
        gg_reading_release(&reading);
    }
    free(text);
}

static char *spell_star(size_t leaves) {
    char *text = calloc(leaves, 12);
    char *out = text + sprintf(text, "%zu %zu\n", leaves + 1, leaves);
    for (size_t leaf = 2; leaf <= leaves + 1; leaf++)
        out += sprintf(out, "%zu ", leaf);
    for (size_t leaf = 0; leaf < leaves; leaf++)
        out = stpcpy(out, "\n1");
    return text;
}

START_TEST(reads_a_hub_of_millions_up_to_the_limit_of_a_line) {
    const manner how = {.threads = 2, .piped = _i};
    char *text = spell_star(2500000);
    gg_reading reading = read_text(text, how);
    ck_assert_str_eq(reading.format, "metis");
    ck_assert_uint_eq(gg_edge_list_count(&reading.edges), 2500000);
    gg_reading_release(&reading);
    free(text);
    text = calloc(GG_MAX_LIST_BYTES + 16, 1);
    memset(stpcpy(text, "2 1\n2"), ' ', GG_MAX_LIST_BYTES);
    assert_refused(text, (manner){.format = "metis", .threads = 2, .piped = _i}, GG_ERROR_LIMIT,
                   ":2: the neighbours of this vertex", "as an edge list");
    free(text);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("metis");
    TCase *tests = test_case(suite, "metis");
    tcase_add_loop_test(tests, reads_every_kind_with_a_border_at_every_byte, 0, GG_LENGTH(accepted));
    tcase_add_loop_test(tests, refuses_damage_at_the_same_line_wherever_the_borders_are, 0, GG_LENGTH(damaged));
    tcase_add_test(tests, refuses_what_cannot_apply);
    tcase_add_test(tests, keeps_weights_as_asked);
    tcase_add_loop_test(tests, reads_each_edge_of_a_random_graph_once, 0, 2);
    tcase_add_loop_test(tests, reads_a_hub_of_millions_up_to_the_limit_of_a_line, 0, 2);
    return suite;
}
