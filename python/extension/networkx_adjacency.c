/* Reads NetworkX's dict of dicts into CSR arrays.
 *
 * The time goes into cache misses on Python's objects, so a row is taken in batches, and each pass over a batch
 * prefetches what the next one reads. A neighbour is one of the nodes, so its hash alone finds its vertex unless two
 * nodes share that. */
#include "functions.h"

#include <string.h>

enum { BATCH = 64 };
enum { INTEGER, FLOAT, FOREIGN }; /* the type of a weight */

typedef struct slot {
    Py_hash_t hash;
    uint32_t successor; /* the vertex plus 1, and 0 in a free slot */
    bool shared;        /* another node has this hash */
} slot;

typedef struct reader {
    PyObject *nodes; /* a tuple */
    PyObject *key;   /* of the weight, or NULL */
    bool multigraph;
    slot *slots;
    int bits;
    size_t arcs, room;
    PyObject *targets, *weights, *types; /* bytearrays; the last two are NULL until an edge has a weight */
    uint32_t *target_at;
    double *weight_at;
    uint8_t *type_at;
} reader;

static size_t home_of(const reader *in, Py_hash_t hash) {
    return (size_t)(((uint64_t)hash * 0x9E3779B97F4A7C15U) >> (64 - in->bits));
}

static size_t after(const reader *in, size_t at) {
    return (at + 1) & (((size_t)1 << in->bits) - 1);
}

static bool index_nodes(reader *in, Py_ssize_t count) {
    for (in->bits = 1; ((Py_ssize_t)1 << in->bits) < count + count / 4 + 1;)
        in->bits++;
    in->slots = PyMem_Calloc((size_t)1 << in->bits, sizeof *in->slots);
    if (!in->slots)
        return PyErr_NoMemory();
    for (Py_ssize_t vertex = 0; vertex < count; vertex++) {
        slot entry = {.hash = PyObject_Hash(PyTuple_GetItem(in->nodes, vertex)), .successor = (uint32_t)vertex + 1};
        if (entry.hash == -1)
            return false;
        size_t at = home_of(in, entry.hash);
        for (; in->slots[at].successor; at = after(in, at))
            if (in->slots[at].hash == entry.hash)
                in->slots[at].shared = entry.shared = true;
        in->slots[at] = entry;
    }
    return true;
}

static bool find_vertex(uint32_t *vertex, const reader *in, PyObject *node, Py_hash_t hash) {
    for (size_t at = home_of(in, hash); in->slots[at].successor; at = after(in, at)) {
        if (in->slots[at].hash != hash)
            continue;
        *vertex = in->slots[at].successor - 1;
        const int same =
            in->slots[at].shared ? PyObject_RichCompareBool(node, PyTuple_GetItem(in->nodes, *vertex), Py_EQ) : 1;
        if (same)
            return same > 0;
    }
    PyErr_Format(PyExc_ValueError, "the neighbour %.80R is not a node of the graph; add it with add_node()", node);
    return false;
}

static bool resize(reader *in, size_t room) {
    in->room = room;
    if (PyByteArray_Resize(in->targets, (Py_ssize_t)(room * sizeof(uint32_t))) < 0)
        return false;
    in->target_at = (uint32_t *)PyByteArray_AsString(in->targets);
    if (!in->weights)
        return true;
    if (PyByteArray_Resize(in->weights, (Py_ssize_t)(room * sizeof(double))) < 0 ||
        PyByteArray_Resize(in->types, (Py_ssize_t)room) < 0)
        return false;
    in->weight_at = (double *)PyByteArray_AsString(in->weights);
    in->type_at = (uint8_t *)PyByteArray_AsString(in->types);
    return true;
}

/* Gives the arcs so far a weight of 1. */
static bool begin_weights(reader *in) {
    in->weights = PyByteArray_FromStringAndSize(NULL, 0);
    in->types = in->weights ? PyByteArray_FromStringAndSize(NULL, 0) : NULL;
    if (!in->types || !resize(in, in->room))
        return false;
    for (size_t arc = 0; arc < in->arcs; arc++)
        in->weight_at[arc] = 1;
    memset(in->type_at, INTEGER, in->arcs);
    return true;
}

/* A new reference to the mapping itself if it is a plain dict, and otherwise to a copy. Views filter as they go. */
static PyObject *as_dict(PyObject *mapping) {
    if (PyDict_CheckExact(mapping))
        return Py_NewRef(mapping);
    PyObject *copy = PyDict_New();
    if (copy && PyDict_Update(copy, mapping) < 0)
        Py_CLEAR(copy);
    return copy;
}

static bool store_weight(reader *in, PyObject *weight) {
    const bool is_integer = PyLong_CheckExact(weight) || PyBool_Check(weight);
    in->type_at[in->arcs] = is_integer ? INTEGER : PyFloat_CheckExact(weight) ? FLOAT : FOREIGN;
    in->weight_at[in->arcs] = is_integer ? PyLong_AsDouble(weight) : PyFloat_AsDouble(weight);
    if (in->weight_at[in->arcs] != -1 || !PyErr_Occurred())
        return true;
    if (PyErr_ExceptionMatches(PyExc_TypeError) || PyErr_ExceptionMatches(PyExc_OverflowError)) {
        PyErr_Clear();
        PyErr_Format(PyExc_ValueError,
                     "an edge's %.80R is %.80R, which is no real number; use weight=None to ignore it", in->key,
                     weight);
    }
    return false;
}

static bool read_weight(reader *in, PyObject *attributes) {
    PyObject *dict = as_dict(attributes);
    if (!dict)
        return false;
    const bool empty = PyDict_Size(dict) == 0;
    PyObject *weight = empty ? NULL : PyDict_GetItemWithError(dict, in->key);
    Py_XINCREF(weight);
    Py_DECREF(dict);
    if (!weight)
        return empty || !PyErr_Occurred();
    const bool done = (in->weights || begin_weights(in)) && store_weight(in, weight);
    Py_DECREF(weight);
    return done;
}

