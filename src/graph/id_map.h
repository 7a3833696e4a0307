/* The user's id of each vertex. Vertices are numbered in id order, so the map is sorted. */
#ifndef GG_GRAPH_ID_MAP_H
#define GG_GRAPH_ID_MAP_H

#include <gpugraph/arrays.h>

typedef struct gg_id_map gg_id_map;

/* The ids 1 to `count`. Returns NULL when out of memory. */
gg_id_map *gg_id_map_counting(uint32_t count, gg_error *error);

/* Ascending ids, which are integers or text.
 *
 * An integer's key is its id plus `bias`, modulo 2^64, so that signed ids sort as unsigned keys. Text is in the order
 * of memcmp(), is never empty and holds no NUL. */
typedef struct gg_id_range {
    uint32_t count;
    uint64_t bias;   /* GG_SIGNED_BIAS if the ids are int64_t, and 0 if they are uint64_t */
    uint64_t first;  /* the least key */
    uint64_t *steps; /* each key less `first`, or NULL if they are consecutive; for text, `count` + 1 offsets into it */
    char *text;      /* the ids without gaps or terminators; NULL for integers */
    bool borrowed;   /* whether the arrays lie in a snapshot, and are not freed */
} gg_id_range;

#define GG_SIGNED_BIAS (UINT64_C(1) << 63)

void gg_id_range_release(gg_id_range *range);

/* The ids of `left` or, if `right` is not NULL, "L:" before each of those and then "R:" before each of `right`.
 * The map takes over their arrays. Returns NULL when out of memory, and has then freed them. */
gg_id_map *gg_id_map_of(const gg_id_range *left, const gg_id_range *right, gg_error *error);

/* All ids, or the left side's, at 0, and the right side's at 1. */
const gg_id_range *gg_id_map_side(const gg_id_map *map, int side);

bool gg_id_map_is_text(const gg_id_map *map);

/* Whether the ids are 1 to n. */
bool gg_id_range_is_counting(const gg_id_range *ids);
bool gg_id_map_is_counting(const gg_id_map *map);

/* Whether the ids begin with GG_SIDE_BYTES that name a side, "L:" or "R:". */
bool gg_id_map_is_bipartite(const gg_id_map *map);

#define GG_SIDE_BYTES 2

#define GG_ID_BYTES_MAX 65535 /* without its side */
#define GG_SHOWN_ID_BYTES 81  /* room for as much of an id as a message shows */

/* An upper bound on the bytes that gg_id_map_put() writes. */
size_t gg_id_map_longest(const gg_id_map *map);

/* Spells a vertex's id at `out`, with no terminator, and returns the end. */
char *gg_id_map_put(const gg_id_map *map, gg_vertex vertex, char *out);

/* Spells it as snprintf() would, and returns its full length. */
size_t gg_id_map_spell(const gg_id_map *map, gg_vertex vertex, char *buffer, size_t size);

/* Finds the vertex whose id is spelled exactly `id`. Fails with GG_ERROR_NO_SUCH_VERTEX and says what the ids are. */
gg_status gg_id_map_find(gg_vertex *out, const gg_id_map *map, const char *id, gg_error *error);

/* All ids, as gg_graph_ids() describes. The map keeps what it has to make for that. */
gg_status gg_id_map_list(gg_array *out, gg_id_map *map, gg_error *error);

/* Accepts NULL. */
void gg_id_map_free(gg_id_map *map);

#endif
