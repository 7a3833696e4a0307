/* Puts the library's answers in the order in which NetworkX finds them, which scripts come to rely on. That order
 * follows each node's dict of neighbours, so these go along the rows that networkx_adjacency.c has read. */
#include "functions.h"

typedef struct rows {
    const uint64_t *offsets;
    const uint32_t *targets;
    size_t vertices;
} rows;

typedef struct search {
    rows graph;
    const double *weights; /* NULL if every arc is one hop */
    const uint8_t *types;  /* by arc, not 0 for a float */
    const double *distances;
    const double *ascending; /* the distances of the reached vertices */
    uint32_t *order;         /* begins with the sources */
    bool *is_float;          /* by vertex */
    size_t sources, reached;
} search;

/* Borrows each array's memory, or gives NULL for None. The last `writable` of them are outputs. */
static bool borrow_all(call *self, void **memory, PyObject *const *arrays, int count, int writable) {
    for (int at = 0; at < count; at++) {
        const Py_buffer *view = arrays[at] == Py_None ? NULL : call_borrow(self, arrays[at], at >= count - writable);
        if (!view && arrays[at] != Py_None)
            return false;
        memory[at] = view ? view->buf : NULL;
    }
    return true;
}

static size_t first_place(const search *found, double distance) {
    size_t low = 0;
    for (size_t left = found->reached; left > 1; left -= left / 2)
        low += found->ascending[low + left / 2 - 1] < distance ? left / 2 : 0;
    return low;
}

/* Of the vertices at one distance, the first is the one that a shortest path's last arc reaches first. `taken` counts
 * the places that are filled from the first of each distance, and has a flag for each vertex behind it. */
static void place_reached(const search *found, uint32_t *taken) {
    bool *placed = (bool *)(taken + found->graph.vertices + 1);
    size_t count = found->sources;
    taken[0] = (uint32_t)count;
    for (size_t at = 0; at < count; at++)
        placed[found->order[at]] = true;
    for (size_t at = 0; at < count && count < found->reached; at++) {
        const uint32_t from = found->order[at];
        for (uint64_t arc = found->graph.offsets[from]; arc < found->graph.offsets[from + 1]; arc++) {
            const uint32_t to = found->graph.targets[arc];
            if (placed[to] ||
                found->distances[from] + (found->weights ? found->weights[arc] : 1) != found->distances[to])
                continue;
            const size_t first = found->weights ? first_place(found, found->distances[to]) : 0;
            found->order[first + taken[first]++] = to;
            found->is_float[to] = found->weights && (found->is_float[from] || found->types[arc]);
            placed[to] = true;
            count++;
        }
    }
}

static PyObject *py_order_reached(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *arrays[8];
    void *at[8];
    Py_ssize_t vertices = 0;
    Py_ssize_t sources = 0;
    Py_ssize_t reached = 0;
    call self;
    if (!call_begin(&self, NULL, NULL) ||
        !PyArg_ParseTuple(arguments, "(OOOO)(OO)(OO)nnn", &arrays[0], &arrays[1], &arrays[2], &arrays[3], &arrays[4],
                          &arrays[5], &arrays[6], &arrays[7], &vertices, &sources, &reached) ||
        !borrow_all(&self, at, arrays, 8, 2))
        return call_end(&self, NULL);
    const search found = {
        {at[0], at[1], (size_t)vertices}, at[2], at[3], at[4], at[5], at[6], at[7], (size_t)sources, (size_t)reached};
    uint32_t *taken = PyMem_Calloc((size_t)vertices + 1, sizeof *taken + sizeof(bool));
    if (!taken)
        return call_end(&self, PyErr_NoMemory());
    const bool done = CALL(&self, (place_reached(&found, taken), GG_OK));
    PyMem_Free(taken);
    return call_end(&self, none_if(done));
}

typedef struct visit {
    uint64_t arc;
    uint32_t vertex;
    bool enters; /* it is the first of its component */
} visit;

enum { SEEN = 1, ENTERED = 2 }; /* of a vertex, and of the component that it is the label of */

static visit begin_visit(const rows *graph, const uint32_t *labels, uint8_t *marks, uint32_t vertex) {
    const bool enters = !(marks[labels[vertex]] & ENTERED);
    marks[labels[vertex]] |= ENTERED;
    marks[vertex] |= SEEN;
    return (visit){graph->offsets[vertex], vertex, enters};
}

/* A strong component is found when a depth-first search leaves the vertex by which it came in. The marks
 * are behind the stack. */
static void rank_components(uint32_t *ranks, const rows *graph, const uint32_t *labels, visit *stack) {
    uint8_t *marks = (uint8_t *)(stack + graph->vertices);
    uint32_t count = 0;
    for (uint32_t root = 0; root < graph->vertices; root++) {
        size_t depth = 0;
        if (!(marks[root] & SEEN))
            stack[depth++] = begin_visit(graph, labels, marks, root);
        while (depth > 0) {
            visit *top = &stack[depth - 1];
            const uint64_t end = graph->offsets[top->vertex + 1];
            while (top->arc < end && (marks[graph->targets[top->arc]] & SEEN))
                top->arc++;
            if (top->arc < end)
                stack[depth++] = begin_visit(graph, labels, marks, graph->targets[top->arc]);
            else if (stack[--depth].enters)
                ranks[labels[top->vertex]] = count++;
        }
    }
}

static PyObject *py_order_components(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *arrays[4];
    void *at[4];
    Py_ssize_t vertices = 0;
    call self;
    if (!call_begin(&self, NULL, NULL) ||
        !PyArg_ParseTuple(arguments, "OOOOn", &arrays[0], &arrays[1], &arrays[2], &arrays[3], &vertices) ||
        !borrow_all(&self, at, arrays, 4, 1))
        return call_end(&self, NULL);
    const rows graph = {at[0], at[1], (size_t)vertices};
    visit *stack = PyMem_Calloc(graph.vertices + 1, sizeof *stack + sizeof(uint8_t));
    if (!stack)
        return call_end(&self, PyErr_NoMemory());
    const bool done = CALL(&self, (rank_components(at[3], &graph, at[2], stack), GG_OK));
    PyMem_Free(stack);
    return call_end(&self, none_if(done));
}

PyMethodDef order_functions[] = {FUNCTION(order_reached), FUNCTION(order_components), {0}};
