/* Files of `vertex[,weight]`, for a graph with the ids 1 to 3. */
#include "reading.h"

static gg_status read_weights(double *weights, const char *path, size_t chunk_bytes, gg_error *error) {
    gg_id_map *ids = gg_id_map_counting(3, NULL);
    const gg_vertex_request request = {path, 3, ids, chunk_bytes};
    const gg_job job = {.threads = 1 + (int)chunk_bytes % 2, .error = error};
    const gg_status status = gg_read_vertex_weights(weights, &request, &job);
    gg_id_map_free(ids);
    return status;
}

static const struct {
    const char *text;
    double weights[3];
} accepted[] = {
    {"1\n3\n1", {2, 0, 1}},
    {"vertex,rank\n1,0.25\n2,0\n3,7.5e-01\n", {0.25, 0, 0.75}},
    {"\xEF\xBB\xBF\"Node id\",\"Weight\"\r\n\"1\",\"2\"\r\n,\r\n\"\",\"\"\r\n\"3\",\"\"\r\n", {2, 0, 1}},
    {"# seeds\r\r  1   2  note\r% 2 9\r\t3\t4\r", {2, 0, 4}},
    {"\"# a, b\",\n1 , 2 , \"x, \"\"y\"\"\"\n2,3,12\" pipe\n", {2, 3, 0}},
    {"sep=;\nKnoten;Gewicht\n1;0,5\n;\n2;1,250;x\n3;1,5E-1\n", {0.5, 1.25, 0.15}},
    {"1\t1,250\n2\t\t9\n3\t0,5\n", {1.25, 1, 0.5}},
    {"1,\"0,5\"\n", {0.5, 0, 0}},
    {"1;1.250\n", {1.25, 0, 0}},
    {"1,2,3\n2,4,5\n", {2, 4, 0}},
    {"node id,full name,weight\n1,A b,4\n2,c\n", {4, 1, 0}},
    {"node id weight\n1 4\n", {4, 0, 0}},
    {",0\n2,3\n", {0, 0, 1}},
    {",vertex,weight\n1,3,0.5\n", {0, 0, 0.5}},
    {"\tnode\n1\t3\n", {0, 0, 1}},
    {"weight;page\n0,5;2\n;3\n", {0, 0.5, 1}},
    {"full name,rank,vertex\nA b,2,1\n", {2, 0, 0}},
    {"Seeds\nvertex,weight\n1,3\n", {3, 0, 0}},
    {"1,2,\"two\n3 lines\"\n", {2, 0, 0}},
    {"1,weight\n2,5\n", {0, 5, 0}},
};

START_TEST(reads_each_dialect_in_chunks_of_any_size) {
    const char *path = test_file("seeds.csv", accepted[_i].text);
    for (size_t bytes = 0; bytes <= 16; bytes++) {
        double weights[3] = {9, 9, 9};
        gg_error error;
        ASSERT_OK(read_weights(weights, path, bytes, &error), error);
        ck_assert_mem_eq(weights, accepted[_i].weights, sizeof weights);
    }
}

static const struct {
    const char *text;
    gg_status status;
    const char *message;
} refused[] = {
    {"4,1\n1,1\n", GG_ERROR_NO_SUCH_VERTEX, ":1: no vertex has the id \"4\"; the ids run from 1 to 3"},
    {"1.0,1\n2,1\n", GG_ERROR_NO_SUCH_VERTEX, ":1: no vertex has the id \"1.0\""},
    {"L:1\n2\n", GG_ERROR_NO_SUCH_VERTEX, ":1: no vertex has the id \"L:1\""},
    {"vertex\n1\n\nbob\n", GG_ERROR_NO_SUCH_VERTEX, ":4: no vertex has the id \"bob\""},
    {"1,1\n,2\n", GG_ERROR_FORMAT, ":2: expected an id"},
    {"1\t1\n\t2\n", GG_ERROR_FORMAT, ":2: expected an id"},
    {"1,-1\n2,1\n", GG_ERROR_FORMAT, ":1: the weight \"-1\" is negative"},
    {"1,nan\n2,1\n", GG_ERROR_FORMAT, ":1: the weight \"nan\" is not finite"},
    {"1,NA\n2,1\n", GG_ERROR_FORMAT, ":1: the weight \"NA\" is not a number"},
    {"1,1\n2,heavy\n", GG_ERROR_FORMAT, ":2: the weight \"heavy\" is not a number"},
    {"1;1.250,5\n", GG_ERROR_FORMAT, ":1: the weight \"1.250,5\" is not a number"},
    {"1,1e308\n2,1\n1,1e308\n", GG_ERROR_FORMAT, ":3: the weights of this vertex add up"},
    {"vertex,weight\n1,2\n2,0,5\n", GG_ERROR_FORMAT, ":3: \"0,5\" is a weight with a decimal comma, or two columns"},
    {"1\t2\n2\t1,250\n", GG_ERROR_FORMAT, ":2: the comma in the weight may be"},
    {"1;1.250\n2;0,5\n", GG_ERROR_FORMAT, ":1: the point in the weight may be a thousands separator, since line 2"},
    {"1,2,\"two\n3 lines\n", GG_ERROR_FORMAT, ":1: a quote opens in this row and is never closed"},
    {"1,abc\n2,1\n", GG_ERROR_FORMAT, ":1: "},
    {"1,0\n2,0.0\n", GG_ERROR_FORMAT, "seeds.csv: all weights are zero"},
    {"vertex,weight\n", GG_ERROR_FORMAT, "seeds.csv: the file names no vertex"},
    {"", GG_ERROR_FORMAT, "seeds.csv: the file names no vertex"},
    {"\xFF\xFE\x31", GG_ERROR_FORMAT, "UTF-16LE text is cut off inside a character"},
};

START_TEST(names_the_line_and_the_cause) {
    const char *path = test_file("seeds.csv", refused[_i].text);
    for (size_t bytes = 0; bytes <= 8; bytes++) {
        double weights[3];
        gg_error error;
        ck_assert_int_eq(read_weights(weights, path, bytes, &error), refused[_i].status);
        ASSERT_HAS(error.message, refused[_i].message);
    }
}

Suite *test_suite(void) {
    Suite *suite = suite_create("vertex_weights");
    TCase *tests = test_case(suite, "vertex_weights");
    tcase_add_loop_test(tests, reads_each_dialect_in_chunks_of_any_size, 0, GG_LENGTH(accepted));
    tcase_add_loop_test(tests, names_the_line_and_the_cause, 0, GG_LENGTH(refused));
    return suite;
}
