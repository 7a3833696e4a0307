#include "faults/state.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "faults/trial.h"
#include "support/support.h"

static uint64_t hash_ids(uint64_t hash, gg_graph *graph) {
    gg_array ids;
    if (gg_graph_ids(&ids, graph, NULL) != GG_OK)
        return 0;
    return hash_bytes(hash, ids.values, ids.offsets ? (size_t)ids.offsets[ids.count] : ids.count * sizeof(uint64_t));
}

uint64_t hash_graph(gg_graph *graph) {
    static const gg_execution alone = {.struct_size = sizeof alone, .threads = 1};
    const gg_graph_info *info = gg_graph_describe(graph);
    const size_t bytes = (info->vertices + 1) * sizeof(uint64_t) + info->arcs * (sizeof(double) + sizeof(gg_vertex));
    uint64_t *offsets = calloc(bytes, 1);
    double *weights = (double *)(offsets + info->vertices + 1);
    gg_vertex *targets = (gg_vertex *)(weights + info->arcs);
    const bool copied =
        gg_graph_to_csr(offsets, targets, info->weighted ? weights : NULL, graph, &alone, NULL) == GG_OK;
    const uint64_t census[] = {info->edges, info->loops, info->duplicates, info->directed, info->max_degree_vertex};
    const uint64_t hash = hash_bytes(hash_bytes(0, census, sizeof census), offsets, bytes);
    free(offsets);
    return copied ? hash_ids(hash, graph) : 0;
}

static uint64_t sum_over(const char *path, uint64_t (*visit)(int folder, const char *name)) {
    DIR *folder = opendir(path);
    uint64_t sum = 0;
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            sum += visit(dirfd(folder), entry->d_name);
    if (folder)
        (void)closedir(folder);
    return sum;
}

static uint64_t hash_file(int folder, const char *name) {
    static char block[1 << 16];
    uint64_t hash = hash_bytes(0, name, strlen(name));
    const int file = openat(folder, name, O_RDONLY | O_CLOEXEC);
    for (ssize_t got; (got = read(file, block, sizeof block)) > 0;)
        hash = hash_bytes(hash, block, (size_t)got);
    (void)close(file);
    return hash;
}

uint64_t hash_outputs(void) {
    return sum_over(test_path("out"), hash_file);
}

static uint64_t remove_file(int folder, const char *name) {
    return unlinkat(folder, name, 0) == 0;
}

void reset_outputs(const char *output) {
    static const char *const earlier[][2] = {
        {"", "earlier\n"}, {GG_ID_MAP_SUFFIX, "number,id\n1,earlier\n"}, {GG_VERTICES_SUFFIX, "vertex\nearlier\n"}};
    (void)mkdir(test_path("out"), 0700);
    (void)sum_over(test_path("out"), remove_file);
    for (size_t i = 0; output && i < 3; i++) {
        char name[PATH_MAX];
        (void)snprintf(name, sizeof name, "%s%s", output, earlier[i][0]);
        (void)test_file(name, earlier[i][1]);
    }
}

static uint64_t is_ours(int folder, const char *name) {
    char target[PATH_MAX] = "";
    (void)!readlinkat(folder, name, target, sizeof target - 1);
    return strstr(target, test_path("")) || strstr(target, "pipe:");
}

size_t count_descriptors(void) {
    return sum_over("/proc/self/fd", is_ours);
}
