/* Each allocation, mapping, thread and file operation fails in turn, through load, reorder, run and write. */
#include <stdio.h>
#include <stdlib.h>

#include "base/arithmetic.h"
#include "core/any.h"
#include "faults/trial.h"
#include "loaders/packed_samples.h"
#include "support/support.h"

enum { SMALL = 6, LARGE = 13, BUDGET = 32 << 20 };

#define CPU .before = {.backend = GG_BACKEND_CPU}, .during = {.backend = GG_BACKEND_CPU}

static const char *const formats[] = {"mtx", "edges", "csv", "tsv", "metis", "dimacs", "adjacency", "ggr"};

static const struct {
    const char *name, *text;
    gg_load_options options;
} texts[] = {
    {"words.csv", "from,to,weight\n\"a,\"\"b\"\"\",c,1\nc,d,2\nc,d,3\n7,a,\n", {.weights = true}},
    {"first.csv",
     "a;b;2\nb;a;3\na;b;4\n",
     {.weights = true, .duplicates = GG_DUPLICATES_FIRST, .direction = GG_UNDIRECTED}},
    {"sparse.el", "1 900000000000\n900000000000 -5\n-5 1\n", {.reverse = true, .wide_index = true}},
    {"mixed.el", "1 2\n2 3\n3 x\n", {.vertices = "vertices.csv"}},
    {"more.el", "1 2\n2 3\n", {.vertices = "vertices.csv"}},
    {"sides.el", "% bip unweighted\n1 1\n1 2\n2 1\n", {0}},
    {"sides.csv", "source,target\na,a\na,b\n", {.bipartite = true}},
    {"words.adj", "a b c\nb\nc d\n", {.format = "adjacency"}},
    {"dense.mtx", "%%MatrixMarket matrix array real general\n2 2\n0\n1.5\n2\n0\n", {.any_weights = true}},
    {"wide.mtx", "%%MatrixMarket matrix coordinate pattern general\n2 3 2\n1 3\n2 1\n", {.bipartite = true}},
};

static void sweep_loaders(trial plan, bool boundable) {
    step *const loaders[] = {load_file, load_pipe, load_bounded};
    const char *const names[] = {"loading", "loading from a pipe", "loading within a budget"};
    for (size_t i = 0; i < 2U + boundable; i++) {
        plan.name = names[i];
        plan.steps[0] = loaders[i];
        plan.budget = BUDGET;
        plan.sampled = i > 0;
        sweep(&plan);
    }
    plan.name = "loading within the machine's memory";
    plan.budget = 0;
    if (boundable)
        sweep(&plan);
}

START_TEST(loading_each_format) {
    for (size_t i = 0; i < GG_LENGTH(formats); i++) {
        const bool weights = strcmp(formats[i], "adjacency") != 0;
        const bool snapshot = strcmp(formats[i], "ggr") == 0;
        const gg_load_options options = {.format = strcmp(formats[i], "tsv") ? formats[i] : NULL, .weights = weights};
        perform(&(trial){.steps = {generate, write_graph},
                         .generator = "grid",
                         .scale = SMALL,
                         .load = options,
                         .output = formats[i],
                         .write.format = formats[i]});
        sweep_loaders((trial){CPU, .input = formats[i], .load = options},
                      !snapshot && strcmp(formats[i], "metis") != 0);
    }
    (void)test_file("vertices.csv", "vertex\n9\n1\n");
    for (size_t i = 0; i < GG_LENGTH(texts); i++) {
        (void)test_file(texts[i].name, texts[i].text);
        sweep_loaders((trial){CPU, .input = texts[i].name, .load = texts[i].options}, !strstr(texts[i].text, "array"));
    }
    ck_assert(sweeps_passed("formats"));
}
END_TEST

START_TEST(loading_snapshots) {
    const gg_load_options readings[] = {
        {0}, {.weights = true}, {.weights = true, .reverse = true}, {.direction = GG_UNDIRECTED}, {.wide_index = true}};
    const gg_type id_types[] = {0, GG_UINT64, GG_TEXT};
    for (size_t i = 0; i < GG_LENGTH(id_types); i++) {
        perform(&(trial){.steps = {from_edges, reorder, write_graph},
                         .scale = SMALL,
                         .id_type = id_types[i],
                         .load.weights = true,
                         .ordering = i ? "degree" : "identity",
                         .output = "g.ggr"});
        for (size_t j = 0; j < GG_LENGTH(readings); j++)
            sweep_loaders((trial){CPU, .input = "g.ggr", .load = readings[j]}, false);
        sweep(&(trial){.name = "reordering a snapshot",
                       .steps = {load_file, reorder},
                       CPU,
                       .input = "g.ggr",
                       .ordering = "random"});
    }
    ck_assert(sweeps_passed("snapshots"));
}
END_TEST

