/* The table of orderings. */
#include <string.h>

#include "base/error.h"
#include "base/text.h"
#include "reorder/ordering.h"

/* The two that the others are compared with come first, and the slowest last. */
/* clang-format off */
#define ORDERERS(each)                                                                                                 \
    each(identity)                                                                                                     \
    each(random)                                                                                                       \
    each(degree)                                                                                                       \
    each(hub_cluster)                                                                                                  \
    each(boba)                                                                                                         \
    each(bfs)                                                                                                          \
    each(rcm)                                                                                                          \
    each(rabbit)                                                                                                       \
    each(metis)                                                                                                        \
    each(nested_dissection)
/* clang-format on */

#define DECLARE(name) extern const gg_orderer gg_##name##_orderer;
#define LIST(name) &gg_##name##_orderer,

ORDERERS(DECLARE)
static const gg_orderer *const orderers[] = {ORDERERS(LIST)};

const gg_orderer *gg_orderer_at(size_t index) {
    return index < GG_LENGTH(orderers) ? orderers[index] : NULL;
}

gg_status gg_orderer_find(const gg_orderer **out, const char *name, gg_error *error) {
    char names[GG_MESSAGE_SIZE / 2] = "";
    for (size_t i = 0; i < GG_LENGTH(orderers); i++) {
        *out = orderers[i];
        if (strcmp(orderers[i]->about.name, name) == 0)
            return GG_OK;
        gg_append(names, sizeof names, ", ", orderers[i]->about.name);
    }
    return GG_FAIL(error, GG_ERROR_ARGUMENT, "no ordering is called \"%s\"; use one of %s", name, names);
}