static bool add_arc(reader *in, uint32_t target, PyObject *attributes) {
    if (in->arcs == in->room && !resize(in, 2 * in->room + BATCH))
        return false;
    in->target_at[in->arcs] = target;
    if (in->weights) {
        in->weight_at[in->arcs] = 1;
        in->type_at[in->arcs] = INTEGER;
    }
    if (in->key && !read_weight(in, attributes))
        return false;
    in->arcs++;
    return true;
}

static bool add_parallel_arcs(reader *in, uint32_t target, PyObject *edges) {
    PyObject *dict = as_dict(edges);
    PyObject *attributes = NULL;
    bool done = dict != NULL;
    for (Py_ssize_t position = 0; done && PyDict_Next(dict, &position, NULL, &attributes);) {
        Py_INCREF(attributes);
        done = add_arc(in, target, attributes);
        Py_DECREF(attributes);
    }
    Py_XDECREF(dict);
    return done;
}

/* A weight is three dependent misses from its edge. Only a loop as short as this lets those of several edges overlap.
 */
static bool prefetch_weights(const reader *in, PyObject *const *edges, int count) {
    for (int at = 0; at < count; at++) {
        const PyObject *weight = PyDict_CheckExact(edges[at]) ? PyDict_GetItemWithError(edges[at], in->key) : NULL;
        if (!weight && PyErr_Occurred())
            return false;
        __builtin_prefetch(weight);
    }
    return true;
}

/* A hash or a comparison can run any code, so the batch is held meanwhile. */
static bool add_batch(reader *in, PyObject **neighbours, PyObject **edges, int count) {
    const bool reads_edges = in->key || in->multigraph;
    Py_hash_t hashes[BATCH];
    bool done = true;
    for (int at = 0; at < count; at++) {
        Py_INCREF(neighbours[at]);
        if (reads_edges)
            Py_INCREF(edges[at]);
    }
    for (int at = 0; done && at < count; at++) {
        hashes[at] = PyObject_Hash(neighbours[at]);
        done = hashes[at] != -1;
        __builtin_prefetch(&in->slots[home_of(in, hashes[at])]);
    }
    done = done && (!in->weights || in->multigraph || prefetch_weights(in, edges, count));
    for (int at = 0; at < count; at++) {
        uint32_t target = 0;
        done = done && find_vertex(&target, in, neighbours[at], hashes[at]) &&
               (in->multigraph ? add_parallel_arcs(in, target, edges[at]) : add_arc(in, target, edges[at]));
        Py_DECREF(neighbours[at]);
        if (reads_edges)
            Py_DECREF(edges[at]);
    }
    return done;
}

static bool add_row(reader *in, PyObject *row) {
    PyObject *dict = as_dict(row);
    PyObject *neighbours[BATCH];
    PyObject *edges[BATCH];
    Py_ssize_t position = 0;
    bool done = dict != NULL;
    for (int count = BATCH; done && count == BATCH;) {
        for (count = 0; count < BATCH && PyDict_Next(dict, &position, &neighbours[count], &edges[count]); count++) {
            __builtin_prefetch(neighbours[count]);
            if (in->key || in->multigraph)
                __builtin_prefetch(edges[count]);
        }
        done = add_batch(in, neighbours, edges, count);
    }
    Py_XDECREF(dict);
    return done;
}

static bool add_rows(reader *in, uint64_t *offsets, PyObject *rows, Py_ssize_t count) {
    offsets[0] = 0;
    for (Py_ssize_t vertex = 0; vertex < count; vertex++) {
        if (vertex + 2 < count)
            __builtin_prefetch(PyTuple_GetItem(rows, vertex + 2));
        if (!add_row(in, PyTuple_GetItem(rows, vertex)) || (vertex % 4096 == 0 && PyErr_CheckSignals() < 0))
            return false;
        offsets[vertex + 1] = in->arcs;
    }
    return resize(in, in->arcs);
}

static PyObject *py_read_adjacency(PyObject *Py_UNUSED(module), PyObject *arguments) {
    reader in = {0};
    PyObject *rows = NULL;
    int multigraph = 0;
    if (!PyArg_ParseTuple(arguments, "O!O!Op", &PyTuple_Type, &in.nodes, &PyTuple_Type, &rows, &in.key, &multigraph))
        return NULL;
    const Py_ssize_t count = PyTuple_Size(in.nodes);
    if (count != PyTuple_Size(rows) || count > INT32_MAX)
        return PyErr_Format(PyExc_ValueError, "expected a row for each of at most %d nodes", INT32_MAX);
    in.key = in.key == Py_None ? NULL : in.key;
    in.multigraph = multigraph;
    PyObject *offsets = PyByteArray_FromStringAndSize(NULL, (count + 1) * (Py_ssize_t)sizeof(uint64_t));
    in.targets = offsets ? PyByteArray_FromStringAndSize(NULL, 0) : NULL;
    PyObject *arrays = NULL;
    if (in.targets && index_nodes(&in, count) && add_rows(&in, (uint64_t *)PyByteArray_AsString(offsets), rows, count))
        arrays = PyTuple_Pack(4, offsets, in.targets, in.weights ? in.weights : Py_None, in.types ? in.types : Py_None);
    Py_XDECREF(offsets);
    Py_XDECREF(in.targets);
    Py_XDECREF(in.weights);
    Py_XDECREF(in.types);
    PyMem_Free(in.slots);
    return arrays;
}

PyMethodDef adjacency_functions[] = {FUNCTION(read_adjacency), {0}};