START_TEST(loading_each_packing) {
    (void)test_file_bytes("utf16", "\xFF\xFE\x31\0 \0\x32\0", 8);
    sweep_loaders((trial){CPU, .input = "utf16"}, true);
    for (size_t i = 0; i < GG_LENGTH(samples); i++) {
        const bytes file = sample(i);
        gg_graph *graph = NULL;
        const gg_status status =
            gg_graph_load(&graph, test_file_bytes(samples[i].packing, file.at, file.length), NULL, NULL);
        gg_graph_free(graph);
        if (status == GG_OK) /* this build may lack the library */
            sweep_loaders((trial){CPU, .input = samples[i].packing}, false);
    }
    ck_assert(sweeps_passed("packings"));
}
END_TEST

START_TEST(making_graphs_in_memory) {
    const gg_type id_types[] = {0, GG_INT64, GG_UINT64, GG_TEXT};
    const gg_load_options readings[] = {{0}, {.weights = true, .direction = GG_UNDIRECTED, .wide_index = true}};
    for (size_t j = 0; j < GG_LENGTH(readings); j++) {
        for (size_t i = 0; gg_generator_at(i); i++)
            sweep(&(trial){.name = "generating",
                           .steps = {generate},
                           CPU,
                           .generator = gg_generator_at(i),
                           .scale = SMALL,
                           .load = readings[j]});
        for (size_t i = 0; i < GG_LENGTH(id_types); i++)
            sweep(&(trial){.name = "from edges",
                           .steps = {from_edges},
                           CPU,
                           .scale = SMALL,
                           .id_type = id_types[i],
                           .load = readings[j]});
        sweep(&(trial){.name = "from rows", .steps = {from_csr}, CPU, .scale = SMALL, .load = readings[j]});
    }
    for (size_t i = 1; i < GG_LENGTH(id_types); i++)
        sweep(&(trial){.name = "from two sides",
                       .steps = {from_edges},
                       CPU,
                       .scale = SMALL,
                       .id_type = id_types[i],
                       .load.bipartite = true});
    ck_assert(sweeps_passed("arrays and generators"));
}
END_TEST

START_TEST(reordering) {
    sweep_orderings(
        (trial){.name = "reordering", .steps = {from_edges, reorder}, CPU, .scale = SMALL, .load.weights = true});
    sweep_orderings((trial){
        .name = "reordering again", .steps = {generate, reorder, reorder}, CPU, .generator = "kron", .scale = SMALL});
    const gg_reorder_options metis = {.struct_size = sizeof metis, .method = "metis"};
    if (gg_reorder_check(&metis, NULL) == GG_OK)
        sweep(&(trial){.name = "reordering in a child",
                       .steps = {from_edges, reorder},
                       CPU,
                       .phase = "",
                       .scale = SMALL,
                       .ordering = "metis"});
    ck_assert(sweeps_passed("orderings"));
}
END_TEST

START_TEST(running) {
    for (gg_algorithm algorithm = 0; algorithm < (gg_algorithm)ANY_ALGORITHMS; algorithm++) {
        trial plan = {.name = "running",
                      .steps = {from_edges, run},
                      CPU,
                      .scale = SMALL,
                      .load.weights = true,
                      .algorithm = algorithm};
        sweep_strategies(plan, GG_BACKEND_CPU);
        trial traced = {.name = "tracing",
                        .steps = {generate, reorder, run},
                        CPU,
                        .generator = "kron",
                        .scale = SMALL,
                        .load.weights = true,
                        .ordering = "degree",
                        .algorithm = algorithm};
        traced.during.trace = true;
        traced.during.repeat = 2;
        sweep_strategies(traced, GG_BACKEND_CPU);
        sweep(&(trial){.name = "verifying",
                       .steps = {from_edges, reorder, run, verify},
                       CPU,
                       .scale = SMALL,
                       .load.weights = true,
                       .algorithm = algorithm});
        sweep(&(trial){.name = "writing a result",
                       .steps = {from_edges, run, write_result},
                       CPU,
                       .scale = SMALL,
                       .id_type = GG_TEXT,
                       .algorithm = algorithm,
                       .output = "out/result.csv"});
    }
    ck_assert(sweeps_passed("algorithms"));
}
END_TEST

