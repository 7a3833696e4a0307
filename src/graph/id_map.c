#include "graph/id_map.h"

#include <stdio.h>
#include <string.h>

#include "base/arithmetic.h"
#include "base/error.h"
#include "base/memory.h"
#include "base/text.h"

#define INTEGER_BYTES (GG_SIDE_BYTES + GG_DIGITS_MAX)

struct gg_id_map {
    bool bipartite;
    gg_id_range left, right; /* `right` is empty unless the map is bipartite */
    size_t longest;          /* without the side */
    uint64_t *listed;        /* made on first need: the integers, or the offsets of `spelled` */
    char *spelled;           /* likewise, the ids of a bipartite map */
};

void gg_id_range_release(gg_id_range *range) {
    if (!range->borrowed) {
        free(range->steps);
        free(range->text);
    }
    *range = (gg_id_range){0};
}

static size_t longest_in(const gg_id_range *range) {
    size_t longest = range->text || range->count == 0 ? 0 : GG_DIGITS_MAX;
    for (uint32_t i = 0; range->text && i < range->count; i++)
        longest = gg_max(longest, range->steps[i + 1] - range->steps[i]);
    return longest;
}

gg_id_map *gg_id_map_of(const gg_id_range *left, const gg_id_range *right, gg_error *error) {
    gg_id_map value = {.bipartite = right != NULL, .left = *left, .right = right ? *right : (gg_id_range){0}};
    value.longest = gg_max(longest_in(&value.left), longest_in(&value.right));
    gg_id_map *map = gg_allocate(1, sizeof *map, error);
    if (map) {
        *map = value;
    } else {
        gg_id_range_release(&value.left);
        gg_id_range_release(&value.right);
    }
    return map;
}

const gg_id_range *gg_id_map_side(const gg_id_map *map, int side) {
    return side ? &map->right : &map->left;
}

bool gg_id_map_is_text(const gg_id_map *map) {
    return map->left.text || map->right.text;
}

gg_id_map *gg_id_map_counting(uint32_t count, gg_error *error) {
    return gg_id_map_of(&(gg_id_range){.count = count, .first = 1}, NULL, error);
}

static uint64_t key_at(const gg_id_range *range, uint32_t index) {
    return range->first + (range->steps ? range->steps[index] : index);
}

bool gg_id_range_is_counting(const gg_id_range *ids) {
    return ids->count == 0 ||
           (!ids->text && ids->first - ids->bias == 1 && key_at(ids, ids->count - 1) - ids->bias == ids->count);
}

bool gg_id_map_is_counting(const gg_id_map *map) {
    return !map->bipartite && !map->left.text && gg_id_range_is_counting(&map->left);
}

bool gg_id_map_is_bipartite(const gg_id_map *map) {
    return map->bipartite;
}

size_t gg_id_map_longest(const gg_id_map *map) {
    return map->longest + (map->bipartite ? GG_SIDE_BYTES : 0);
}

static char *put_key(char *out, uint64_t key, uint64_t bias) {
    if (key >= bias)
        return gg_put_unsigned(out, key - bias);
    *out = '-';
    return gg_put_unsigned(out + 1, bias - key);
}

/* Writes the side and at most `room` bytes of a text id, and adds the bytes that did not fit to `*left_out`. */
static char *put_id(const gg_id_map *map, gg_vertex vertex, char *out, size_t room, size_t *left_out) {
    const bool on_left = vertex < map->left.count;
    if (map->bipartite) {
        *out++ = on_left ? 'L' : 'R';
        *out++ = ':';
    }
    const gg_id_range *range = on_left ? &map->left : &map->right;
    const uint32_t index = on_left ? vertex : vertex - map->left.count;
    if (!range->text)
        return put_key(out, key_at(range, index), range->bias);
    const size_t length = range->steps[index + 1] - range->steps[index];
    *left_out += gg_excess(length, room);
    return mempcpy(out, range->text + range->steps[index], gg_min(length, room));
}

char *gg_id_map_put(const gg_id_map *map, gg_vertex vertex, char *out) {
    size_t left_out = 0;
    return put_id(map, vertex, out, SIZE_MAX, &left_out);
}

size_t gg_id_map_spell(const gg_id_map *map, gg_vertex vertex, char *buffer, size_t size) {
    char small[INTEGER_BYTES];
    char *const text = size > sizeof small ? buffer : small;
    const size_t room = gg_max(gg_excess(size, 1), sizeof small) - (map->bipartite ? GG_SIDE_BYTES : 0);
    size_t left_out = 0;
    const size_t length = (size_t)(put_id(map, vertex, text, room, &left_out) - text);
    if (size > 0) {
        memmove(buffer, text, gg_min(length, size - 1));
        buffer[gg_min(length, size - 1)] = '\0';
    }
    return length + left_out;
}

typedef struct wanted {
    const char *text;
    size_t length;
    uint64_t key;
} wanted;

static int compare(const gg_id_range *range, uint32_t index, const wanted *id) {
    if (!range->text)
        return (key_at(range, index) > id->key) - (key_at(range, index) < id->key);
    const uint64_t *steps = range->steps + index;
    return gg_compare_bytes(range->text + steps[0], steps[1] - steps[0], id->text, id->length);
}

