/* Figures that change if a graph, the folder of outputs or the process's open files do. */
#ifndef GG_TESTS_FAULTS_STATE_H
#define GG_TESTS_FAULTS_STATE_H

#include <gpugraph/gpugraph.h>

/* Of its ids, rows and weights, whatever its ordering; 0 if they cannot be had. */
uint64_t hash_graph(gg_graph *graph);

/* Of the names and contents of all files in test_path("out"). */
uint64_t hash_outputs(void);

/* Empties that folder. Unless `output` is NULL, it then gets an earlier file of that name, with both side files. */
void reset_outputs(const char *output);

/* Of pipes and of files under test_path(). A GPU's driver opens others as it sees fit. */
size_t count_descriptors(void);

#endif
