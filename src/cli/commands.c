#include "commands.h"

#include <string.h>

#include "message.h"

extern const command bfs_command, pagerank_command, components_command, info_command, convert_command, generate_command,
    reorder_command, study_command, bench_command, devices_command;
extern const command katz_command, eigenvector_command, communities_command, cores_command, sssp_command;
extern const command betweenness_command, triangles_command, clustering_command;

static const command *const commands[] = {&bfs_command,
                                          &sssp_command,
                                          &pagerank_command,
                                          &katz_command,
                                          &eigenvector_command,
                                          &betweenness_command,
                                          &communities_command,
                                          &components_command,
                                          &cores_command,
                                          &triangles_command,
                                          &clustering_command,
                                          &info_command,
                                          &convert_command,
                                          &generate_command,
                                          &reorder_command,
                                          &study_command,
                                          &bench_command,
                                          &devices_command,
                                          NULL};

const command *command_at(size_t index) {
    return commands[index];
}

const command *algorithm_at(size_t index) {
    for (size_t i = 0; commands[i]; i++)
        for (const command *each = commands[i]; each && each->algorithm; each = each->variant)
            if (index-- == 0)
                return each;
    return NULL;
}

const char *word_of(const command *topic) {
    return topic->base ? topic->base->name : topic->name;
}

gg_status command_find(const command **out, const char *name, gg_error *error) {
    for (size_t i = 0; commands[i]; i++) {
        if (strcmp(commands[i]->name, name) == 0) {
            *out = commands[i];
            return GG_OK;
        }
    }
    return MISUSE(error, "unknown command \"%s\"; `gpugraph --help` lists the commands", name);
}