static bool find_in(uint32_t *index, const gg_id_range *range, const char *text) {
    const wanted id = {text, strlen(text), strtoull(text, NULL, 10) + range->bias};
    /* strtoull() wraps a negative number and forgives much else, so the key has to spell the id again. */
    char spelled[INTEGER_BYTES + 1];
    *put_key(spelled, id.key, range->bias) = '\0';
    if (!range->text && strcmp(spelled, text) != 0)
        return false;
    uint32_t low = 0;
    for (uint32_t high = range->count; low < high;) {
        const uint32_t middle = low + (high - low) / 2;
        if (compare(range, middle, &id) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    *index = low;
    return low < range->count && compare(range, low, &id) == 0;
}

/* Such as "1 to 34", or "10 to 40 with gaps". */
static void describe(char *out, size_t size, const gg_id_map *map, const gg_id_range *range, gg_vertex first) {
    if (range->count == 0) {
        (void)snprintf(out, size, "none");
        return;
    }
    char least[2 * INTEGER_BYTES];
    char greatest[2 * INTEGER_BYTES];
    (void)gg_id_map_spell(map, first, least, sizeof least);
    (void)gg_id_map_spell(map, first + range->count - 1, greatest, sizeof greatest);
    if (range->text) {
        (void)snprintf(out, size, "\"%s\" to \"%s\"", least, greatest);
        return;
    }
    const bool gaps = key_at(range, range->count - 1) - range->first >= range->count;
    (void)snprintf(out, size, "%s to %s%s", least, greatest, gaps ? " with gaps" : "");
}

static gg_status fail_to_find(const gg_id_map *map, const char *id, gg_error *error) {
    if (map->left.count + map->right.count == 0)
        return GG_FAIL(error, GG_ERROR_NO_SUCH_VERTEX, "no vertex has the id \"%.80s\": the graph is empty", id);
    char left[5 * INTEGER_BYTES];
    char right[5 * INTEGER_BYTES] = "";
    describe(left, sizeof left, map, &map->left, 0);
    if (map->bipartite)
        describe(right, sizeof right, map, &map->right, map->left.count);
    return GG_FAIL(error, GG_ERROR_NO_SUCH_VERTEX, "no vertex has the id \"%.80s\"; the ids run from %s%s%s%s", id,
                   left, map->bipartite ? " and from " : "", right,
                   gg_id_map_is_text(map) ? ", and letter case counts" : "");
}

gg_status gg_id_map_find(gg_vertex *out, const gg_id_map *map, const char *id, gg_error *error) {
    uint32_t index = 0;
    if (!map->bipartite ? find_in(&index, &map->left, id)
                        : strncmp(id, "L:", GG_SIDE_BYTES) == 0 && find_in(&index, &map->left, id + GG_SIDE_BYTES)) {
        *out = index;
        return GG_OK;
    }
    if (strncmp(id, "R:", GG_SIDE_BYTES) == 0 && find_in(&index, &map->right, id + GG_SIDE_BYTES)) {
        *out = map->left.count + index;
        return GG_OK;
    }
    return fail_to_find(map, id, error);
}

static gg_status spell_all(gg_id_map *map, uint32_t count, gg_error *error) {
    GG_TRY(map->listed ? GG_OK : GG_NEW(map->listed, (uint64_t)count + 1, error));
    map->listed[0] = 0;
    for (gg_vertex vertex = 0; vertex < count; vertex++)
        map->listed[vertex + 1] = map->listed[vertex] + gg_id_map_spell(map, vertex, NULL, 0);
    GG_TRY(GG_NEW(map->spelled, map->listed[count] + INTEGER_BYTES, error));
    for (gg_vertex vertex = 0; vertex < count; vertex++)
        (void)gg_id_map_put(map, vertex, map->spelled + map->listed[vertex]);
    return GG_OK;
}

static gg_status list_integers(gg_id_map *map, gg_error *error) {
    GG_TRY(GG_NEW(map->listed, map->left.count, error));
    for (gg_vertex vertex = 0; vertex < map->left.count; vertex++)
        map->listed[vertex] = key_at(&map->left, vertex) - map->left.bias;
    return GG_OK;
}

gg_status gg_id_map_list(gg_array *out, gg_id_map *map, gg_error *error) {
    const gg_id_range *left = &map->left;
    const uint32_t count = left->count + map->right.count;
    if (map->bipartite) {
        GG_TRY(map->spelled ? GG_OK : spell_all(map, count, error));
        *out = (gg_array){GG_TEXT, count, map->spelled, (const int64_t *)map->listed};
    } else if (left->text) {
        *out = (gg_array){GG_TEXT, count, left->text, (const int64_t *)left->steps};
    } else {
        GG_TRY(map->listed ? GG_OK : list_integers(map, error));
        const bool above_int64 = count > 0 && left->bias == 0 && map->listed[count - 1] >= GG_SIGNED_BIAS;
        *out = (gg_array){above_int64 ? GG_UINT64 : GG_INT64, count, map->listed, NULL};
    }
    return GG_OK;
}

void gg_id_map_free(gg_id_map *map) {
    if (!map)
        return;
    gg_id_range_release(&map->left);
    gg_id_range_release(&map->right);
    free(map->listed);
    free(map->spelled);
    free(map);
}
