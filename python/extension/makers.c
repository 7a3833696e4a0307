/* Making graphs: from a file, a generator or arrays. */
#include "fields.h"
#include "functions.h"
#include "handle.h"

static const char *const directions[] = {"file", "directed", "undirected", NULL};
static const char *const headers[] = {"detect", "present", "absent", NULL};
static const char *const merges[] = {"auto", "sum", "min", "max", "first", NULL};

#define EDGE_FIELDS                                                                                                    \
    CHOICE(direction, directions), CHOICE(duplicates, merges), FIELD(reverse), FIELD(bipartite), FIELD(weights)

#define STRUCT gg_load_options
static const field load_fields[] = {EDGE_FIELDS,
                                    FIELD(format),
                                    FIELD(any_weights),
                                    FIELD(member),
                                    FIELD(columns),
                                    FIELD(delimiter),
                                    CHOICE(header, headers),
                                    FIELD(vertices),
                                    {0}};
#undef STRUCT

#define STRUCT gg_bounded_options
static const field bounded_fields[] = {FIELD(memory), FIELD(folder), {0}};
#undef STRUCT

#define STRUCT gg_generate_options
static const field generate_fields[] = {
    FIELD(kind), FIELD(scale), FIELD(edge_factor), FIELD(seed), CHOICE(direction, directions), FIELD(weights), {0}};
#undef STRUCT

#define STRUCT gg_array_options
static const field array_fields[] = {EDGE_FIELDS, FIELD(vertex_count), FIELD(right_count), FIELD(numbered), {0}};
#undef STRUCT

static PyObject *py_load(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *path = NULL;
    PyObject *given = NULL;
    PyObject *limits = NULL;
    PyObject *execution = NULL;
    if (!PyArg_ParseTuple(arguments, "yOOO", &path, &given, &limits, &execution))
        return NULL;
    call self;
    gg_graph *graph = NULL;
    gg_load_options options = {.struct_size = sizeof options, .execution = &self.execution};
    gg_bounded_options bounds = {.struct_size = sizeof bounds};
    const bool made = call_begin(&self, NULL, execution) && fields_fill(&options, load_fields, given, &self) &&
                      fields_fill(&bounds, bounded_fields, limits, &self) &&
                      CALL(&self, bounds.memory ? gg_graph_load_bounded(&graph, path, &options, &bounds, &self.error)
                                                : gg_graph_load(&graph, path, &options, &self.error));
    return call_end(&self, handle_new(graph, made));
}

static PyObject *py_generate(PyObject *Py_UNUSED(module), PyObject *arguments) {
    PyObject *given = NULL;
    PyObject *execution = NULL;
    if (!PyArg_ParseTuple(arguments, "OO", &given, &execution))
        return NULL;
    call self;
    gg_graph *graph = NULL;
    gg_generate_options options = {.struct_size = sizeof options, .execution = &self.execution};
    const bool made = call_begin(&self, NULL, execution) && fields_fill(&options, generate_fields, given, &self) &&
                      CALL(&self, gg_graph_generate(&graph, &options, &self.error));
    return call_end(&self, handle_new(graph, made));
}

/* A column is (type, count, values, offsets), with offsets only for text. */
static bool borrow_column(gg_array *out, PyObject *column, call *self) {
    int type = 0;
    unsigned long long count = 0;
    PyObject *values = NULL;
    PyObject *offsets = NULL;
    if (!PyArg_ParseTuple(column, "iKOO", &type, &count, &values, &offsets))
        return false;
    const Py_buffer *items = call_borrow(self, values, false);
    const Py_buffer *places = items && type == GG_TEXT ? call_borrow(self, offsets, false) : NULL;
    if (!items || (type == GG_TEXT && !places))
        return false;
    *out =
        (gg_array){.type = (gg_type)type, .count = count, .values = items->buf, .offsets = places ? places->buf : NULL};
    return true;
}

static PyObject *py_from_arrays(PyObject *Py_UNUSED(module), PyObject *arguments) {
    int csr = 0;
    PyObject *columns[3];
    PyObject *given = NULL;
    PyObject *execution = NULL;
    if (!PyArg_ParseTuple(arguments, "pOOOOO", &csr, &columns[0], &columns[1], &columns[2], &given, &execution))
        return NULL;
    call self;
    gg_graph *graph = NULL;
    gg_array arrays[3];
    gg_array_options options = {.struct_size = sizeof options,
                                .execution = &self.execution,
                                .vertices = columns[2] == Py_None ? NULL : &arrays[2]};
    bool made = call_begin(&self, NULL, execution) && fields_fill(&options, array_fields, given, &self);
    for (size_t i = 0; made && i < (options.vertices ? 3 : 2); i++)
        made = borrow_column(&arrays[i], columns[i], &self);
    made = made && CALL(&self, (csr ? gg_graph_from_csr : gg_graph_from_edges)(&graph, &arrays[0], &arrays[1], &options,
                                                                               &self.error));
    return call_end(&self, handle_new(graph, made));
}

PyMethodDef maker_functions[] = {FUNCTION(load), FUNCTION(generate), FUNCTION(from_arrays), {0}};