START_TEST(asking_about_a_graph) {
    step *const questions[] = {measure, list_ids, copy_rows, read_permutation, read_weights};
    const gg_type id_types[] = {0, GG_TEXT};
    for (size_t j = 0; j < GG_LENGTH(id_types); j++) {
        trial plan = {.name = "asking",
                      .steps = {from_edges, reorder, write_permutation},
                      CPU,
                      .scale = SMALL,
                      .id_type = id_types[j],
                      .load.weights = true,
                      .output = "positions.csv"};
        perform(&plan);
        plan.input = plan.output;
        plan.output = NULL;
        for (size_t i = 0; i < GG_LENGTH(questions); i++) {
            plan.steps[2] = questions[i];
            sweep(&plan);
        }
    }
    ck_assert(sweeps_passed("questions"));
}
END_TEST

START_TEST(writing) {
    for (size_t i = 0; i < GG_LENGTH(formats); i++) {
        const bool plain = strcmp(formats[i], "metis") == 0 || strcmp(formats[i], "adjacency") == 0;
        trial plan = {.name = formats[i],
                      .steps = {generate, reorder, write_graph},
                      CPU,
                      .generator = "kron",
                      .scale = SMALL,
                      .load.weights = !plain,
                      .output = "out/graph",
                      .write.format = formats[i]};
        sweep(&plan);
        plan.write.by_position = true;
        sweep(&plan);
        if (strcmp(formats[i], "metis") != 0) /* which holds no loop */
            sweep(&(trial){.name = formats[i],
                           .steps = {from_edges, write_graph},
                           CPU,
                           .scale = SMALL,
                           .id_type = GG_TEXT,
                           .output = "out/graph",
                           .write.format = formats[i]});
    }
    (void)test_file("g.el", "a b 1\nb c 2\nb c 3\n");
    sweep(&(trial){.name = "writing within a budget",
                   .steps = {load_bounded, write_graph},
                   CPU,
                   .input = "g.el",
                   .load.weights = true,
                   .budget = BUDGET,
                   .output = "out/g.ggr"});
    step *const writers[] = {write_permutation, write_degrees, write_bytes};
    for (size_t i = 0; i < GG_LENGTH(writers); i++)
        sweep(&(trial){.name = "writing a table",
                       .steps = {from_edges, reorder, writers[i]},
                       CPU,
                       .scale = SMALL,
                       .output = "out/t.csv"});
    ck_assert(sweeps_passed("writers"));
}
END_TEST

/* These are large enough for threads to share the work, and so to fail apart. */
START_TEST(working_in_a_team) {
    trial plan = {.name = "a team",
                  .steps = {from_edges, write_graph},
                  .before = {.backend = GG_BACKEND_CPU},
                  .during = {.backend = GG_BACKEND_CPU, .threads = 3},
                  .sampled = true,
                  .scale = LARGE,
                  .id_type = GG_TEXT,
                  .load.weights = true,
                  .output = "team.csv"};
    perform(&plan);
    plan.input = plan.output;
    plan.output = NULL;
    plan.steps[0] = load_file;
    plan.steps[1] = NULL;
    sweep(&plan);
    plan.id_type = 0;
    plan.steps[0] = from_edges;
    plan.steps[1] = run;
    plan.load.direction = GG_UNDIRECTED;
    const gg_algorithm allocating[] = {GG_ALGORITHM_SSSP, GG_ALGORITHM_COMMUNITIES};
    for (size_t i = 0; i < GG_LENGTH(allocating); i++) {
        plan.algorithm = allocating[i];
        sweep(&plan);
    }
    ck_assert(sweeps_passed("teams"));
}
END_TEST

Suite *test_suite(void) {
    Suite *suite = suite_create("host faults");
    TCase *loading = test_case(suite, "load");
    tcase_add_test(loading, loading_each_format);
    tcase_add_test(loading, loading_snapshots);
    tcase_add_test(loading, loading_each_packing);
    tcase_add_test(loading, making_graphs_in_memory);
    tcase_add_test(test_case(suite, "reorder"), reordering);
    TCase *runs = test_case(suite, "run");
    tcase_add_test(runs, running);
    tcase_add_test(runs, asking_about_a_graph);
    tcase_add_test(test_case(suite, "write"), writing);
    tcase_add_test(test_case(suite, "large"), working_in_a_team);
    return suite;
}
