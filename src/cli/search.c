#include "search.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "message.h"
#include "text.h"

#define PATH_CAPACITY 32 /* more vertices than FIELD_LINES can show */
_Static_assert((PATH_CAPACITY + 1) * (ID_BYTES + sizeof " -> ") < FIELD_BYTES, "a path is never cut by its bytes");

/* The shortest text id that begins with `start` in any letter case, or GG_NO_VERTEX. */
static gg_vertex likeliest_vertex(const gg_graph *graph, const char *start) {
    const gg_graph_info *info = gg_graph_describe(graph);
    const size_t known = strlen(start);
    gg_vertex best = GG_NO_VERTEX;
    size_t shortest = ID_BYTES;
    for (gg_vertex vertex = 0; info->text_ids && known > 0 && vertex < info->vertices; vertex++) {
        char id[ID_BYTES];
        const size_t length = gg_graph_id(graph, vertex, id, sizeof id);
        if (length < shortest && strncasecmp(id, start, known) == 0) {
            best = vertex;
            shortest = length;
        }
    }
    return best;
}

static gg_status find_endpoint(gg_vertex *out, invocation *call, const char *id) {
    const gg_status status = gg_graph_find(out, call->graph, id, &call->error);
    const gg_vertex guess = status == GG_ERROR_NO_SUCH_VERTEX ? likeliest_vertex(call->graph, id) : GG_NO_VERTEX;
    if (guess != GG_NO_VERTEX)
        append(call->error.message, sizeof call->error.message, "; did you mean \"%s\"?",
               id_of(call->graph, guess).text);
    return status;
}

gg_status find_endpoints(gg_vertex **sources, invocation *call) {
    const text_list *ids = &call->given.sources;
    gg_vertex target = GG_NO_VERTEX;
    if (call->given.target)
        TRY(find_endpoint(&target, call, call->given.target));
    gg_vertex *found = calloc(ids->count + 1, sizeof *found);
    if (!found)
        return OUT_OF_MEMORY(&call->error);
    gg_status status = GG_OK;
    for (size_t i = 0; i < ids->count && status == GG_OK; i++)
        status = find_endpoint(&found[i], call, ids->items[i]);
    if (status == GG_OK)
        *sources = found;
    else
        free(found);
    return status;
}

gg_vertex target_of(const invocation *call) {
    gg_vertex target = GG_NO_VERTEX;
    if (call->given.target)
        (void)gg_graph_find(&target, call->graph, call->given.target, NULL);
    return target;
}

void show_sources(screen *out, const invocation *call, const gg_vertex *sources, size_t count) {
    if (count == 0) {
        screen_field(out, "Source", "none: the graph is empty");
        return;
    }
    const phrase first = id_of(call->graph, sources[0]);
    if (call->given.sources.count == 0) {
        screen_field(out, "Source", "%s, chosen for the highest out-degree (%s)", first.text,
                     count_of(gg_graph_describe(call->graph)->max_degree).text);
        return;
    }
    char list[FIELD_BYTES] = "";
    append(list, sizeof list, "%s", first.text);
    size_t shown = 1;
    for (; shown < count && columns_of(list) < FIELD_COLUMNS - ID_COLUMNS - strlen(",  and 999,999 more"); shown++)
        append(list, sizeof list, ", %s", id_of(call->graph, sources[shown]).text);
    if (shown < count)
        append(list, sizeof list, " and %s more", count_of(count - shown).text);
    screen_field(out, count == 1 ? "Source" : "Sources", "%s", list);
}

bool has_path(const invocation *call, const gg_vertex *parents, gg_vertex target) {
    const uint64_t vertices = gg_graph_describe(call->graph)->vertices;
    gg_vertex vertex = target;
    for (uint64_t hops = 0; hops < vertices && vertex < vertices; hops++) {
        if (parents[vertex] == vertex)
            return true;
        vertex = parents[vertex];
    }
    return false;
}

void show_no_path(screen *out, const invocation *call, const char *limit) {
    screen_field(out, "Target", "%s is not reached: there is no path%s", id_of(call->graph, target_of(call)).text,
                 limit);
    if (!limit[0] && gg_graph_describe(call->graph)->directed)
        screen_field(out, "", "edges lead one way; --undirected follows them both ways");
}

/* The first and the last vertices of a path. */
typedef struct path_ends {
    size_t length;
    gg_vertex ring[PATH_CAPACITY];      /* the latest vertices of the walk from the target, which ends at the source */
    gg_vertex backwards[PATH_CAPACITY]; /* from the target on */
} path_ends;

static path_ends walk_back(const gg_vertex *parents, gg_vertex vertex) {
    path_ends ends = {0};
    for (bool more = true; more; vertex = parents[vertex]) {
        if (ends.length < PATH_CAPACITY)
            ends.backwards[ends.length] = vertex;
        ends.ring[ends.length++ % PATH_CAPACITY] = vertex;
        more = parents[vertex] != vertex;
    }
    return ends;
}

/* Spells `shown` vertices, half from each end, with a gap for the rest. */
static void spell_path(char *text, size_t size, const gg_graph *graph, const path_ends *ends, size_t shown) {
    const size_t tail = shown / 2;
    text[0] = '\0';
    for (size_t i = 0; i < shown - tail; i++)
        append(text, size, "%s%s", i ? " -> " : "",
               id_of(graph, ends->ring[(ends->length - 1 - i) % PATH_CAPACITY]).text);
    if (shown < ends->length)
        append(text, size, " -> ...");
    for (size_t i = tail; i > 0; i--)
        append(text, size, " -> %s", id_of(graph, ends->backwards[i - 1]).text);
    if (shown < ends->length)
        append(text, size, " (--json has all)");
}

void show_path(screen *out, const gg_graph *graph, const gg_vertex *parents, gg_vertex target) {
    const path_ends ends = walk_back(parents, target);
    char text[FIELD_BYTES];
    for (size_t shown = ends.length < PATH_CAPACITY ? ends.length : PATH_CAPACITY;; shown--) {
        spell_path(text, sizeof text, graph, &ends, shown);
        screen trial = {.stream = NULL};
        screen_wrap(&trial, "", LABEL_COLUMNS, FIELD_LINES + 1, text);
        if (trial.lines <= FIELD_LINES || shown <= 2)
            break;
    }
    screen_field(out, "Path", "%s", text);
}

#ifdef GG_HAVE_JANSSON
static json_t *json_of_path(const gg_graph *graph, const gg_vertex *parents, gg_vertex target) {
    const size_t length = walk_back(parents, target).length;
    gg_vertex *path = calloc(length, sizeof *path);
    if (!path)
        return NULL;
    for (size_t i = length; i > 0; target = parents[target])
        path[--i] = target;
    json_t *out = json_array();
    for (size_t i = 0; i < length && out; i++)
        out = json_push(out, json_of_vertex(graph, path[i]));
    free(path);
    return out;
}

json_t *json_of_search(const invocation *call, const gg_vertex *sources, size_t count, const gg_vertex *parents) {
    const gg_graph *graph = call->graph;
    const gg_vertex target = target_of(call);
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        list = json_push(list, json_of_vertex(graph, sources[i]));
    json_t *out = json_object();
    out = json_put(out, "source", json_of_vertex(graph, count ? sources[0] : GG_NO_VERTEX));
    out = json_put(out, "source_chosen", json_boolean(count > 0 && call->given.sources.count == 0));
    out = json_put(out, "sources", list);
    out = json_put(out, "target", json_of_vertex(graph, target));
    return json_put(out, "path", has_path(call, parents, target) ? json_of_path(graph, parents, target) : json_null());
}
#endif
