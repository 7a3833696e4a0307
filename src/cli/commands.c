#include "commands.h"

#include <string.h>

#include "message.h"

/* In the order of the help. */
/* clang-format off */
#define COMMANDS(each)                                                                                                 \
    each(bfs)                                                                                                          \
    each(sssp)                                                                                                         \
    each(pagerank)                                                                                                     \
    each(katz)                                                                                                         \
    each(eigenvector)                                                                                                  \
    each(betweenness)                                                                                                  \
    each(communities)                                                                                                  \
    each(components)                                                                                                   \
    each(cores)                                                                                                        \
    each(triangles)                                                                                                    \
    each(clustering)                                                                                                   \
    each(info)                                                                                                         \
    each(convert)                                                                                                      \
    each(generate)                                                                                                     \
    each(reorder)                                                                                                      \
    each(study)                                                                                                        \
    each(bench)                                                                                                        \
    each(devices)
/* clang-format on */

#define DECLARE(name) extern const command name##_command;
#define LIST(name) &name##_command,

COMMANDS(DECLARE)
static const command *const commands[] = {COMMANDS(LIST) NULL};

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
