/* Files of `vertex,position`, for a graph with the ids 1 to 3 unless a test says otherwise. */
#include <stdio.h>
#include <stdlib.h>

#include "reading.h"

static gg_status read_positions(gg_vertex *positions, uint32_t vertices, const char *path, size_t chunk_bytes,
                                gg_error *error) {
    gg_id_map *ids = gg_id_map_counting(vertices, NULL);
    const gg_vertex_request request = {path, vertices, ids, chunk_bytes};
    const gg_job job = {.threads = 1 + (int)(chunk_bytes % 3), .error = error};
    const gg_status status = gg_read_permutation(positions, &request, &job);
    gg_id_map_free(ids);
    return status;
}

static const char *const accepted[] = {
    "vertex,position\n1,2\n2,0\n3,1\n",
    "position,vertex\n0,2\n1,3\n2,1",
    "\xEF\xBB\xBF\"Vertex\",\"Position\"\r\n\"3\",\"1\"\r\n,\r\n\"1\",\"2\"\r\n2,0\r\n",
    "# mine\r\r vertex   position\r1 2\r% 2 9\r2\t0\r3 1 last\r",
    "sep=:\nvertex:position\n1:2\n2:0\n3:1\n",
    "An ordering, by hand\n\nvertex;note;position\n1;a, b;2\n2;\"two\nlines\";0\n3;;1\n",
    ",part,position,vertex\n0,7,2,1\n1,7,0,2\n2,8,1,3\n",
    "vertex\tposition\n1\t2.0\n2\t0\n3\t1e+00\n",
    "vertex | position\n1 | 2\n2 | 0\n3 | 01\n",
};

START_TEST(reads_each_dialect_in_chunks_of_any_size) {
    const char *path = test_file("order.csv", accepted[_i]);
    for (size_t bytes = 0; bytes <= 16; bytes++) {
        gg_vertex positions[3] = {0};
        gg_error error;
        ASSERT_OK(read_positions(positions, 3, path, bytes, &error), error);
        ck_assert(positions[0] == 2 && positions[1] == 0 && positions[2] == 1);
    }
}

#define HEADER "vertex,position\n"

static const struct {
    const char *text, *message;
} refused[] = {
    {"", ":1: expected the header \"vertex,position\""},
    {"1,2\n2,0\n3,1\n", ":1: expected the header \"vertex,position\": without it, an ordering cannot be told"},
    {"# mine\nold,new\n1,2\n2,0\n3,1\n", ":2: expected the header"},
    {"# vertex,position\n1,2\n2,0\n3,1\n", ":1: the header \"# vertex,position\" is a comment"},
    {"vertex,position,position\n1,2,0\n", ":1: two columns are headed \"position\""},
    {HEADER "1,2\n\n2,0\n1,1\n", ":5: vertex 1 has a position already, on line 2"},
    {HEADER "1,2\n2,0\n3,2\n", ":4: position 2 is taken already, on line 2"},
    {HEADER "1,2\n2,2\n3,x\n", ":3: position 2 is taken already"},
    {HEADER "1,x\n2,2\n3,2\n", ":2: the position \"x\" is not a whole number"},
    {HEADER "1,1\n2,3\n3,2\n", ":3: position 3 is past the last, 2; if the positions count from 1"},
    {HEADER "1,0\n2,1\n3,3\n", ":4: position 3 is past the last, 2; number the positions from 0 without gaps"},
    {HEADER "1,4294967296\n", ":2: position 4294967296 is past the last"},
    {HEADER "1,99999999999999999999\n", ":2: the position \"99999999999999999999\" is too large"},
    {HEADER "1,-1\n", ":2: the position \"-1\" is not a whole number from 0"},
    {HEADER "1,0.5\n", ":2: the position \"0.5\" is not a whole number"},
    {HEADER "1,nan\n", ":2: the position \"nan\" is not a whole number"},
    {HEADER "1,0\n2\n", ":3: vertex \"2\" has no position"},
    {HEADER "1,0\n,1\n", ":3: expected an id"},
    {HEADER "1,0\n0,1\n", ":3: no vertex has the id \"0\"; the ids run from 1 to 3"},
    {HEADER "3,0\n1,2\n\n", ":3: the rows end after 2 of 3 vertices, without vertex 2 or position 1"},
    {HEADER, "order.csv: the rows end after 0 of 3 vertices"},
};

START_TEST(names_the_first_fault_and_its_line) {
    const char *path = test_file("order.csv", refused[_i].text);
    const gg_status status = strstr(refused[_i].message, "no vertex has") ? GG_ERROR_NO_SUCH_VERTEX : GG_ERROR_FORMAT;
    for (size_t bytes = 0; bytes <= 8; bytes++) {
        gg_vertex positions[3];
        gg_error error;
        ck_assert_int_eq(read_positions(positions, 3, path, bytes, &error), status);
        ASSERT_HAS(error.message, refused[_i].message);
    }
}

START_TEST(finds_a_repeat_many_chunks_away) {
    enum { VERTICES = 20000, STRIDE = 7919 };
    char *text = calloc(VERTICES + 2, 16);
    gg_vertex *positions = calloc(VERTICES, sizeof *positions);
    char *out = stpcpy(text, HEADER);
    for (int vertex = 0; vertex < VERTICES; vertex++)
        out += sprintf(out, "%d,%d\n", vertex + 1, vertex * STRIDE % VERTICES);
    gg_error error;
    ASSERT_OK(read_positions(positions, VERTICES, test_file("order.csv", text), 1001, &error), error);
    for (gg_vertex vertex = 0; vertex < VERTICES; vertex++)
        ck_assert_uint_eq(positions[vertex], vertex * STRIDE % VERTICES);
    (void)stpcpy(out, "77,5\n");
    ck_assert_int_eq(read_positions(positions, VERTICES, test_file("more.csv", text), 1001, &error), GG_ERROR_FORMAT);
    ASSERT_HAS(error.message, ":20002: vertex 77 has a position already, on line 78");
    free(positions);
    free(text);
}

Suite *test_suite(void) {
    Suite *suite = suite_create("permutation");
    TCase *tests = test_case(suite, "permutation");
    tcase_add_loop_test(tests, reads_each_dialect_in_chunks_of_any_size, 0, GG_LENGTH(accepted));
    tcase_add_loop_test(tests, names_the_first_fault_and_its_line, 0, GG_LENGTH(refused));
    tcase_add_test(tests, finds_a_repeat_many_chunks_away);
    return suite;
}
